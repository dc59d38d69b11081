"""Who may run a match and join it, a server's rules, guests, limits and players' data."""

import json
from dataclasses import replace

import pytest

from bot.game.errors import Refusal
from bot.game.list_entry import ListEntry
from bot.game.own_list import ReadList
from bot.model.games import Status
from bot.model.matches import Ending, Phase
from bot.model.players import Person
from bot.services import upkeep
from bot.services.accounts import bans, blocked_words, privacy, server_settings
from bot.services.accounts.export import export_json
from bot.services.challenges import guests
from bot.services.context import Place
from bot.services.errors import TooMany
from bot.services.lists import own_lists, results
from bot.services.matches import hosting, limits, players, views
from bot.services.matches.hosting import MatchOptions
from bot.services.play.game_options import GameOptions
from tests.services.matches.table import ANN, BOB, CAT, DAN, SERVER, scores


def crowd(size):
    return [Person(1000 + each, f"P{each}", f"P{each}") for each in range(size)]


def names(state):
    return [each.name for each in state.standings]


async def add_list(table, **clues):
    draft = await table.act(ANN, own_lists.prepare, "Week 1", None)
    entries = tuple(ListEntry(word, clue, word) for word, clue in clues.items())
    await table.act(ANN, own_lists.add, draft, ReadList(entries, (), ()))
    table.secrets[:] = clues


async def join_as_guest(table, name):
    guest, invitation = guests.new_guest(name), (await table.state()).match.invitation
    await table.act(guest, players.join_by_invitation, invitation, name)
    return guest


async def test_only_the_starter_or_a_moderator_of_its_channel_runs_a_match(table):
    await table.lobby(ANN, BOB, CAT)
    elsewhere = Place(99, SERVER)
    for use_case, *arguments in ((hosting.start,), (players.remove, CAT.id), (hosting.end,)):
        for actor in (table.actor(BOB), table.actor(DAN, elsewhere, moderator=True)):
            with pytest.raises(Refusal, match="Manage Messages"):
                await table.act(actor, use_case, table.match_id, *arguments)
        await table.act(table.actor(DAN, moderator=True), use_case, table.match_id, *arguments)
    state = await table.state()
    assert (state.match.phase, names(state)) == (Phase.CLOSED, ["Ann", "Bob"])


async def test_a_removed_player_stays_out_of_the_match_and_its_rematch(table):
    await table.first_round(ANN, BOB, CAT, rounds=1)
    await table.guess(ANN, "crane")
    await table.guess(BOB, "humor", "crane")
    podium = await table.act(ANN, players.remove, table.match_id, CAT.id)
    assert (podium.match.phase, names(podium)) == (Phase.PODIUM, ["Ann", "Bob"])
    again = await table.act(ANN, hosting.rematch, table.match_id, page_is_on=False)
    for use_case in (players.join, views.watch):
        with pytest.raises(Refusal, match="You were removed"):
            await table.act(CAT, use_case, again.match.id)
    assert await table.act(CAT, views.open_to) == []


async def test_nobody_wins_by_ending_the_match_or_removing_every_rival(table):
    for word, use_case, *arguments in (("crane", hosting.end), ("abide", players.remove, BOB.id)):
        await table.first_round(ANN, BOB, rounds=1)
        await table.guess(ANN, word)
        podium = await table.act(ANN, use_case, table.match_id, *arguments)
        assert podium.match.phase is Phase.PODIUM and podium.round.is_over
        assert podium.standings[0].points == 12 and not podium.standings[0].won


async def test_a_ban_takes_a_player_out_at_once(table):
    await table.first_round(ANN, BOB, CAT)
    await table.guess(ANN, "crane")
    await table.guess(BOB, "crane")
    await table.act(ANN, bans.ban, CAT.id)
    state = await table.state()
    assert (state.match.phase, names(state)) == (Phase.BREAK, ["Ann", "Bob"])
    await table.act(ANN, bans.ban, DAN.id)
    with pytest.raises(Refusal, match="banned"):
        await table.act(DAN, players.join, table.match_id)
    with pytest.raises(Refusal, match="banned"):
        await table.lobby(DAN)


async def test_a_quiet_server_allows_no_lobby_and_no_start_outside_its_game_channels(table):
    await table.lobby(ANN, BOB)
    quiet = server_settings.Changes({"quiet_elsewhere": True})
    await table.act(table.actor(ANN, manager=True), server_settings.configure, quiet)
    with pytest.raises(Refusal, match="keeps public games"):
        await table.act(ANN, hosting.start, table.match_id)
    with pytest.raises(Refusal, match="keeps public games"):
        await table.lobby(BOB)


async def test_the_servers_filter_covers_secrets_guesses_and_guests_names(table):
    await table.act(ANN, blocked_words.block, "crane")
    await table.first_round(ANN, BOB, guests=True)
    with pytest.raises(Refusal):
        await table.guess(ANN, "crane")
    with pytest.raises(guests.BadName):
        await join_as_guest(table, "Crane")
    assert (await table.reach_deadline()).round.answers[0].spelling != "crane"


async def test_a_class_of_guests_plays_its_list_and_nothing_is_ranked(table):
    await add_list(table, otter="It swims", badger="It digs")
    options = {"game": GameOptions(list_name="Week 1"), "guests": True, "starter_plays": False}
    await table.lobby(ANN, rounds=2, **options)
    amy, ben = await join_as_guest(table, "Amy"), await join_as_guest(table, "Ben")
    await table.act(ANN, hosting.start, table.match_id)
    for word, clue in (("otter", "It swims"), ("badger", "It digs")):
        state = await table.reach_deadline()
        assert (state.list_name, state.round.clue) == ("Week 1", clue)
        assert state.round.rules.length == len(word)
        await table.guess(amy, word, after=1)
        await table.guess(ben, word, after=1)
    assert scores(await table.state()) == [(1, "Amy (guest)", 24, 2), (2, "Ben (guest)", 24, 4)]

    with pytest.raises(Refusal, match="Wait for the match's starter"):
        await table.act(
            amy, hosting.rematch, table.match_id, page_is_on=True, guests_may_start=True
        )
    for person in (ANN, amy):
        again = await table.act(person, hosting.rematch, table.match_id, page_is_on=True)
    assert names(again) == ["Amy (guest)"]


async def test_a_lists_results_keep_the_word_of_a_round_from_a_manager(table):
    await add_list(table, otter="", badger="")
    await table.first_round(ANN, BOB, CAT, game=GameOptions(list_name="Week 1"))
    await table.guess(BOB, "otter")
    manager = table.actor(ANN, manager=True)
    assert "otter" not in str((await table.act(manager, results.results, "Week 1")).rows)
    await table.reach_deadline()
    assert "otter" in str((await table.act(ANN, results.results, "Week 1")).rows)


async def test_a_match_ends_when_its_list_is_removed(table):
    await add_list(table, otter="", badger="")
    await table.first_round(ANN, BOB, game=GameOptions(list_name="Week 1"))
    await table.act(ANN, own_lists.remove, "Week 1")
    await table.services.write(upkeep.sweep)
    assert (await table.guess(ANN, "otter")).status is Status.WON
    await table.reach_deadline()
    assert (await table.reach_deadline()).match.ending is Ending.NO_WORDS


async def test_a_match_that_allows_guests_is_on_no_leaderboard(table):
    await table.first_round(ANN, BOB, guests=True, rounds=1)
    await table.guess(ANN, "crane")
    await table.guess(BOB, "crane")
    sql = "SELECT (SELECT count(*) FROM credits) + (SELECT count(*) FROM badges)"
    assert await table.services.read(lambda tx: tx.db.execute(sql).fetchone()[0]) == 0


async def test_a_guest_runs_a_match_by_its_link_and_no_word_repeats(table):
    amy = guests.new_guest("Amy")
    with pytest.raises(Refusal, match="signed in from Discord"):
        await table.act(amy, hosting.open_lobby, MatchOptions())
    opened = await table.act(amy, hosting.open_lobby_for_link, MatchOptions(rounds=2), "Amy")
    table.match_id, table.secrets = opened.match.id, ["crane", "crane"]
    with pytest.raises(Refusal, match="not open to you here"):
        await table.act(guests.new_guest(), players.join, table.match_id)
    await join_as_guest(table, "Ben")
    await table.act(amy, hosting.start, table.match_id)
    for _ in range(4):
        podium = await table.reach_deadline()
    assert len({each.answers[0].spelling for each in podium.all_rounds}) == 2
    assert podium == await table.services.read(views.watch_by_invitation, opened.match.invitation)

    with pytest.raises(Refusal, match="Wait for the match's starter"):
        await table.act(amy, hosting.rematch, table.match_id, page_is_on=True)
    await table.act(amy, hosting.rematch, table.match_id, page_is_on=True, guests_may_start=True)


async def test_a_match_holds_fifty_and_reading_it_costs_no_more_queries_than_for_two(table):
    def count_queries(tx, match_id):
        class Counting:
            calls = 0

            def execute(self, *query):
                self.calls += 1
                return tx.db.execute(*query)

        views.state(replace(tx, db=(db := Counting())), match_id)
        return db.calls

    small = await table.first_round(ANN, BOB)
    large = await table.first_round(*crowd(50))
    with pytest.raises(TooMany, match="50 players"):
        await table.act(CAT, players.join, table.match_id)
    counts = [await table.services.read(count_queries, each.match.id) for each in (small, large)]
    assert counts[0] == counts[1] and all(each.grid for each in large.standings)


async def test_open_matches_are_limited_for_a_starter_and_a_server(table):
    for _ in range(limits.MAX_OPEN_A_STARTER):
        await table.lobby(ANN)
    with pytest.raises(TooMany, match="You have 3 matches open"):
        await table.lobby(ANN)
    for person in crowd(limits.MAX_OPEN_A_SERVER - limits.MAX_OPEN_A_STARTER):
        await table.lobby(person)
    with pytest.raises(TooMany, match="This server has 25"):
        await table.lobby(BOB)


async def test_matches_are_limited_by_the_hour_and_outside_servers(table, monkeypatch):
    for _ in range(limits.MAX_AN_HOUR):
        await table.act(ANN, hosting.end, (await table.lobby(ANN)).match.id)
    with pytest.raises(TooMany, match="20 matches an hour"):
        await table.lobby(ANN)
    monkeypatch.setattr(limits, "MAX_OPEN_IN_NO_SERVER", 1)
    await table.act(BOB, hosting.open_lobby_for_link, MatchOptions())
    with pytest.raises(TooMany, match="Too many matches"):
        await table.act(CAT, hosting.open_lobby_for_link, MatchOptions())


async def test_a_players_matches_are_exported_and_deleted(table, monkeypatch):
    monkeypatch.setattr(players, "ERASED_A_BATCH", 1)
    await table.first_round(ANN, BOB, rounds=1)
    await table.guess(ANN, "crane", after=7)
    await table.reach_deadline()
    await table.first_round(ANN, BOB, CAT)
    await table.guess(BOB, "abide")
    await table.guess(CAT, "abide")
    newer, older = json.loads(await export_json(table.services, table.actor(ANN)))["matches"]
    assert (newer["phase"], newer["starter"]) == ("round", True)
    assert (older["player"]["points"], older["player"]["won"]) == (12, True)

    assert await table.act(ANN, privacy.delete, ANN.id)
    await table.services.write_in_batches(privacy.delete_batch, ANN.id)
    state = await table.state()
    assert (state.match.phase, names(state)) == (Phase.BREAK, ["Bob", "Cat"])
    assert state.match.starter is None
    assert json.loads(await export_json(table.services, table.actor(ANN)))["matches"] == []


async def test_a_closed_lobby_is_deleted_after_a_day(table):
    await table.lobby(ANN)
    await table.reach_deadline()
    table.now += limits.CLOSED_LOBBIES_KEPT
    await table.services.write(upkeep.sweep)
    with pytest.raises(Refusal, match="no longer stored"):
        await table.state()
