"""Who may become a guest, what they may be called and do, and when they are forgotten."""

import re

import pytest

from bot.services.accounts import blocked_words, preferences, privacy
from bot.services.challenges import guests
from bot.services.daily import dailies
from bot.services.errors import NotAllowed
from bot.services.play import start
from bot.services.play.game_options import GameOptions
from tests.web.invited import join, new_guest, play, rows, set_word, start_race, view

GUESTS = "SELECT name FROM players WHERE id < 0 ORDER BY name"


async def test_a_closed_site_makes_no_guest_without_an_invitation(site):
    await site.browser().post("/api/guests", status=401)
    await site.browser().post("/api/guests", {"invitation": "0" * 32, "name": "Sam"}, status=422)
    assert rows(site, GUESTS) == []


@pytest.mark.site(open_to_guests=True)
async def test_an_open_site_asks_for_a_name_only_when_others_will_see_it(site, player):
    sam, invitation = site.browser(), await set_word(player)
    await sam.post("/api/guests")
    newcomer = (await sam.get("/api/session"))["player"]
    assert (newcomer["guest"], newcomer["name"]) == (True, "Guest")
    assert (await view(sam, invitation))["naming"] == {"name": "", "limit": guests.MAX_NAME}
    assert (await join(sam, invitation, 422))["kind"] == "BadName"
    await join(sam, invitation, name="Sam")
    assert (await sam.get("/api/session"))["player"]["name"] == "Sam (guest)"


async def test_an_invited_guest_can_reload_their_game(site, player):
    sam = await new_guest(site, await set_word(player), "Sam", "area")
    assert (await sam.post(f"/api/games/{sam.game}/reopen"))["board"]["rows"][0]["guess"] == "area"


async def test_an_invited_guest_reaches_no_solver_and_starts_no_other_game(site, player):
    sam = await new_guest(site, await set_word(player), "Sam")
    closed = re.compile("hint|review|solve|practice|daily|again|homework|leaderboard|challenges")
    refused = set()
    for route in site.app.router.routes():
        path = route.resource.canonical
        if path.startswith("/api/") and route.method != "HEAD" and closed.search(path):
            response = await sam.request(route.method, re.sub(r"\{.*?\}", str(sam.game), path))
            assert (response.status, (await response.json())["kind"]) == (403, "NotInvited"), path
            refused.add(path)
    assert "/api/challenges" in refused
    assert not (await view(sam, (await set_word(player, "snow"))))["can_answer"]


async def test_a_name_passes_the_filters_of_the_server_that_invites(site, player):
    await site.write(player.actor, blocked_words.block, "moist")
    invitation = (await start_race(site, player.actor)).invitation
    for name, reason in (
        ("", "Give a name"),
        (" \u200b\u202e\n", "Give a name"),
        ("x" * 21, "at most 20 characters; yours has 21"),
        ("discord.gg/abc", "link"),
        ("Shit", "isn't allowed"),
        ("Mr M.o.i.s.t", "isn't allowed"),
        ("Mo\u200bist", "isn't allowed"),
    ):
        body = {"invitation": invitation, "name": name}
        assert reason in (await site.browser().post("/api/guests", body, status=422))["error"]
    assert rows(site, GUESTS) == []
    await new_guest(site, invitation, " <b>Sam</b>\u202e \n Lee")
    assert rows(site, GUESTS) == [("<b>Sam</b> Lee",)]


async def test_a_name_from_another_game_cannot_get_round_a_servers_filter(site, player):
    await site.write(player.actor, blocked_words.block, "moist")
    filtered, elsewhere = (await start_race(site, player.actor)).invitation, await set_word(player)
    early = await new_guest(site, elsewhere, "Moist")
    assert (await join(early, filtered, 422))["kind"] == "BadName"
    await join(early, filtered, name="Kim")
    # The old name is still in this actor, as it would be in a request that overlapped the change.
    await play(early, early.game, "bolt")
    late = await new_guest(site, filtered, "Sam")
    assert (await join(late, elsewhere, 422, name="Moist"))["kind"] == "BadName"
    assert rows(site, GUESTS) == [("Kim",), ("Sam",)]


@pytest.mark.site(open_to_guests=True)
async def test_a_guest_gets_no_daily_and_no_sign_of_its_word(site, player):
    site.draw("crane")
    await play(player, (await site.write(player.actor, dailies.begin)).id, "crane")
    sam = await site.guest("Sam")
    for use_case, *arguments in ((dailies.begin,), (dailies.begin, 1), (dailies.begin_another,)):
        with pytest.raises(NotAllowed, match="signed in from Discord"):
            await site.write(sam.actor, use_case, *arguments)

    refused = await player.post("/api/challenges", {"secret": "crane"}, status=422)
    assert "gives away a daily" in refused["error"]
    assert await set_word(sam, "crane")
    assert await set_word(sam, "snow", clue="crane", name="Crane")

    site.draw("crane", "house")
    started = await site.write(sam.actor, start.start_chosen, GameOptions(length=5), practice=True)
    assert (await play(sam, started.board.id, "crane", "house")).secret == "house"


async def test_a_guest_gets_no_reminder(site):
    sam = await site.guest("Sam")
    with pytest.raises(NotAllowed):
        await site.write(sam.actor, preferences.change, preferences.Changes(reminder="9"))


async def test_a_guest_is_forgotten_after_thirty_idle_days(site, player):
    invitation = await set_word(player)
    sam = await new_guest(site, invitation, "Sam", "rain")
    await site.guest("Never played")
    looks, plays = await site.guest("Looks"), await site.guest("Plays")
    site.wait(days=29)
    await site.services.write_in_batches(privacy.forget_guests_batch)
    assert len(rows(site, GUESTS)) == 4
    await looks.get("/api/session")
    await site.write(plays.actor, preferences.change, preferences.Changes(theme="text"))

    site.wait(days=2)
    assert await site.services.write(privacy.forget_guests_batch)
    assert len(rows(site, GUESTS)) == 3
    await site.services.write_in_batches(privacy.forget_guests_batch)
    assert rows(site, "SELECT name FROM players ORDER BY name") == [
        ("Ann",),
        ("Looks",),
        ("Plays",),
    ]
    for table in ("games", "guesses", "results", "tombstones"):
        assert rows(site, f"SELECT * FROM {table}") == []
    assert (await sam.get("/api/session"))["player"] is None


@pytest.mark.site(open_to_guests=True)
async def test_a_guest_carries_on_in_their_last_games_language_until_they_choose_one(site):
    sam = site.browser()
    await sam.post("/api/guests")

    async def offered():
        new_game = (await sam.get("/api/games/choices"))["variants"][0]["options"][0]["usual"]
        solver, settings = await sam.get("/api/solve"), await sam.get("/api/settings")
        return {new_game, solver["language"], settings["language"]}

    assert await offered() == {"en"}
    await sam.post("/api/games/practice", {"language": "ru"})
    assert await offered() == {"ru"}
    await sam.post("/api/settings", {"language": "pl"})
    assert await offered() == {"pl"}
