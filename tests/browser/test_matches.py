"""Live matches in real browsers. test_processes.py plays one beside the real chat."""

import asyncio

import pytest
from playwright.async_api import expect

from bot.services.matches import hosting, players
from bot.services.play.game_options import GameOptions
from tests.browser.pages import LOOKS, PATIENCE_MS, Look
from tests.browser.test_looks import SCROLLED
from tests.web.homework import set_homework
from tests.web.matches import begin, guess_in_chat, open_lobby, reach_deadline

MARKUP = "<img src=x>"
PROJECTOR = {"width": 1280, "height": 720}
CUT_OFF = """(wall) => [...wall.children].filter((card) => {
    const [room, box] = [wall.getBoundingClientRect(), card.getBoundingClientRect()];
    return box.top < room.top - 1 || box.bottom > Math.min(room.bottom, innerHeight) + 1;
}).length"""


async def join_as_guest(tabs, invitation, name, **options):
    tab = await tabs.open(f"/match#{invitation}", **options)
    await tab.page.get_by_role("textbox", name="Name").fill(name)
    await tab.press("Join")
    await expect(tab.button("Players")).to_be_visible()
    return tab


async def open_as_player(site, tabs, actor, match_id):
    return await tabs.open(site.link(actor).replace("/#", f"/?match={match_id}#"))


def grid_of(tab, name):
    return tab.page.locator(f'[data-player="{name}"]')


def heading(tab, name):
    return expect(tab.page.get_by_role("heading", name=name)).to_be_visible()


@pytest.mark.site(open_to_guests=False)
async def test_three_browsers_and_a_player_in_chat_play_a_match_and_its_rematch(site, tabs):
    ann, cat = await site.new_actor("Ann"), await site.new_actor("Cat")
    match = await open_lobby(site, ann, "crane", "abide", rounds=2, guests=True)
    await site.write(cat, players.join, match.id)
    anns = await tabs.open(site.link(ann))
    bobs = await open_as_player(site, tabs, await site.new_actor(MARKUP), match.id)
    await bobs.press("Join")
    sams = await join_as_guest(tabs, match.invitation, "Sam")
    await heading(anns, "4 players")
    await anns.check_accessible()
    await anns.press("Start")
    await heading(sams, "Get ready!")
    await sams.check_accessible()
    await reach_deadline(site, match.id)

    await guess_in_chat(site, cat, match.id, "react")
    await anns.enter("crane")
    await heading(anns, "You got it in 1!")
    await bobs.guess("moist")
    for tab in (anns, sams):
        for name in ("Cat", MARKUP):
            await expect(grid_of(tab, name).locator("[data-mark]")).to_have_text([""] * 5)
        await tab.check_accessible()
    await reach_deadline(site, match.id)
    await expect(sams.page.locator(".words .code")).to_have_text("CRANE")
    await expect(grid_of(sams, "Cat")).to_contain_text("REACT")
    await sams.check_accessible()

    await reach_deadline(site, match.id)
    await guess_in_chat(site, cat, match.id, "abide")
    for tab in (anns, bobs, sams):
        await tab.enter("abide")
    await heading(sams, "Ann wins!")
    await expect(sams.page.get_by_role("list", name="Podium")).to_be_visible()
    await sams.check_accessible()
    await anns.press("Rematch")
    await expect(sams.page.get_by_text("A rematch is waiting.")).to_be_visible()
    await sams.press("Rematch")
    await heading(anns, "2 players")


async def test_a_player_who_drops_returns_to_the_servers_clock_and_the_next_round(site, tabs):
    cat = await site.new_actor("Cat")
    match = await open_lobby(site, cat, "crane", "abide", guests=True)
    tab = await join_as_guest(tabs, match.invitation, "Sam")
    await tab.page.clock.set_system_time("2040-01-01")
    await begin(site, cat, match.id)
    await tab.guess("moist")
    await tab.page.context.set_offline(True)
    await expect(tab.page.get_by_text("You are offline")).to_be_visible()
    site.wait(seconds=65)
    await guess_in_chat(site, cat, match.id, "react")
    await tab.page.context.set_offline(False)
    await expect(grid_of(tab, "Cat").locator("[data-mark]")).to_have_count(5)
    await expect(tab.page.get_by_role("timer")).to_contain_text("1:")
    await tab.page.reload()
    await expect(tab.board.locator(".played")).to_have_text(["MOIST"])

    await tab.page.context.set_offline(True)
    for _ in ("the round", "the break"):
        await reach_deadline(site, match.id)
    await tab.page.context.set_offline(False)
    await heading(tab, "Round 2 of 3")
    await tab.enter("abide")
    await heading(tab, "You got it in 1!")


async def test_a_guest_opens_a_match_removes_a_player_and_ends_it(site, tabs):
    host = await tabs.open()
    await host.press("Menu")
    await host.press("New match")
    await host.page.get_by_role("textbox", name="Name").fill("Kim")
    await host.check_accessible()
    await host.press("Open the lobby")
    link = await host.page.get_by_label("Anyone who has this link").input_value()
    sam = await join_as_guest(tabs, link.partition("#")[2], "Sam")
    await host.press("Players")
    await host.page.get_by_role("button", name="Remove Sam").click()
    await host.press("Remove")
    await expect(sam.page.get_by_role("alert")).to_have_text("You were removed from this match.")
    await host.check_accessible()
    await sam.page.goto(link)
    await expect(sam.button("Join")).to_be_visible()
    await sam.check_accessible()
    await host.press("End match")
    await host.press("End match")
    await heading(host, "This match was ended early.")


async def test_a_match_that_is_ended_early_has_standings_and_no_podium(site, tabs):
    cat = await site.new_actor("Cat")
    match = await open_lobby(site, cat, "crane", guests=True)
    tab = await join_as_guest(tabs, match.invitation, "Sam")
    await begin(site, cat, match.id)
    await guess_in_chat(site, cat, match.id, "crane")
    await site.write(cat, hosting.end, match.id)
    await heading(tab, "This match was ended early.")
    await heading(tab, "Standings")
    await expect(tab.page.get_by_role("list", name="Podium")).to_have_count(0)


@pytest.mark.parametrize("size", [2, 50])
async def test_a_round_fits_a_phone_and_a_big_screen_shows_no_letter(site, tabs, size):
    others = [await site.new_actor(f"Player {number}") for number in range(size - 1)]
    match = await open_lobby(site, others[0], "crane", guests=True, rounds=1)
    for actor in others:
        await site.write(actor, players.join, match.id)
    screen = await tabs.open(f"/screen#{match.invitation}", viewport=PROJECTOR)
    phone = await join_as_guest(tabs, match.invitation, "Sam")
    await heading(screen, f"{size} players")
    await expect(screen.page.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
    await screen.check_accessible()
    await begin(site, others[0], match.id)
    await guess_in_chat(site, others[0], match.id, "react", "crane")

    await expect(phone.page.locator("[data-player]")).to_have_count(size - 1)
    for look in (*LOOKS, Look(664, 320, "dark")):
        await phone.show_as(look)
        await expect(phone.button("Enter")).to_be_in_viewport(ratio=1)
        assert await phone.page.evaluate(SCROLLED, "Height") == [], look
        assert await phone.page.locator(".wall").evaluate(CUT_OFF) == 0, look
    await expect(screen.page.locator("[data-mark]")).to_have_text([""] * 10)
    markup = (await screen.page.content()).lower()
    assert "crane" not in markup and "react" not in markup
    await screen.check_accessible()

    await reach_deadline(site, match.id)
    await heading(screen, "Player 0 wins!")
    await expect(grid_of(screen, "Player 0")).to_contain_text("REACTCRANE")
    await screen.check_accessible()
    assert await screen.page.evaluate(SCROLLED, "Height") == []
    assert await screen.page.locator(".wall").evaluate(CUT_OFF) == 0


async def test_start_stays_in_sight_in_a_full_lobby(site, tabs):
    ann = await site.new_actor("Ann")
    match = await open_lobby(site, ann, guests=True)
    for number in range(49):
        await site.write(await site.new_actor(f"Player {number}"), players.join, match.id)
    tab = await tabs.open(site.link(ann))
    await heading(tab, "50 players")
    await expect(tab.button("Start")).to_be_in_viewport(ratio=1)


async def test_an_invitations_buttons_stand_on_the_pages_own_colour(site, tabs):
    match = await open_lobby(site, await site.new_actor("Ann"), "crane", guests=True)
    tab = await tabs.open(f"/match#{match.invitation}")
    buttons = tab.page.locator(".form-end", has=tab.button("Join"))
    await expect(buttons).to_have_css("background-color", "rgba(0, 0, 0, 0)")


async def test_a_page_on_another_game_leads_to_a_round_and_keeps_its_row(site, tabs):
    site.draw("slate")
    tab, bob = await tabs.player("Ann"), await site.new_actor("Bob")
    match = await open_lobby(site, bob, "crane", "abide", rounds=2)
    await site.write(tab.actor, players.join, match.id)
    await tab.page.keyboard.type("moi")
    await begin(site, bob, match.id)
    way_there = tab.button("Bob's match")
    await expect(way_there).to_be_visible()
    await tab.expect_typed("MOI")
    await tab.check_accessible()
    await guess_in_chat(site, tab.actor, match.id, "crane")
    await expect(way_there).to_be_hidden()

    await reach_deadline(site, match.id)
    await reach_deadline(site, match.id)
    await way_there.click()
    await heading(tab, "Round 2 of 2")
    await tab.expect_typed("")
    await expect(way_there).to_be_hidden()


async def test_a_guest_who_waits_for_an_invitation_is_not_told_to_find_one(site, tabs):
    match = await open_lobby(site, await site.new_actor("Ann"), "crane", guests=True)
    tab, held = await tabs.open("about:blank"), asyncio.Queue()
    await tab.page.route("**/api/matches/view", lambda route: held.put_nowait(route))
    await tab.page.goto(f"/match#{match.invitation}")
    request = await asyncio.wait_for(held.get(), PATIENCE_MS / 1000)
    await expect(tab.page.get_by_role("main")).to_have_text("")
    await request.continue_()
    await expect(tab.button("Join")).to_be_visible()


async def test_the_longest_word_is_revealed_on_one_line(site, tabs):
    await set_homework(site, {"characterization": "A portrayal"}, name="Long")
    ann = await site.new_actor("Ann")
    match = await open_lobby(site, ann, guests=True, game=GameOptions(list_name="Long"))
    phone = await join_as_guest(tabs, match.invitation, "Sam")
    screen = await tabs.open(f"/screen#{match.invitation}", viewport=PROJECTOR)
    await begin(site, ann, match.id)
    await expect(phone.board).to_be_visible()
    await phone.press("Give up")
    await heading(phone, "Give up this game?")
    await reach_deadline(site, match.id)
    await expect(phone.dialog).to_be_hidden()
    for tab in (phone, screen):
        tiles = tab.page.locator(".words .tile")
        await expect(tiles).to_have_count(16)
        tops = await tiles.evaluate_all("(tiles) => tiles.map((tile) => tile.offsetTop)")
        assert len(set(tops)) == 1
