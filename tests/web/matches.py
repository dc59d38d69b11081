"""Short ways to open a match, to join it on the page, and to follow its frames."""

import asyncio

from bot.services.matches import deadlines, hosting, views
from bot.services.matches.hosting import MatchOptions
from bot.services.play import guessing


async def open_lobby(site, starter, *secrets, **options):
    """Open a lobby as `/match` would, and return the match."""
    site.draw(*secrets)
    return (await site.write(starter, hosting.open_lobby, MatchOptions(**options))).match


async def reach_deadline(site, match_id):
    state = await site.services.read(views.state, match_id)
    site.wait(seconds=state.match.deadline - state.now)
    await site.services.write(deadlines.advance, match_id)


async def begin(site, starter, match_id):
    await site.write(starter, hosting.start, match_id)
    await reach_deadline(site, match_id)


async def guess_in_chat(site, actor, match_id, *words):
    board = await site.write(actor, views.open_board, match_id)
    for word in words:
        await site.write(actor, guessing.guess, board.id, word)


async def guest_in(site, invitation, name):
    """Make every request that a new browser makes from following the link to joining."""
    browser = site.browser()
    await browser.get("/api/session")
    await browser.get("/api/strings")
    await browser.post("/api/matches/view", {"invitation": invitation})
    await browser.post("/api/guests", {"match": invitation, "name": name})
    await browser.get("/api/session")
    await browser.post("/api/matches/join", {"invitation": invitation, "name": name})
    await browser.get("/api/session")
    return browser


class Viewer:
    """What one page knows of a match. `frames` has all that it was sent."""

    def __init__(self, socket):
        self.socket, self.frames = socket, []
        self.seat = self.board = self.error = None
        self.match, self.players = {}, {}

    @classmethod
    async def of(cls, browser, match_id):
        socket = await browser.live()
        await socket.send_json({"match": match_id})
        return await cls(socket).until(lambda page: page.match or page.error)

    @classmethod
    async def big_screen(cls, site, invitation):
        socket = await site.browser().http.ws_connect(
            f"{site.url}/api/matches/screen", origin=site.url
        )
        await socket.send_json({"invitation": invitation})
        return await cls(socket).until(lambda page: page.match or page.error)

    def marks_of(self, name):
        game = self.players[name]["game"]
        return game and game["marks"][0]

    async def until(self, holds):
        async with asyncio.timeout(20):
            while not holds(self):
                self._take(await self.socket.receive_json())
        return self

    async def until_phase(self, phase):
        return await self.until(lambda page: page.match["phase"] == phase)

    def _take(self, frame):
        self.frames.append(frame)
        if frame["type"] == "match":
            self.match = frame["match"]
            self.players = {each["name"]: each for each in self.match["players"]}
        elif frame["type"] == "match-players":
            self.players |= {each["name"]: each for each in frame["players"]}
        elif frame["type"] == "seat":
            self.seat = frame
        else:
            setattr(self, frame["type"], frame[frame["type"]])
