"""The solver's screen."""

import pytest
from playwright.async_api import expect

TAPS = {"B": 0, "Y": 1, "G": 2}


async def add_row(tab, word, marks):
    await tab.page.get_by_role("textbox", name="Word").fill(word)
    await tab.page.keyboard.press("Enter")
    tiles = tab.page.locator(".solver-rows .row").last.locator(".tile")
    for place, mark in enumerate(marks):
        for _ in range(TAPS[mark]):
            await tiles.nth(place).dispatch_event("click")
        await expect(tiles.nth(place)).to_have_attribute("data-mark", mark)


def answer(tab):
    return tab.page.locator(".solver-output[aria-busy=false]")


async def test_a_visitor_colours_a_word_and_sees_what_fits(tabs):
    tab = await tabs.open("/solve")
    await add_row(tab, "RÉACT", "YYGYB")
    await expect(answer(tab).locator(".fitting").first).to_contain_text("CRANE")
    await expect(answer(tab).get_by_role("cell", name="A 100%")).to_be_visible()
    await expect(answer(tab).get_by_role("button").first).to_contain_text("guesses")
    await tab.check_accessible()

    await tab.page.get_by_label("Common letters").check()
    await expect(answer(tab).get_by_role("button").first).not_to_contain_text("guesses")
    await add_row(tab, "rain", "BBBB")
    await expect(answer(tab).get_by_role("status")).to_contain_text("4 letters")
    await tab.press("Remove RAIN")
    await expect(answer(tab).get_by_role("status")).to_contain_text("still fit")


async def test_a_word_with_a_letter_of_another_alphabet_is_kept_and_explained(tabs):
    tab = await tabs.open("/solve")
    await add_row(tab, "жrane", "")
    await expect(tab.toast).to_contain_text("only the letters A to Z")
    await expect(tab.page.get_by_role("textbox", name="Word")).to_have_value("жrane")
    await expect(tab.page.locator(".solver-rows .row")).to_have_count(0)


@pytest.mark.site(open_to_guests=False)
async def test_a_visitor_who_may_not_use_it_is_told_why_in_a_lasting_notice(tabs):
    tab = await tabs.open("/solve")
    await expect(tab.page.locator(".welcome").get_by_role("alert")).to_contain_text("signed in")


async def test_it_asks_before_it_assists_the_game_behind_it(site, tabs):
    site.draw("crane")
    tab = await tabs.player("Ann")
    await tab.guess("react")
    await tab.press("Menu")
    await tab.press("Solver")
    await add_row(tab, "react", "YYGYB")
    await expect(answer(tab)).to_contain_text("An assisted daily ends your streak")
    await expect(answer(tab)).not_to_contain_text("CRANE")
    await tab.check_accessible()
    await tab.press("Show advice (assisted)")
    await expect(answer(tab)).to_contain_text("now assisted for you")
    await expect(tab.page.locator(".status")).to_contain_text("assisted")
