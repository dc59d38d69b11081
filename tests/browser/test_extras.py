"""The screens beside the board: hints, the review, results, sharing, scores and settings."""

import pytest_asyncio
from playwright.async_api import expect

from bot.services.accounts import preferences
from bot.services.challenges import create, respond
from bot.services.matches import players
from bot.services.play import guessing
from bot.services.play.game_options import GameOptions
from bot.web.static_files import FOLDER
from tests.web.invited import join, new_guest, play, start_race
from tests.web.matches import begin, guess_in_chat, open_lobby
from tests.web.moves import play_daily


@pytest_asyncio.fixture(loop_scope="session")
async def won(site, tabs):
    """Ann's tab, in which she has just won the daily in two."""
    site.draw("crane")
    tab = await tabs.player("Ann", permissions=["clipboard-read", "clipboard-write"])
    await tab.guess("react")
    await tab.guess("crane")
    return tab


async def test_a_hint_warns_before_the_best_guess_makes_the_game_assisted(site, tabs):
    site.draw("crane")
    tab = await tabs.player("Ann")
    await tab.guess("react")
    await tab.press("Hint")
    await expect(tab.dialog).to_contain_text("words still fit")
    await expect(tab.dialog).to_contain_text("scores nothing")
    await tab.check_accessible()
    await tab.press("Best guess (assisted)")
    await expect(tab.dialog.get_by_text("The best guess is")).to_be_focused()
    await tab.check_accessible()
    await tab.press("Keep playing")
    await expect(tab.page.locator(".status")).to_contain_text("assisted")


async def test_the_review_is_a_chart_with_the_same_figures_in_words(won):
    await won.press("Review")
    turns = won.dialog.get_by_role("listitem")
    await expect(turns).to_have_count(2)
    counts = await won.dialog.locator("figure b").all_inner_texts()
    await expect(turns.first).to_contain_text(f"{counts[0]} to {counts[1]} left")
    await expect(turns.last).to_contain_text("Solver's pick")
    await won.check_accessible()


async def test_the_summary_is_copied_and_posted(site, won):
    await won.press("Share")
    await won.press("Copy")
    await expect(won.toast).to_have_text("The summary is copied.")
    copied = await won.page.evaluate("navigator.clipboard.readText()")
    assert copied.endswith("2/6\n\n🟨🟨🟩🟨⬛\n🟩🟩🟩🟩🟩")
    await won.check_accessible()
    await won.press("Post in Discord")
    await expect(won.toast).to_have_text("The summary is posted in Discord.")
    assert len(site.discord.posted) == 1


async def test_statistics_show_the_win(won):
    await won.press("Statistics")
    await expect(won.dialog.get_by_role("img", name="1 in 2 guesses")).to_be_visible()
    await expect(won.dialog.get_by_role("img", name="4 March: won in 2 guesses")).to_have_text("2")
    await expect(won.dialog).to_contain_text("First try")
    await expect(won.dialog).not_to_contain_text("Matches won")
    await won.check_accessible()


async def test_statistics_count_the_matches_won(site, tabs):
    ann, bob = await site.new_actor("Ann"), await site.new_actor("Bob")
    match = await open_lobby(site, ann, "crane", "abide", rounds=1)
    await site.write(bob, players.join, match.id)
    await begin(site, ann, match.id)
    await guess_in_chat(site, ann, match.id, "crane")
    await guess_in_chat(site, bob, match.id, "react", "crane")
    tab = await tabs.player(ann)
    await tab.guess("abide")
    await tab.press("Statistics")
    await expect(tab.dialog.locator("dt:text-is('Matches won') + dd")).to_have_text("1")
    await tab.check_accessible()


async def test_the_leaderboard_turns_pages_and_always_shows_the_player(site, won):
    for name in ["<b>Bob</b>", *(f"Player {number}" for number in range(10))]:
        await play_daily(site, await site.new_actor(name), "crane")
    await won.press("Menu")
    await won.press("Leaderboard")
    ranks = won.dialog.get_by_role("listitem")
    await expect(ranks.filter(has_text="<b>Bob</b>")).to_be_visible()
    await expect(ranks.last).to_contain_text("12Ann")
    await won.check_accessible()
    await won.press("Next")
    await expect(ranks).to_have_count(2)
    await won.dialog.get_by_label("Ranking").select_option("Streak")
    await expect(ranks.first).to_contain_text("1 day")
    await expect(won.dialog.get_by_label("Period")).to_be_hidden()


async def test_a_races_results_show_the_others_guesses(site, tabs):
    player = await site.player("Ann")
    race = await start_race(site, player.actor)
    await new_guest(site, race.invitation, "Kim", "bolt", "rain")
    game_id = (await join(player, race.invitation))["board"]["id"]
    await play(player, game_id, "rain")
    tab = await tabs.player(player.actor, game_id)
    await tab.press("Results")
    await expect(tab.dialog.locator("[data-player='Kim (guest)']")).to_contain_text("BOLTRAIN")
    await tab.check_accessible()


async def test_a_races_results_without_guests_look_the_same_after_any_other_screen(site, tabs):
    kim, ann = await site.new_actor("Kim"), await site.new_actor("Ann")
    site.draw("rain")
    race = await site.write(kim, create.start_race, GameOptions())
    for actor in (kim, ann):
        board = await site.write(actor, respond.accept, race.id)
        for word in ("bolt", "rain"):
            await site.write(actor, guessing.guess, board.id, word)
    tab = await tabs.player(ann, board.id)
    await tab.press("Results")
    kims = tab.dialog.locator("[data-player='Kim']")
    await expect(kims).to_contain_text("BOLTRAIN")
    await tab.check_accessible()

    # A page keeps the styles of every screen that it has shown, such as those of a match.
    sizes = "(item) => [...item.querySelectorAll('*')].map((e) => [e.offsetWidth, e.offsetHeight])"
    alone = await kims.evaluate(sizes)
    for sheet in sorted(FOLDER.glob("screens/*.css")):
        await tab.page.add_style_tag(url=f"/static/screens/{sheet.name}")
    assert await kims.evaluate(sizes) == alone


async def test_settings_take_effect_at_once_and_signing_out_ends_the_session(site, tabs):
    tab = await tabs.player("Ann")
    await tab.press("Menu")
    await tab.press("Settings")
    root = tab.page.locator("html")
    await tab.dialog.get_by_label("Dark").check()
    await expect(root).to_have_attribute("data-theme", "dark")
    await tab.check_accessible()
    await tab.dialog.get_by_label("High contrast").check()
    await expect(root).to_have_attribute("data-contrast", "high")

    zone = tab.dialog.get_by_label("Time zone")
    await zone.fill("Narnia")
    await tab.press("Save")
    await expect(tab.toast).to_contain_text("I don't know that time zone")
    await zone.fill("Paris")
    await tab.press("Save")
    await expect(zone).to_have_value("Europe/Paris")
    await tab.check_accessible()
    stored = await site.write(tab.actor, preferences.stored)
    assert (stored.theme, stored.zone) == ("high-contrast", "Europe/Paris")

    await tab.press("Sign out")
    await expect(tab.page.get_by_text("You are signed out.")).to_be_visible()


async def test_a_guest_is_warned_before_signing_out(tabs):
    tab = await tabs.open("/play")
    await tab.press("Menu")
    await tab.press("Settings")
    await tab.press("Sign out")
    await expect(tab.dialog).to_contain_text("you will lose your games")
    await tab.press("Cancel")
    await expect(tab.board).to_be_attached()
