"""Nothing gives a round's word, or another player's letters, away before the round is over."""

import json
from dataclasses import astuple

import pytest

from bot.game.errors import Refusal
from bot.game.language import ENGLISH
from bot.services import lobby, upkeep
from bot.services.accounts.export import export_json
from bot.services.challenges import cards, respond, standings
from bot.services.hints import assistance, matching_games
from bot.services.play import giving_up
from tests.services.matches.table import ANN, BOB, CAT, DAN, MISSES, SERVER


@pytest.fixture
async def race_id(table):
    """Ann has found the word, Bob has used every guess, and Cat is still playing."""
    await table.first_round(ANN, BOB, CAT)
    await table.guess(ANN, "trace", "crane")
    await table.guess(BOB, *MISSES)
    return (await table.guess(CAT, "brace")).challenge.id


async def exported_secrets(table, person):
    data = json.loads(await export_json(table.services, table.actor(person)))
    return [game["secret"] for game in data["games"]]


async def test_the_state_has_marks_but_no_letters_until_the_round_is_over(table, race_id):
    def letters_in(state):
        text = str([astuple(each) for each in (state.round, *state.standings)]).lower()
        return {word for word in ("crane", "trace", "brace", *MISSES) if word in text}

    during = await table.state()
    assert during.standing_of(ANN.id).grid.marks == ("BGGYG", "GGGGG")
    assert letters_in(during) == set() and during.all_rounds == ()
    assert letters_in(await table.reach_deadline()) == {"crane", "trace", "brace", *MISSES}


async def test_a_player_who_lost_waits_for_the_word(table, race_id):
    board = await table.board(BOB)
    assert board.secret is None and await exported_secrets(table, BOB) == [None]
    with pytest.raises(Refusal, match="until the round is over"):
        await table.act(BOB, assistance.board_to_review, board.id)
    assert (await table.board(ANN)).secret == "crane"

    await table.reach_deadline()
    assert (await table.act(BOB, assistance.board_to_review, board.id)).secret == "crane"
    assert await exported_secrets(table, BOB) == ["crane"]


async def test_a_passed_deadline_shows_nothing_while_its_time_may_yet_be_given_back(table, race_id):
    table.now += 3 * 24 * 3600
    await table.services.write_in_batches(upkeep.expire_batch)
    assert (await table.board(BOB)).secret is None
    assert (await table.board(CAT)).open


async def test_even_a_player_who_found_the_word_waits_for_the_others_letters(table, race_id):
    own = await table.board(ANN)
    for person in (ANN, BOB, DAN):
        with pytest.raises(Refusal, match="when the round is over"):
            await table.act(person, respond.results, race_id, 0)
    assert not any(
        each.board for each in (await table.act(ANN, standings.of_game, own.id, 0)).shown
    )

    await table.act(CAT, giving_up.give_up, (await table.board(CAT)).id)
    assert all(each.board for each in (await table.act(ANN, standings.of_game, own.id, 0)).shown)


async def test_advice_waits_until_the_round_is_over(table, race_id):
    board = await table.board(CAT)
    for use_case, *arguments in (
        (assistance.mark_assisted, board.id),
        (assistance.reveal_letter, board.id),
        (matching_games.find, board.rows, ENGLISH),
        (matching_games.mark_assisted, [board.id]),
    ):
        with pytest.raises(Refusal, match="waits until the round is over"):
            await table.act(CAT, use_case, *arguments)
    assert (await table.act(CAT, assistance.board_to_hint, board.id)).rows == board.rows

    await table.reach_deadline()
    assert (await table.act(CAT, matching_games.find, board.rows, ENGLISH)).game_ids == []


async def test_a_round_cannot_be_handled_as_a_race_of_its_own(table, race_id):
    with pytest.raises(Refusal, match="Join the match instead"):
        await table.act(DAN, respond.accept, race_id)
    with pytest.raises(Refusal):
        await table.act(table.actor(DAN, moderator=True), respond.close_race, race_id)
    assert (await table.act(DAN, lobby.view)).challenges == []
    assert await table.services.read(cards.out_of_reach, SERVER) == []
    assert await table.services.read(upkeep.stale_cards) == {}
