"""A use case that runs with no interaction, as a page's would, still reaches Discord's views."""

import pytest

from bot.game.errors import Refusal
from bot.model.events import GameChanged
from bot.services.challenges import respond
from bot.services.daily import dailies
from bot.services.play import guessing, start
from bot.services.play.game_options import GameOptions


def id_in(seen, label):
    return int(seen.button_id(label).split(":")[2])


async def test_a_shared_game_that_is_won_elsewhere_shows_the_win(world, ann, bob):
    board = await ann.play("rain", "area")

    await world.run_use_case(bob, guessing.guess, id_in(board, "Hint"), "rain")

    [shown] = world.public()
    assert "Bob got it in 2!" in shown


async def test_a_game_channel_shows_the_win_and_starts_its_next_round(world, admin, bob):
    world.draw("crane", "moist")
    await admin.slash("server channel", game=True, length=5)

    await world.run_use_case(bob, guessing.guess, id_in(world.public()[-1], "Hint"), "crane")
    await world.wait(seconds=10)

    won, waiting = world.public()
    assert "Bob got it in 1!" in won
    assert "10 guesses left" in waiting


async def test_a_daily_that_is_finished_with_no_channel_reaches_the_card(world, admin, ann, bob):
    news = world.new_channel()
    await admin.slash("server settings", recap_channel=news)
    world.draw("crane")
    await ann.daily("crane")

    board = await world.run_use_case(bob, dailies.begin, in_channel=False)
    await world.run_use_case(bob, guessing.guess, board.id, "crane", in_channel=False)
    await world.wait(seconds=5)

    [card] = world.public(news)
    assert "Finished so far: **2**" in card
    assert "Bob" in card


async def test_the_card_of_a_race_follows(world, ann, bob):
    world.draw("rain")
    card = await ann.slash("race")

    board = await world.run_use_case(bob, respond.accept, id_in(card, "Join"), in_channel=False)
    assert "1 player guessing now" in card
    await world.run_use_case(bob, guessing.guess, board.id, "rain", in_channel=False)
    assert "Bob" in card


async def test_a_quiet_channel_is_not_shown_a_game_that_was_left_open_there(world, admin, ann, bob):
    board = await ann.play("rain")
    await admin.slash("server settings", quiet_elsewhere=True)

    await world.run_use_case(bob, guessing.guess, id_in(board, "Hint"), "area")

    assert [each.id for each in world.public()] == [board.id]


async def test_an_archived_thread_is_shown_the_move_in_its_servers_language(
    world, admin, ann, monkeypatch
):
    await admin.slash("server settings", language="es")
    ann = ann.at(await world.new_thread())
    await ann.play("rain", language="en")
    # Discord leaves an archived thread out of the bot's cache.
    monkeypatch.setattr(world.bot, "get_channel", lambda _: None)

    await world.run_use_case(ann, guessing.guess_here, "area")

    [shown] = world.public(ann.channel)
    assert "`AREA`" in shown and "Adivinar" in shown.buttons


async def test_a_shared_game_needs_a_channel(world, ann):
    with pytest.raises(Refusal, match="only in a channel"):
        await world.run_use_case(ann, start.start_chosen, GameOptions(), in_channel=False)


async def test_only_what_was_committed_is_announced(world, ann):
    game_id, heard = id_in(await ann.play("rain"), "Hint"), []
    world.bot.services.events.subscribe(GameChanged, heard.append)

    def guess_and_refuse(tx, actor):
        guessing.guess(tx, actor, game_id, "area")
        raise Refusal("No.")

    with pytest.raises(Refusal):
        await world.run_use_case(ann, guess_and_refuse)
    assert heard == []
    await ann.guess("rain")
    assert heard == [GameChanged(game_id)]


@pytest.mark.logs_errors
async def test_a_faulty_subscriber_does_not_fail_the_move(world, ann):
    await ann.play("rain")
    world.bot.services.events.subscribe(GameChanged, lambda _: 1 / 0)

    assert "Ann got it in 1!" in await ann.guess("rain")
