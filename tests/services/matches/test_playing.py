"""A match from its lobby to its podium."""

import pytest

from bot.game.errors import BadOption, GameOver, Refusal
from bot.game.family import FAMILY
from bot.model.events import MatchGuessed
from bot.model.games import Status
from bot.model.matches import Ending, Phase
from bot.services.context import Place
from bot.services.daily import dailies
from bot.services.matches import cards, hosting, players, views
from bot.services.play import giving_up, guessing, lookup
from bot.services.play.game_choice import GameChoice
from bot.services.play.game_options import GameOptions
from bot.services.scores import stats
from tests.services.matches.table import ANN, BOB, CAT, MISSES, SERVER, scores


async def matches_won(table, person):
    return (await table.act(person, stats.player_stats, person.id)).matches_won


async def challenge_points(table):
    sql = "SELECT player_id, points FROM totals WHERE board = 'challenges' AND server_id = ?"
    return await table.services.read(lambda tx: dict(tx.db.execute(sql, (SERVER,)).fetchall()))


async def test_a_match_runs_from_its_lobby_to_its_podium(table):
    lobby = await table.lobby(ANN, BOB, rounds=2, minutes=1)
    assert lobby.match.phase is Phase.LOBBY
    counting = await table.act(ANN, hosting.start, table.match_id)
    assert (counting.match.phase, counting.match.deadline) == (Phase.COUNTDOWN, table.now + 5)
    first = await table.reach_deadline()
    assert (first.match.phase, first.match.deadline) == (Phase.ROUND, table.now + 60)

    await table.guess(BOB, "humor", "crane", after=10)
    assert scores(await table.state()) == [(1, "Bob", 11, 10), (2, "Ann", 0, 60)]
    await table.guess(ANN, "crane", after=20)
    resting = await table.state()
    assert resting.match.phase is Phase.BREAK
    assert [each.spelling for each in resting.round.answers] == ["crane"]
    assert resting.standing_of(BOB.id).grid.guesses == ("humor", "crane")

    await table.reach_deadline()
    await table.guess(BOB, "abide", after=5)
    await table.guess(ANN, "humor", "abide", after=1)
    podium = await table.state()
    assert (podium.match.phase, podium.match.ending) == (Phase.PODIUM, Ending.PLAYED_OUT)
    assert scores(podium) == [(1, "Bob", 23, 15), (2, "Ann", 23, 36)]
    assert [each.answers[0].spelling for each in podium.all_rounds] == ["crane", "abide"]
    assert podium.match.announcement_due
    assert [await matches_won(table, each) for each in (ANN, BOB)] == [0, 1]
    assert await challenge_points(table) == {ANN.id: 23, BOB.id: 23}


async def test_giving_up_takes_the_whole_round_and_nobody_wins_with_no_points(table):
    await table.first_round(ANN, BOB, rounds=1, minutes=1)
    await table.act(ANN, giving_up.give_up, (await table.board(ANN)).id)
    podium = await table.reach_deadline()
    assert scores(podium) == [(1, "Ann", 0, 60), (1, "Bob", 0, 60)]
    assert not any(each.won for each in podium.standings)


async def test_a_guess_counts_until_the_deadline_and_not_at_it(table):
    deadline = (await table.first_round(ANN, BOB)).match.deadline
    table.now = deadline - 0.001
    assert (await table.guess(ANN, "crane")).status is Status.WON
    table.now = deadline
    with pytest.raises(GameOver, match="time ran out"):
        await table.guess(BOB, "crane")
    with pytest.raises(GameOver, match="time ran out"):
        await table.act(BOB, guessing.guess_here, "crane")
    assert (await table.reach_deadline()).standing_of(BOB.id).grid.status is Status.VOID


async def test_a_late_player_joins_at_the_next_round_but_not_in_the_last(table):
    await table.first_round(ANN, BOB, rounds=2)
    joined = await table.act(CAT, players.join, table.match_id)
    assert joined.standing_of(CAT.id).grid is None
    with pytest.raises(Refusal, match="when the next round begins"):
        await table.board(CAT)
    await table.guess(ANN, "crane")
    await table.guess(BOB, "crane")
    await table.reach_deadline()
    assert (await table.guess(CAT, "abide")).status is Status.WON
    with pytest.raises(Refusal, match="too late to join"):
        await table.act(CAT._replace(id=999), players.join, table.match_id)


async def test_a_player_who_drops_out_finds_their_board_and_points_again(table):
    await table.first_round(ANN, BOB, CAT)
    await table.guess(ANN, "humor")
    table.now += 100
    assert [row.guess for row in (await table.board(ANN)).rows] == ["humor"]
    await table.guess(ANN, "crane")
    await table.act(ANN, players.leave, table.match_id)
    await table.reach_deadline()
    second = await table.reach_deadline()
    assert second.standing_of(ANN.id).has_left and second.standing_of(ANN.id).grid is None
    await table.act(ANN, players.join, table.match_id)
    await table.reach_deadline()
    await table.reach_deadline()
    await table.guess(ANN, "speed")
    assert (await table.state()).standing_of(ANN.id).points == 23


async def test_the_round_does_not_wait_for_a_player_who_has_left(table):
    await table.first_round(ANN, BOB)
    await table.guess(ANN, "crane")
    assert (await table.act(BOB, players.leave, table.match_id)).match.phase is Phase.BREAK
    assert (await table.reach_deadline()).match.ending is Ending.TOO_FEW


async def test_a_lobby_that_nobody_starts_closes(table):
    await table.lobby(ANN)
    with pytest.raises(Refusal, match="at least 2 players"):
        await table.act(ANN, hosting.start, table.match_id)
    closed = (await table.reach_deadline()).match
    assert (closed.phase, closed.ending) == (Phase.CLOSED, Ending.UNSTARTED)
    with pytest.raises(Refusal, match="is over"):
        await table.act(BOB, players.join, table.match_id)


@pytest.mark.parametrize("size", [{"rounds": 0}, {"rounds": 11}, {"minutes": 0}, {"minutes": 11}])
async def test_sizes_out_of_range_are_refused(table, size):
    with pytest.raises(BadOption, match="1 to 10"):
        await table.lobby(ANN, **size)


@pytest.mark.parametrize("variant", FAMILY)
async def test_every_variant_can_be_played(table, variant):
    table.secrets.clear()
    await table.first_round(ANN, BOB, game=GameOptions(variant), rounds=1)
    board = await table.board(ANN)
    rules = board.rules
    codes = rules.secrets(table.services.lexicon_for(rules.language))
    code = min(each for each in codes if each.startswith(board.given))
    board = await table.guess(ANN, code)
    podium = await table.reach_deadline()
    assert podium.standing_of(ANN.id).grid.marks == (board.rows[0].marks,)
    assert len(podium.round.answers) == (0 if variant == "dodger" else rules.boards)


async def test_each_guess_is_announced_and_puts_the_card_behind(table):
    await table.services.write(cards.mark_shown, await table.first_round(ANN, BOB), 55)
    assert not (await table.state()).card_is_behind
    heard = []
    table.services.events.subscribe(MatchGuessed, heard.append)
    await table.guess(ANN, MISSES[0])
    assert [each.match_id for each in heard] == [table.match_id]
    assert (await table.state()).card_is_behind
    assert await table.services.read(cards.stale) == {table.match_id: SERVER}


async def test_a_word_follows_the_match_from_round_to_round_and_never_falls_into_the_daily(table):
    daily = await table.act(ANN, dailies.begin)
    table.secrets[:] = ["crane", "abide"]
    await table.first_round(ANN, BOB, minutes=10)
    assert (await table.act(ANN, guessing.guess_here, "humor")).challenge.match.number == 1
    await table.reach_deadline()
    assert isinstance(await table.act(ANN, guessing.guess_here, "salty"), GameChoice)
    await table.reach_deadline()
    assert (await table.act(ANN, guessing.guess_here, "cynic")).challenge.match.number == 2
    assert (await table.act(ANN, dailies.begin)).rows == daily.rows == ()


async def test_a_player_who_turned_to_another_game_in_the_lobby_is_asked(table):
    await table.lobby(ANN, BOB)
    await table.act(BOB, dailies.begin)
    await table.act(ANN, hosting.start, table.match_id)
    await table.reach_deadline()
    assert len((await table.act(BOB, guessing.guess_here, "humor")).boards) == 2


async def test_a_word_goes_to_no_other_game_unasked_while_a_round_runs(table):
    await table.first_round(ANN, BOB)
    daily = await table.act(ANN, dailies.begin)
    assert len((await table.act(ANN, guessing.guess_here, MISSES[0])).boards) == 2
    await table.act(ANN, lookup.pick_game, daily.id)
    assert (await table.act(ANN, guessing.guess_here, MISSES[0])).id == daily.id


async def test_the_first_to_ask_opens_the_rematch_and_the_others_join_it(table):
    await table.first_round(ANN, BOB, rounds=1, minutes=2, game=GameOptions(hard=True))
    with pytest.raises(Refusal, match="not over yet"):
        await table.act(BOB, hosting.rematch, table.match_id, page_is_on=False)
    await table.reach_deadline()
    for person in (BOB, ANN, BOB):
        again = await table.act(person, hosting.rematch, table.match_id, page_is_on=False)
    assert [each.name for each in again.standings] == ["Bob", "Ann"]
    match = again.match
    assert (match.starter, match.rounds, match.round_seconds) == ("Bob", 1, 120)
    assert match.rules.hard and (await table.state()).rematch.id == match.id


async def test_a_match_is_found_only_from_its_channel_or_by_its_players(table):
    await table.lobby(ANN, BOB)
    elsewhere = Place(99, SERVER)
    for use_case in (views.watch, players.join):
        with pytest.raises(Refusal, match="not open to you here"):
            await table.act(table.actor(CAT, elsewhere), use_case, table.match_id)
    assert await table.act(table.actor(CAT, elsewhere), views.open_to) == []
    for actor in (table.actor(BOB, elsewhere), table.actor(CAT)):
        assert [each.id for each in await table.act(actor, views.open_to)] == [table.match_id]
