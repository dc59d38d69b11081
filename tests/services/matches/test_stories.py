"""Players take random actions in a series of matches, and the rules must hold after each."""

import random
from contextlib import suppress

import pytest

from bot.game.errors import Refusal
from bot.model.events import MatchChanged, MatchGuessed
from bot.model.matches import Phase
from bot.services.accounts import bans, privacy
from bot.services.matches import deadlines, hosting, players, views
from bot.services.play import giving_up, guessing
from bot.storage.queries import games, results
from tests.services.matches.table import ANN, BOB, CAT, DAN, MISSES
from tests.storage.audit import broken_rules

PEOPLE = (ANN, BOB, CAT, DAN)
STEPS = 150


async def take_a_step(table, chance):
    person, match = chance.choice(PEOPLE), (await table.state()).match
    moderator = table.actor(person, moderator=True)

    async def guess_the_secret():
        board = await table.board(person)
        game = await table.services.read(lambda tx: games.load(tx.db, board.id))
        await table.act(person, guessing.guess, board.id, game.play.secret)

    async def give_up():
        await table.act(person, giving_up.give_up, (await table.board(person)).id)

    async def wait():
        table.now += chance.choice([1, 5, 15, 60])
        if chance.random() < 0.2:
            await table.services.write(deadlines.give_back_outage)
        await table.services.write(deadlines.advance, match.id)

    async def ban_briefly():
        await table.act(ANN, bans.ban, person.id)
        await table.act(ANN, bans.unban, person.id)

    if match.is_over:
        await table.lobby(*chance.sample(PEOPLE, 3), rounds=2, minutes=1)
        return
    steps = {
        guess_the_secret: 12,
        wait: 10,
        give_up: 2,
        ban_briefly: 0.5,
        lambda: table.act(person, guessing.guess_here, chance.choice(MISSES)): 8,
        lambda: table.act(person, players.join, match.id): 4,
        lambda: table.act(person, players.leave, match.id): 2,
        lambda: table.act(moderator, hosting.start, match.id): 8,
        lambda: table.act(moderator, hosting.end, match.id): 0.5,
        lambda: table.act(moderator, players.remove, match.id, chance.choice(PEOPLE).id): 1,
        lambda: table.act(person, privacy.delete, person.id): 1,
    }
    await chance.choices(list(steps), list(steps.values()))[0]()


def stored_points(tx, match_id, player_id):
    sql = """SELECT g.id FROM games g JOIN challenges h ON h.puzzle_id = g.puzzle_id
        WHERE match_id = ? AND player_id = ?"""
    found = tx.db.execute(sql, (match_id, player_id)).fetchall()
    return sum(results.points_in(tx.db, game_id).get(player_id, 0) for (game_id,) in found)


@pytest.mark.sqlite_only
@pytest.mark.parametrize("seed", range(4))
async def test_random_matches_keep_every_rule(table, store, seed):
    chance, seen = random.Random(seed), set()
    heard = []
    for kind in (MatchChanged, MatchGuessed):
        table.services.events.subscribe(kind, heard.append)
    state = await table.lobby(ANN, BOB, CAT, rounds=2, minutes=1)
    for _ in range(STEPS):
        with suppress(Refusal):
            await take_a_step(table, chance)
        earlier, state = state, await table.state()
        if [type(each) for each in heard] == [MatchGuessed]:
            game_ids = {heard[0].game_id}
            assert await table.services.read(views.with_new_rows, earlier, game_ids) == state
        heard.clear()
        seen.add(state.match.phase)
        with store.snapshot() as db:
            assert broken_rules(db) == {}
        for each in state.standings:
            scored = await table.services.read(stored_points, table.match_id, each.player_id)
            assert each.points == scored
        if state.match.phase is Phase.ROUND:
            assert not state.round.answers
            assert not any(each.grid.guesses for each in state.standings if each.grid)
    assert Phase.PODIUM in seen
