"""A command in a real terminal, where prompts can hide what is typed and Ctrl+C is a signal."""

import asyncio
import os
import pty
import sys
from contextlib import suppress
from pathlib import Path

from tests.process.probes import TIMEOUT

# The terminal must become the process's own, or it would get no signal and have no /dev/tty.
ATTACH = "import os, sys; os.login_tty(0); os.execv(sys.executable, sys.argv[1:])"


class Terminal:
    """Runs the command of a `BotProcess`, with that process's folder and environment."""

    def __init__(self, bot):
        self.screen = ""
        self._bot = bot
        self._read_up_to = 0
        self._has_closed = False

    async def __aenter__(self):
        bot = self._bot
        self._keyboard, terminal = pty.openpty()
        launch = (sys.executable, "-m", "tests.loopback.launch", bot.discord.url, *bot.command)
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", ATTACH, *launch),
            cwd=bot.directory,
            env={name: str(value) for name, value in bot.env.items() if value is not None},
            stdin=terminal,
        )
        os.close(terminal)
        asyncio.get_running_loop().add_reader(self._keyboard, self._read)
        return self

    async def __aexit__(self, *_):
        asyncio.get_running_loop().remove_reader(self._keyboard)
        with suppress(ProcessLookupError):
            self._process.kill()
        await self._process.wait()
        os.close(self._keyboard)
        print(self.screen)

    def type(self, keys):
        os.write(self._keyboard, keys.encode())

    async def answer(self, prompt, keys):
        def has_appeared():
            return prompt in self.screen[self._read_up_to :]

        await self._bot.discord.until(has_appeared, repr(prompt), seconds=TIMEOUT)
        self._read_up_to = len(self.screen)
        # Python misses a Ctrl+C that comes between its printing a prompt and its starting to read.
        async with asyncio.timeout(TIMEOUT):
            while not await self._is_asleep():
                await asyncio.sleep(0.02)
        self.type(keys)

    async def exit_code(self):
        await self._bot.discord.until(lambda: self._has_closed, "the end", seconds=TIMEOUT)
        return await self._process.wait()

    async def _is_asleep(self):
        if (stat := Path(f"/proc/{self._process.pid}/stat")).exists():
            return stat.read_text().rpartition(") ")[2].startswith("S")
        await asyncio.sleep(0.5)  # Only Linux can be asked.
        return True

    def _read(self):
        try:
            data = os.read(self._keyboard, 1 << 16)
        except OSError:
            data = b""
        self.screen += data.decode(errors="replace")
        if not data:
            self._has_closed = True
            asyncio.get_running_loop().remove_reader(self._keyboard)
        self._bot.discord.notify()
