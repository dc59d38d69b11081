"""The page in a real Chromium, as a player sees and works it."""

import json
import shutil
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

from playwright.async_api import async_playwright, expect

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "chrome")
UNUSED_FEATURES = (
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "PreloadTopChromeWebUI", "InitialWebUI"),
    *("WebUIReloadButton", "SpareRendererForSitePerProcess", "AimEnabled", "PreconnectToSearch"),
    *("MediaRouter", "OptimizationHints", "NetworkTimeServiceQuerying", "PaintHolding"),
)
FLAGS = ["--disable-gpu", f"--disable-features={','.join(UNUSED_FEATURES)}"]
"""A full Chromium would otherwise start processes for its own toolbar with every tab."""
PHONE = {"width": 390, "height": 664}
"""What an ordinary phone's browser leaves for the page."""
PATIENCE_MS = 20_000

expect.set_options(timeout=PATIENCE_MS)


class Look(NamedTuple):
    width: int
    height: int
    scheme: str
    contrast: str = "no-preference"


LOOKS = (
    Look(320, 520, "light"),
    Look(390, 664, "dark"),
    Look(390, 664, "light", "more"),
    Look(1100, 720, "dark"),
)


@asynccontextmanager
async def open_chromium():
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if program is None:
        raise RuntimeError(f"The page's tests need one of these on PATH: {', '.join(PROGRAMS)}.")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=FLAGS)
        try:
            yield browser
        finally:
            await browser.close()


@cache
def _axe_source():
    return AXE.read_text()


class Tab:
    """One visitor's tab. `page` is Playwright's, and `actor` is set for a Discord player."""

    def __init__(self, page):
        self.page, self.actor = page, None
        self.board = page.locator("[data-board]")
        self.dialog = page.locator("dialog[open]").last
        self.toast = page.locator(".toast")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    async def press(self, name):
        await self.button(name).last.click()

    async def enter(self, word):
        """Type a word on the real keyboard, and press Enter."""
        await expect(self.board.locator(".current").first).to_be_visible()
        await self.page.keyboard.type(word)
        await self.page.keyboard.press("Enter")

    async def guess(self, word):
        """Play a word, and wait for its row."""
        await expect(self.board).to_be_visible()
        before = await self.board.locator(".played").count()
        await self.enter(word)
        await expect(self.board.locator(".played").nth(before)).to_be_attached()

    async def tab_to(self, name, key="Tab"):
        """Press Tab until this button has the focus."""
        for _ in range(20):
            await self.page.keyboard.press(key)
            if await self.button(name).last.evaluate("(each) => each === document.activeElement"):
                return
        raise AssertionError(f"{key} does not reach {name}.")

    async def record_animations(self):
        await self.page.evaluate(
            """addEventListener("animationstart", ({ animationName }) =>
                document.documentElement.toggleAttribute(`data-saw-${animationName}`, true))"""
        )

    async def expect_animation(self, name):
        await expect(self.page.locator(f"[data-saw-{name}]")).to_be_attached()

    async def rows(self):
        """Return each played row as its letters and its marks, such as `CRANE GYBBB`."""
        return await self.board.locator(".played").evaluate_all(
            """(rows) => rows.map((row) => {
                const tiles = [...row.querySelectorAll(".tile")];
                const marks = tiles.map((tile) => tile.dataset.mark ?? "").join("");
                return `${tiles.map((tile) => tile.textContent).join("")} ${marks}`.trim();
            })"""
        )

    async def expect_typed(self, letters):
        await expect(self.board.locator(".current").first).to_have_text(letters)

    async def show_as(self, look):
        await self.page.set_viewport_size({"width": look.width, "height": look.height})
        await self.page.emulate_media(color_scheme=look.scheme, contrast=look.contrast)
        await self.page.evaluate("new Promise(requestAnimationFrame)")

    async def settle(self):
        """Wait until nothing moves."""
        await self.page.evaluate(
            "Promise.allSettled(document.getAnimations().map((each) => each.finished))"
        )

    async def check_accessible(self):
        """Fail if axe finds anything, by any of its rules, in what is on the screen."""
        await self.settle()
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(_axe_source())
        found = await self.page.evaluate(
            """async () => (await axe.run({ resultTypes: ["violations"] })).violations.flatMap(
                ({ id, nodes }) => nodes.map((node) => [id, node.html, node.failureSummary]))"""
        )
        assert not found, json.dumps(found, indent=1)


class Tabs:
    """Opens tabs that share nothing. The options are those of Playwright's `new_context`."""

    def __init__(self, chromium, site):
        self._chromium, self._site, self._contexts = chromium, site, []
        self.problems = []
        """The uncaught errors and the breaches of the content security policy."""

    async def open(self, address="/", **options):
        usual = {"viewport": PHONE, "reduced_motion": "reduce", "timezone_id": "UTC"}
        context = await self._chromium.new_context(base_url=self._site.url, **usual | options)
        self._contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda failure: self.problems.append(failure.error.stack))
        context.on("console", self._read_console)
        tab = Tab(await context.new_page())
        await tab.page.goto(address)
        return tab

    async def player(self, actor, game_id=None, **options):
        """Follow a Discord player's link, and wait for a board. A name makes a new player."""
        if isinstance(actor, str):
            actor = await self._site.new_actor(actor)
        tab = await self.open(self._site.link(actor, game_id), **options)
        tab.actor = actor
        await expect(tab.board).to_be_visible()
        return tab

    async def close(self):
        for context in self._contexts:
            await context.close()

    def _read_console(self, message):
        if "Content Security Policy" in message.text:
            self.problems.append(message.text)
