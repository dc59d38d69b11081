"""Pages that follow other players and the chat, and that lose their connection."""

from playwright.async_api import expect

from bot.services import lobby
from bot.services.accounts import bans
from bot.services.channels import rounds, setup
from bot.services.play import guessing
from bot.services.play.game_choice import GameChoice
from bot.services.play.game_options import GameOptions
from tests.web import moves
from tests.web.sites import CHANNEL

MARKUP = "<img src=x onerror=alert(1)>"


async def test_two_players_see_each_others_daily_fill_without_its_letters(site, tabs):
    site.draw("crane")
    ann, bob = await tabs.player("Ann"), await tabs.player(MARKUP)
    await bob.guess("react")
    await ann.guess("slate")
    for viewer, name, marks in ((ann, MARKUP, "YYGYB"), (bob, "Ann", "BBGBG")):
        other = viewer.page.locator("[data-player]")
        await expect(other.locator("[data-mark]")).to_have_count(5)
        await expect(other).to_have_text(name)
        read = "(pips) => pips.map((pip) => pip.dataset.mark).join('')"
        assert await other.locator("[data-mark]").evaluate_all(read) == marks


async def test_a_shared_round_takes_guesses_from_pages_and_the_chat(site, tabs):
    site.draw("crane")
    cat = await site.new_actor("Cat")
    game = await moves.start_shared(site, cat)
    ann, bob = await tabs.player("Ann", game.id), await tabs.player("Bob", game.id)
    await ann.page.keyboard.type("cra")
    await bob.guess("slate")
    await moves.guess(site, cat, game.id, "react")
    await expect(ann.board.locator(".played")).to_have_text(["SLATEBob", "REACTCat"])
    await ann.guess("ne")
    await expect(bob.page.get_by_role("heading", name="Ann got it in 3!")).to_be_visible()


async def test_the_page_follows_a_game_channel_to_its_next_round(site, tabs):
    site.draw("rain", "moon")
    admin = await site.new_actor("Admin")
    await site.write(admin, setup.enable, CHANNEL, None, GameOptions(length=4))
    tab = await tabs.player("Ann", (await site.services.read(lobby.shared_round, admin)).id)
    await tab.guess("rain")
    await site.services.write(rounds.start_next, CHANNEL)
    await expect(tab.toast).to_have_text("Ann got it in 1! RAIN")
    await tab.guess("moon")
    assert await tab.rows() == ["MOON GGGG"]


async def test_a_ban_takes_a_shared_round_off_the_page(site, tabs):
    admin = await site.new_actor("Admin")
    tab = await tabs.player("Ann", (await moves.start_shared(site, admin)).id)
    await site.write(admin, bans.ban, tab.actor.id)
    await expect(tab.page.get_by_role("alert")).to_be_visible()
    await expect(tab.board).to_be_hidden()


async def test_going_offline_keeps_the_typed_row_and_catches_up(site, tabs):
    site.draw("crane")
    tab = await tabs.player("Ann")
    notice = tab.page.get_by_text("You are offline")
    await tab.page.context.set_offline(True)
    await tab.enter("react")
    await expect(notice).to_be_visible()
    await expect(tab.toast).to_contain_text("can't be reached")
    await tab.press("Menu")
    await moves.guess(site, tab.actor, int(await tab.board.get_attribute("data-board")), "slate")
    await tab.page.context.set_offline(False)
    await expect(notice).to_be_hidden()
    await expect(tab.board.locator(".played")).to_have_text(["SLATE"])
    await tab.expect_typed("REACT")
    await tab.press("Enter")
    await expect(tab.board.locator(".played")).to_have_text(["SLATE", "REACT"])
    await tab.press("Menu")
    await expect(tab.dialog).to_be_visible()


async def test_a_guess_whose_answer_is_lost_is_played_once(site, tabs):
    async def lose_answer(route):
        await route.fetch()
        await route.abort()

    site.draw("crane")
    tab = await tabs.open("about:blank")
    await tab.page.route_web_socket("**/api/live*", lambda socket: None)
    await tab.page.route("**/guess", lose_answer, times=1)
    await tab.page.goto("/")
    await tab.enter("react")
    await expect(tab.toast).to_contain_text("can't be reached")
    await tab.guess("")
    assert await tab.rows() == ["REACT YYGYB"]


async def test_reloading_an_old_tab_does_not_send_a_word_in_chat_to_its_game(site, tabs):
    site.draw("crane", "rain")
    daily = await tabs.player("Ann")
    await site.write(daily.actor, lobby.practise, GameOptions())
    await daily.page.reload()
    await expect(daily.board).to_be_visible()
    asked = await site.write(daily.actor, guessing.guess_here, "moist")
    assert isinstance(asked, GameChoice) and len(asked.boards) == 2
