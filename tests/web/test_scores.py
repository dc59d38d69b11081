"""Statistics, leaderboards, results and summaries on the page."""

import json

import pytest

from bot.game.errors import Refusal
from bot.services.accounts import bans
from bot.services.context import Place
from bot.services.daily import membership
from tests.web.invited import join, new_guest, play, set_word, start_race
from tests.web.moves import play_daily, practise
from tests.web.sites import SERVER


def names(table):
    return [(each["rank"], each["name"]) for each in table["ranks"]]


async def test_statistics_show_wins_recent_dailies_and_badges(site, player):
    site.draw("crane")
    await play_daily(site, player.actor, "react", "crane")
    await practise(player, "rain", "rain")
    await player.post(f"{await practise(player, 'crane', 'crate', rules='lingo')}/give-up")
    found = await player.get("/api/stats")
    standard, lingo = found["tallies"]
    assert (standard["played"], standard["spread"]) == (2, [1, 1, 0, 0, 0, 0])
    assert (lingo["played"], lingo["win_rate"]) == (1, 0)
    assert found["daily"]["streak"] == 1
    assert found["daily"]["days"][0]["date"] == "2026-02-02"
    today = {"date": "2026-03-04", "today": True, "won_in": 2, "assisted": False}
    assert found["daily"]["days"][-1] == today
    assert not any(each["earned"] for each in found["badges"] if each["name"] == "Champion")


async def test_a_badge_that_is_earned_comes_first(site, player):
    site.draw("crane")
    await play_daily(site, player.actor, "crane")
    first = (await player.get("/api/stats"))["badges"][0]
    assert (first["name"], first["earned"]) == ("First try", True)


async def test_a_guest_has_statistics_but_no_dailies_or_leaderboard(site):
    kim = await site.guest("Kim")
    found = await kim.get("/api/stats")
    assert (found["tallies"][0]["played"], found["daily"]) == (0, None)
    await kim.get("/api/leaderboard", status=403)


async def test_a_leaderboard_ranks_only_the_servers_present_members(site, player):
    site.draw("crane")
    bob = await site.new_actor("Bob")
    await play_daily(site, bob, "crane")
    await play_daily(site, player.actor, "react", "crane")
    elsewhere = await site.player("Cat", Place(801, 800))
    await play_daily(site, elsewhere.actor, "crane")

    table = await player.get("/api/leaderboard")
    assert (table["board"], table["period"]) == ("daily", "week")
    assert names(table) == [(1, "Bob"), (2, "Ann")]
    assert [each["own"] for each in table["ranks"]] == [False, True]
    assert names(await elsewhere.get("/api/leaderboard")) == [(1, "Cat")]

    await site.services.write(membership.record_lookup, SERVER, [], [bob.id])
    streaks = await player.get("/api/leaderboard?board=streak&page=7")
    assert names(streaks) == [(1, "Ann")]
    assert (streaks["periods"], streaks["own"]["figures"]) == ({}, ["1 day"])
    empty = await player.get("/api/leaderboard?board=games")
    assert empty["absence"] == "Nobody is on this board yet."


async def test_a_player_who_has_left_sees_no_leaderboard(site, player):
    site.discord.left.add(player.id)
    await player.get("/api/session")
    assert "belong to servers" in (await player.get("/api/leaderboard", status=422))["error"]


@pytest.mark.parametrize("query", ["board=x", "period=x", "page=-1", "page=x", "server=800"])
async def test_a_leaderboard_that_the_page_never_offers_is_refused(player, query):
    await player.get(f"/api/leaderboard?{query}", status=400)


async def test_results_rank_the_players_for_one_who_has_finished(site, player):
    invitation = await set_word(player)
    await new_guest(site, invitation, "Kim", "bolt", "rain")
    sam = await new_guest(site, invitation, "Sam", "mist")
    path = f"/api/games/{sam.game}/results"
    assert "isn't finished" in (await sam.get(path, status=422))["error"]
    await play(sam, sam.game, "wind", "rain")
    await new_guest(site, invitation, "Lee")
    players = (await sam.get(path))["players"]
    assert [(each["rank"], each["name"], each["score"], each["own"]) for each in players] == [
        (1, "Kim (guest)", "2/10", False),
        (2, "Sam (guest)", "3/10", True),
        (None, "Lee (guest)", "still playing", False),
    ]
    assert [row["guess"] for row in players[0]["grids"][0]] == ["bolt", "rain"]
    stranger = await site.player("Bob")
    assert "someone else's" in (await stranger.get(path, status=422))["error"]


async def test_an_open_race_shows_no_letters_to_a_player_who_gave_up(site, player):
    race = await start_race(site, player.actor)
    await new_guest(site, race.invitation, "Kim", "bolt", "rain")
    game = f"/api/games/{(await join(player, race.invitation))['board']['id']}"
    await player.post(f"{game}/give-up")
    found = await player.get(f"{game}/results")
    assert [each["score"] for each in found["players"]] == ["2/10", "X/10"]
    assert "until the race closes" in found["note"]
    assert not any(word in json.dumps(found).lower() for word in ("bolt", "rain"))


async def test_results_leave_out_a_banned_player(site, player):
    race, bob = await start_race(site, player.actor), await site.player("Bob")
    for each in (bob, player):
        game_id = (await join(each, race.invitation))["board"]["id"]
        await play(each, game_id, "rain")
    await site.write(player.actor, bans.ban, bob.id)
    players = (await player.get(f"/api/games/{game_id}/results"))["players"]
    assert [(each["rank"], each["name"]) for each in players] == [(1, "Ann")]


async def test_a_practice_game_has_no_results(player):
    game = await practise(player, "rain", "rain")
    assert "Only a challenge" in (await player.get(f"{game}/results", status=422))["error"]


async def test_a_summary_is_copied_freely_and_posted_once(site, player):
    game = await practise(player, "crane", "react", guesses=6)
    await player.get(f"{game}/summary", status=422)
    await player.post(f"{game}/guess", {"word": "crane"})
    text = "Word Code 2/6\n\n🟨🟨🟩🟨⬛\n🟩🟩🟩🟩🟩"
    assert await player.get(f"{game}/summary") == {"text": text, "can_post": True}
    await player.post(f"{game}/share")
    assert "already been shared" in (await player.post(f"{game}/share", status=422))["error"]
    [(actor, board)] = site.discord.posted
    assert (actor.place, board.secret) == (player.actor.place, "crane")


async def test_a_summary_that_discord_refused_can_be_posted_later(site, player, monkeypatch):
    async def refuse(actor, board):
        raise Refusal("I can't post there.")

    game = await practise(player, "rain", "rain")
    with monkeypatch.context() as patch:
        patch.setattr(site.discord, "post_summary", refuse)
        assert (await player.post(f"{game}/share", status=422))["error"] == "I can't post there."
    await player.post(f"{game}/share")
    assert len(site.discord.posted) == 1


async def test_a_player_who_cannot_see_the_channel_posts_nothing(site, player):
    game = await practise(player, "rain", "rain")
    site.discord.cannot_view.add(player.id)
    await player.get("/api/session")
    assert not (await player.get(f"{game}/summary"))["can_post"]
    await player.post(f"{game}/share", status=422)
    assert site.discord.posted == []
