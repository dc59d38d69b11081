"""The Activity in a frame, under an imitation of Discord's client. The SDK in it is real."""

import asyncio
from pathlib import Path
from urllib.parse import urlencode

from tests.browser.pages import Tab

HOST = "http://localhost:3333"
"""The SDK accepts this origin. Playwright answers for it, so nothing connects to that port."""
DOCUMENT = Path(__file__).with_suffix(".html")
INSETS = {"top": 59, "right": 0, "bottom": 34, "left": 0}


class Framed(Tab):
    """A `Tab` whose `page` is the Activity's frame. `window` is the host's page."""

    def __init__(self, bot, player, window):
        self.bot, self.player, self.window = bot, player, window
        self.commands = []
        """The name and the arguments of each message from the SDK."""
        self.refuses = set()
        """The names of the commands that get an error."""
        self.awake = asyncio.Event()
        self.awake.set()

    async def launch(self, channel, *, joins=True, **query):
        """`query` replaces what Discord would put in the frame's address."""
        activities = self.bot.discord.activities
        self.instance = activities.join(self.player, channel)
        if not joins:
            activities.leave(self.player, self.instance)
        usual = {"frame_id": "1", "instance_id": self.instance, "platform": "mobile"}
        usual |= {"channel_id": channel.id, "guild_id": channel.guild.id if channel.guild else ""}
        address = f"{self.bot.url}/?{urlencode(usual | query)}"
        await self.window.expose_function("answerCommand", self._answer)
        await self.window.route(f"{HOST}/**", lambda route: route.fulfill(path=DOCUMENT))
        await self.window.goto(f"{HOST}/?{urlencode({'frame': address})}")
        super().__init__(self.window.main_frame.child_frames[0])
        return self

    async def enter(self, word):
        """Tap the keys on the screen, as on a phone."""
        for letter in word:
            await self.press(letter.upper())
        await self.press("Enter")

    async def set_insets(self, insets):
        await self.page.evaluate(
            """(insets) => Object.entries(insets).forEach(([side, size]) => document.documentElement
                .style.setProperty(`--discord-safe-area-inset-${side}`, `${size}px`))""",
            insets,
        )

    async def announce_participants(self):
        event = ["ACTIVITY_INSTANCE_PARTICIPANTS_UPDATE", self._participants()]
        await self.window.evaluate("(event) => dispatch(...event)", event)

    async def sent(self, name):
        """Wait for the SDK to send this command, and return its arguments."""
        await self.bot.discord.until(lambda: name in dict(self.commands), name)
        return dict(self.commands)[name]

    def _participants(self):
        players = self.bot.discord.activities.players_in(self.instance)
        return {"participants": [each.payload | {"flags": 0} for each in players]}

    async def _answer(self, name, arguments):
        self.commands.append((name, arguments))
        self.bot.discord.notify()
        await self.awake.wait()
        if name in self.refuses:
            return {"evt": "ERROR", "data": {"code": 5000, "message": "Refused"}}
        return {"evt": None, "data": self._data_for(name, arguments)}

    def _data_for(self, name, arguments):
        discord = self.bot.discord
        match name:
            case "HANDSHAKE":
                return {"v": 1, "config": {"api_endpoint": "//localhost", "environment": "test"}}
            case "AUTHORIZE":
                assert arguments["client_id"] == str(discord.bot.id)
                return {"code": discord.activities.code_for(self.player)}
            case "AUTHENTICATE":
                user = discord.activities.access_tokens[arguments["access_token"]].payload
                return arguments | {
                    "user": user | {"public_flags": 0},
                    "scopes": ["identify"],
                    "expires": "2100-01-01T00:00:00Z",
                    "application": {"id": str(discord.bot.id), "name": "", "description": ""},
                }
            case "SUBSCRIBE":
                return {"evt": "ACTIVITY_INSTANCE_PARTICIPANTS_UPDATE"}
            case "GET_ACTIVITY_INSTANCE_CONNECTED_PARTICIPANTS":
                return self._participants()
            case "SHARE_LINK":
                return {"success": True, "didCopyLink": False, "didSendMessage": True}
            case "OPEN_EXTERNAL_LINK":
                return {"opened": True}
        return None
