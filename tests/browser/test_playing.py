"""Playing a game in the browser."""

from playwright.async_api import expect


async def test_a_guest_plays_the_game_that_the_address_names(site, tabs):
    site.draw("crane")
    tab = await tabs.open("/play?length=5&guesses=6")
    await tab.guess("react")
    await tab.guess("crane")
    assert await tab.rows() == ["REACT YYGYB", "CRANE GGGGG"]
    await expect(tab.page.get_by_role("heading", name="You got it in 2!")).to_be_visible()
    await tab.check_accessible()


async def test_a_link_from_discord_opens_the_daily(tabs):
    tab = await tabs.player("Ann")
    await expect(tab.page.get_by_role("heading", level=1)).to_contain_text("Daily")
    await tab.check_accessible()
