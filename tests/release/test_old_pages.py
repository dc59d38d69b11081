"""Matches, homework, guests and signed-in browsers go on from where a release left them.

`page_story.py` shows how each began. The releases before 2.0.0 were too early to play it.
"""

from urllib.parse import urlsplit

import pytest

from bot.services.matches.limits import BREAK_LASTS, COUNTDOWN_LASTS
from tests.release.page_story import link_on, page_beside, secret_in
from tests.release.releases import RELEASES, left_in_discord
from tests.release.test_old_messages import shows
from tests.release.test_old_servers import posted

pytestmark = pytest.mark.bot(read_messages=True)


@pytest.fixture(params=[each for each in RELEASES if "page" in left_in_discord(each)])
def release(request):
    return request.param


@pytest.fixture
async def site(world, old):
    async with page_beside(world) as running:
        yield running


@pytest.fixture
def links(release):
    return left_in_discord(release)["page"]["links"]


@pytest.fixture
def browser_of(site, release):
    def browser_of(name):
        browser = site.browser()
        browser.http.cookie_jar.update_cookies(left_in_discord(release)["page"]["cookies"][name])
        return browser

    return browser_of


async def win_open_game(browser, secret):
    """Return the game's guesses."""
    game = (await browser.post("/api/games/home"))["board"]["id"]
    board = (await browser.post(f"/api/games/{game}/guess", {"word": secret}))["board"]
    assert board["status"] == "won"
    return [row["guess"] for row in board["rows"]]


def holding(player, start):
    """Return the newest message that has a custom id which begins so."""
    found = [
        seen for seen in player.sees() for each in seen.custom_ids if (each or "").startswith(start)
    ]
    return found[-1]


async def test_a_browser_stays_signed_in_and_its_game_goes_on(old, browser_of):
    gil = browser_of("Gil")
    assert (await gil.get("/api/session"))["player"]["name"] == "Gil"
    assert await win_open_game(gil, "plant") == ["crane", "plant"]


async def test_links_lead_to_the_page_and_sign_in_only_once(site, links):
    browser = site.browser()
    for link in links.values():
        assert (await browser.request("GET", urlsplit(link).path)).content_type == "text/html"
    used = {"link": secret_in(links["used"]).removeprefix("link=")}
    assert not (await browser.request("POST", "/api/session", json=used)).ok
    assert (await browser.follow(links["unused"]))["player"]["name"] == "Gil"


async def test_a_button_that_launched_the_activity_still_leads_to_its_game(old, site):
    browser = site.browser()
    await browser.follow(link_on(await old.press(old.dee, "wc:launch")))
    assert await win_open_game(browser, "river") == ["river"]


async def test_a_guest_finishes_a_challenge_and_its_link_admits_another(
    world, old, site, links, browser_of
):
    assert await win_open_game(browser_of("Sam"), "gold") == ["bold", "gold"]
    una, joining = site.browser(), {"invitation": secret_in(links["challenge"]), "name": "Una"}
    await una.post("/api/guests", joining)
    await una.post("/api/invitations/join", joining)
    assert await win_open_game(una, "gold") == ["gold"]
    await world.wait(seconds=5)
    assert posted(world, old.school, "Sam", "2/10", "Una", "1/10")


async def test_a_match_goes_on_to_its_next_round_with_its_guest(world, old, links, browser_of):
    tia, hob, ida = browser_of("Tia"), old.hob.at(old.arena), old.ida.at(old.arena)
    found = await tia.post("/api/matches/view", {"invitation": secret_in(links["match"])})
    assert found["takes_part"]
    assert shows(await ida.press_id("wc:match-board:2"), "crane")
    assert shows(await ida.guess("brave"), "crane", "brave")
    assert shows(await ida.press_id("wc:match-standings:2"), "Ida", "2/6", "Tia")
    await hob.press_id("wc:match-board:2")
    await hob.guess("brave")
    ((game,),) = world.sql("SELECT id FROM games WHERE player_id < 0 ORDER BY id DESC LIMIT 1")
    await tia.post(f"/api/games/{game}/guess", {"word": "brave"})
    world.draw("plant")
    await world.wait(seconds=BREAK_LASTS + 3)
    await hob.press_id("wc:match-board:2")
    await hob.guess("plant")
    assert shows(await hob.press_id("wc:match-standings:2"), "Round 2", "Hob", "1/6")


async def test_a_match_is_left_managed_and_ended(world, old):
    hob, ida = old.hob.at(old.arena), old.ida.at(old.arena)
    card = holding(hob, "wc:manage-match:2")
    assert "wc:leave-match-now:2" in (await ida.press_id("wc:leave-match:2")).custom_ids
    await ida.press_id("wc:leave-match-now:2")
    await world.wait(seconds=3)
    assert shows(card, "Ida", "left")
    menu = holding(hob, "wc:remove-from-match:2")
    ((guest,),) = world.sql("SELECT player_id FROM match_players WHERE player_id < 0")
    await hob.choose(menu, "remove-from-match", str(guest))
    await world.wait(seconds=3)
    assert not shows(card, "Tia")
    await hob.press(await hob.press_id("wc:manage-match:2"), "End the match")
    await world.wait(seconds=3)
    assert "wc:match-again:2" in card.custom_ids


async def test_a_finished_match_still_counts_and_has_a_rematch(old):
    hob = old.hob.at(old.games)
    assert shows(await hob.slash("stats"), r"match(es)? won\W+1|1\W+match")
    assert "wc:start-match:4" in (await hob.press_id("wc:match-again:1")).custom_ids


async def test_a_lobby_starts_where_the_bot_may_only_reply(world, old):
    jon, gil = old.jon.at(old.quiet), old.gil.at(old.quiet)
    await gil.press_id("wc:join-match:3")
    world.draw("plant")
    await jon.press_id("wc:start-match:3")
    await world.wait(seconds=COUNTDOWN_LASTS + 1)
    await gil.press_id("wc:match-board:3")
    await gil.guess("plant")
    assert shows(await jon.press_id("wc:refresh-match:3"), "Gil", "1/6")


async def test_homework_is_finished_retried_and_closed(old):
    card = holding(old.abe, "wc:start-homework:1")
    assert shows(await old.bea.press_id("wc:start-homework:1"), "carbon", "speeds a reaction")
    assert shows(await old.bea.guess("enzyme"), "2 of 2")
    assert shows(await old.cal.press_id("wc:retry-homework:1"), "speeds a reaction")
    _, results = await (await old.abe.slash("list results", name="Terms")).file()
    assert b'"Bea","Enzyme",2' in results and b'"Cal","cell wall",1' in results
    await old.abe.press_id("wc:close-homework-now:1")
    assert shows(card, "closed")


async def test_a_lists_preview_is_saved(old):
    assert shows(await old.press(old.abe, "wc:list-save"), "Places", "2")
    assert "Places" in await old.abe.complete("list assign", "name", "")


async def test_a_stopped_game_channel_keeps_its_rules(old):
    again = await old.abe.at(old.games).slash("server channel", game=True)
    assert shows(again, "6 letters", "8 guesses")


async def test_a_language_and_a_time_zone_are_chosen(old):
    await old.dee.press_id("wc:accept-language:pt")
    assert shows(await old.dee.dm.slash("play"), "Português")
    eli = old.eli.dm
    assert shows(await eli.choose(holding(eli, "wc:use-zone"), "use-zone", "Asia/Tokyo"), "Tokyo")


async def test_a_question_about_which_game_is_answered(old):
    question = holding(old.eli, "wc:pick:")
    assert "Give up" in (await old.eli.press(question, question.buttons[0])).buttons
