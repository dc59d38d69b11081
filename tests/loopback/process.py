"""The bot as a real child process, to be started, killed and started again."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LONGEST_START = 90
"""These seconds allow for a busy machine, on which Python is slow to load."""


class BotExited(Exception):
    """The bot stopped before it was ready."""


class BotProcess:
    """`async with` starts the bot, and kills it at the end.

    It runs in `directory`, away from any real `.env`, and inherits none of the bot's settings.
    `command` is an entry point and its arguments. In `env`, None unsets a variable.
    Several can run at once, if `env` gives them one PostgreSQL database and their own shards.
    """

    def __init__(self, discord, directory, *, env=None, command=("bot.cli:app", "run")):
        self.discord = discord
        self.directory = Path(directory).resolve()
        self.database = self.directory / "wordcode.db"
        self.command = command
        self.env = {
            **{k: v for k, v in os.environ.items() if not k.startswith(("DISCORD_", "WORDCODE_"))},
            "PYTHONPATH": str(ROOT),
            "PYTHONUNBUFFERED": "1",
            "DISCORD_TOKEN": discord.token,
            "WORDCODE_DATABASE": self.database,
            "LOOPBACK_LIMITS_REQUESTS": "1" if discord.request_limit else None,
            **(env or {}),
        }
        self._output = bytearray()
        self._process = None

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.kill()

    @property
    def pid(self):
        return self._process.pid

    @property
    def returncode(self):
        return self._process.returncode

    @property
    def log(self):
        """All that the bot has printed, over all its runs."""
        return self._output.decode(errors="replace")

    @property
    def connected(self):
        """Whether each of this process's shards is on line and has been sent its servers."""
        gateway, wanted = self.discord.gateway, set()
        if not (held := gateway.shards_of(self.pid)):
            return False
        if (given := self.env.get("WORDCODE_SHARDS")) in (None, ""):
            return len(held) == gateway.shards
        for part in str(given).split(","):
            first, _, last = part.partition("-")
            wanted.update(range(int(first), int(last or first) + 1))
        return held == wanted

    async def start(self, *, seconds=LONGEST_START):
        """Return once commands are synced and this process's shards are on line."""
        discord = self.discord
        await self._spawn()
        self._watcher = asyncio.create_task(self._watch())
        self._watcher.add_done_callback(lambda _: discord.notify())

        def settled():
            return self._watcher.done() or (discord.commands and self.connected)

        try:
            await discord.until(settled, "the bot to be ready", seconds=seconds)
        except BaseException as error:
            await self.kill()
            error.add_note(self.log)
            raise
        if self._watcher.done():
            raise BotExited(f"The bot exited with {self.returncode}:\n{self.log}")

    async def run(self, *, seconds=30):
        """Run a command that ends by itself, and return its exit code and its output."""
        await self._spawn()
        try:
            output, _ = await asyncio.wait_for(self._process.communicate(), seconds)
        except BaseException:
            self._process.kill()
            raise
        return self.returncode, output.decode()

    async def kill(self):
        """Kill the process with SIGKILL."""
        return await self._stop(signal.SIGKILL)

    async def terminate(self):
        """Send SIGTERM, and return the exit code."""
        return await self._stop(signal.SIGTERM)

    async def restart(self):
        await self.kill()
        await self.start()

    async def wait(self, *, seconds=15):
        """Wait for the bot to exit, and return its exit code."""
        await asyncio.wait_for(asyncio.shield(self._watcher), seconds)
        return self.returncode

    async def _spawn(self):
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.loopback.launch", self.discord.url, *self.command),
            cwd=self.directory,
            env={name: str(value) for name, value in self.env.items() if value is not None},
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )

    async def _stop(self, number):
        if self._process is None:
            return None
        if self.returncode is None:
            # Process.send_signal polls first, which can consume the exit code before asyncio does.
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)
        return await self.wait()

    async def _watch(self):
        while chunk := await self._process.stdout.read(1 << 16):
            self._output += chunk
            self.discord.notify()
        await self._process.wait()
        # Otherwise the dead process's sessions could be mistaken for the next one's.
        self.discord.gateway.drop(resumable=False, pid=self.pid)
