"""Every state of the page is accessible and fits its screen, and the first visit is small."""

import pytest
from playwright.async_api import expect

from tests.browser.pages import LOOKS, Look
from tests.browser.scenes import SCENES

MOST_BYTES = 60_000
SCROLLED = """(axis) => [...document.querySelectorAll("html, main, .table, dialog")]
    .filter((each) => each[`scroll${axis}`] > each[`client${axis}`] + 1)
    .map((each) => each.className || each.tagName)"""
COVERED = """() => [...document.querySelectorAll("button, a, input, select")].filter((each) => {
    const { x, y, width, height } = each.getBoundingClientRect();
    const layers = document.elementsFromPoint(x + width / 2, y + height / 2);
    return layers.includes(each) && !each.contains(layers[0]) && !each.matches(".typing");
}).map((each) => each.outerHTML)"""
"""The controls that something else lies over, so that a tap cannot reach them."""


@pytest.mark.parametrize("scene", SCENES)
async def test_axe_finds_nothing_and_nothing_is_too_wide_or_covered(site, tabs, scene):
    async for name, tab in scene(site, tabs):
        for look in LOOKS:
            await tab.show_as(look)
            await tab.check_accessible()
            assert await tab.page.evaluate(SCROLLED, "Width") == [], (name, look)
            assert await tab.page.evaluate(COVERED) == [], (name, look)


@pytest.mark.parametrize("query", ["guesses=6", "guesses=12", "language=pl", "rules=quad"])
async def test_a_five_letter_game_needs_no_scrolling(tabs, query):
    tab = await tabs.open(f"/play?length=5&{query}")
    await expect(tab.board).to_be_visible()
    for look in (*LOOKS, Look(664, 320, "dark")):
        await tab.show_as(look)
        assert await tab.page.evaluate(SCROLLED, "Height") == [], look
        await expect(tab.button("Enter")).to_be_in_viewport(ratio=1)


async def test_each_mark_has_a_shape_of_its_own(site, tabs):
    site.draw("crane")
    tab = await tabs.open()
    await tab.guess("react")
    shape = """(tile) => { const style = getComputedStyle(tile);
        return `${style.borderRadius} ${style.backgroundImage.includes("gradient")}`; }"""
    tiles = [tab.board.locator(f"[data-mark={mark}]").first for mark in "GYB"]
    assert len({await tile.evaluate(shape) for tile in tiles}) == 3


@pytest.mark.parametrize("locale", ["en-GB", "de"])
async def test_the_first_playable_board_is_small(tabs, locale, record_property):
    tab = await tabs.player("Ann", locale=locale)
    await tab.page.wait_for_load_state("networkidle")
    sizes = await tab.page.evaluate(
        "performance.getEntries().map((each) => each.transferSize ?? 0)"
    )
    record_property("bytes", sum(sizes))
    assert 0 < sum(sizes) < MOST_BYTES
