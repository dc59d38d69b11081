"""Live matches, played in chat."""

import re

import pytest

from bot.chat.delivery.edit_rates import EDIT_EVERY
from bot.chat.page.links import Page
from bot.services.accounts.web_links import Signer
from bot.services.matches import hosting
from bot.services.matches.hosting import MatchOptions
from bot.services.matches.limits import BREAK_LASTS, COUNTDOWN_LASTS
from tests.cogs.test_server_check import deny

SECRETS = ("crane", "abide", "speed")


async def lobby(world, starter, *others, secrets=SECRETS, **options):
    world.draw(*secrets)
    card = await starter.slash("match", **options)
    for player in others:
        await player.press(card, "Join")
    await next_edit(world)
    return card


async def first_round(world, starter, *others, **options):
    card = await lobby(world, starter, *others, **options)
    await starter.press(card, "Start")
    await world.wait(seconds=COUNTDOWN_LASTS + EDIT_EVERY)
    return card


async def next_edit(world):
    await world.wait(seconds=EDIT_EVERY + 0.1)


async def pass_time(world, seconds):
    """Live through every second, so that the bot does not take the gap for an outage."""
    for _ in range(seconds // 30):
        await world.wait(seconds=30)


def boards_of(player):
    return [each for each in player.sees() if "Guess" in each.buttons]


def results_in(world):
    return [each for each in world.public() if "The match is over" in each]


async def test_a_whole_match_with_the_page_off(world, ann, bob):
    card = await lobby(world, ann, bob, rounds=2)
    assert not card.private and "**2 players**\nAnn, Bob" in card
    assert "5 letters · 6 guesses" in card and "2 rounds · 3 minutes a round" in card
    assert card.buttons == ["Join", "Start", "My board", "Leave", "Manage"]
    assert "next round begins" in await bob.press(card, "My board")
    await ann.press(card, "Start")
    assert "Round 1 begins <t:" in card and not boards_of(bob)

    await world.wait(seconds=COUNTDOWN_LASTS + EDIT_EVERY)
    (board,) = boards_of(bob)
    assert board.private and "Round 1 of 2" in board
    ((deadline,),) = world.sql("SELECT deadline FROM matches")
    assert all(f"ends <t:{deadline:.0f}:R>" in each for each in (card, board))
    await bob.fill(board, "Guess", "trace")
    assert "CRANE" in await ann.guess("crane")
    await next_edit(world)
    assert "` 1` 🟩🟩🟩🟩🟩 1/6 **Ann** · 12 pts" in card
    assert "⬛🟩🟩🟨🟩 1/6 **Bob**" in card
    assert not card.reveals("crane") and not card.reveals("trace")
    assert not (await bob.press(board, "Standings")).reveals("crane")

    await bob.guess("crane")
    await next_edit(world)
    for shown in (card, bob.sees()[-1]):
        assert "[CRANE]" in shown and "Meaning:" in shown and "Round 2 begins" in shown
        assert "` 2` **Bob** · 11 points (+11)" in shown
    assert "You are in place **2** of 2" in bob.sees()[-1] and bob.sees()[-1].private
    assert "Each round brings a new one" in await bob.guess("abide")

    await world.wait(seconds=BREAK_LASTS)
    assert "Round 2 of 2" in bob.sees()[-1] and "Join" not in card.buttons
    await bob.guess("abide")
    await ann.guess("crane", "trace", "abide")
    await next_edit(world)
    (result,) = results_in(world)
    for shown in (card, result):
        assert "**Bob** won with 23 points" in shown and "[ABIDE]" in shown
    assert card.buttons == ["Rematch", "My board"]
    assert "Matches won **1**" in await bob.slash("stats")
    assert "Matches won" not in await ann.slash("stats")

    again = await bob.press(result, "Rematch")
    assert not again.private and "**Bob** opened a match" in again and "2 rounds" in again
    assert (await ann.press(card, "Rematch")).private
    assert (await bob.press(card, "Rematch")).private
    await next_edit(world)
    assert "Bob, Ann" in again and world.public()[-1].id == again.id


async def test_a_player_who_is_out_waits_for_the_word_and_time_ends_the_round(world, ann, bob):
    card = await first_round(world, ann, bob, rounds=1, minutes=1)
    hint = await ann.slash("hint")
    assert "waits until the round is over" in hint and not hint.buttons
    out = await ann.give_up()
    assert "hidden until the round is over" in out and not out.reveals("crane")
    assert "Play again" not in out.buttons
    await next_edit(world)
    assert "X/6 **Ann**" in card
    await pass_time(world, 60)
    assert "Nobody won" in card and "[CRANE]" in card
    mine = await bob.press(card, "My board")
    assert "ended before you finished" in mine and "[CRANE]" in mine


async def test_a_late_player_gets_the_next_round(world, ann, bob, cat):
    card = await first_round(world, ann, bob)
    offer = await cat.guess("crane")
    assert "from round 2 on" in await cat.press(offer, "Join")
    await next_edit(world)
    assert "**Cat** · plays next round" in card and not boards_of(cat)
    assert "Guess" in (await bob.press(card, "Join")).buttons
    for player in (ann, bob):
        await player.guess("crane")
    await world.wait(seconds=BREAK_LASTS + 1)
    assert "Round 2 of 3" in boards_of(cat)[0]


async def test_leaving_in_a_round_asks_first(world, ann, bob, cat):
    dan = world.player("Dan")
    card = await lobby(world, ann, bob, cat, dan)
    assert "have left" in await dan.press(card, "Leave")
    await ann.press(card, "Start")
    await world.wait(seconds=COUNTDOWN_LASTS + EDIT_EVERY)
    question = await cat.press(card, "Leave")
    await next_edit(world)
    assert "0/6 **Cat**" in card and "Dan" not in card and not boards_of(dan)
    await cat.press(question, "Leave the match")
    assert "**Cat** · has left" in card
    for player in (ann, bob):
        await player.guess("crane")
    assert cat.sees()[-1].id == question.id


async def test_only_the_starter_or_a_moderator_removes_a_player_or_ends_it(world, ann, bob, cat):
    card = await lobby(world, ann, bob, cat)
    for label in ("Start", "Manage"):
        assert "someone with Manage Messages" in await bob.press(card, label)
    await ann.choose(await ann.press(card, "Manage"), "remove-from-match", str(cat.id))
    await next_edit(world)
    assert "Cat" not in card and "were removed" in await cat.press(card, "Join")
    moderator = world.player("Mod", manage_messages=True)
    await moderator.press(card, "Start")
    await world.wait(seconds=COUNTDOWN_LASTS + EDIT_EVERY)
    await ann.guess("crane")
    await moderator.press(await moderator.press(card, "Manage"), "End the match")
    await next_edit(world)
    assert "has no winner" in card and "has no winner" in results_in(world)[0]


async def test_a_lobby_that_nobody_starts_closes_quietly(world, ann):
    card = await lobby(world, ann)
    assert "at least 2 players" in await ann.press(card, "Start")
    await world.wait(minutes=16)
    await world.wait(seconds=5)
    assert "Nobody started this match" in card and len(world.public()) == 1


async def test_after_a_restart_my_board_brings_the_board_and_a_deleted_card_returns(
    world, ann, bob
):
    card = await lobby(world, ann, bob)
    await ann.press(card, "Start")
    await world.restart()
    await world.wait(seconds=COUNTDOWN_LASTS + EDIT_EVERY)
    assert not boards_of(bob)
    board = await bob.press(card, "My board")
    await world.delete_message(card)
    await bob.fill(board, "Guess", "trace")
    await next_edit(world)
    assert "1/6 **Bob**" in world.public()[-1]


async def test_a_burst_of_guesses_costs_two_edits(world, ann, bob):
    card = await first_round(world, ann, bob)
    await next_edit(world)
    path = f".*/messages/{card.id}"
    before = len(world.calls("PATCH", path))
    for player in (ann, bob):
        await player.guess("humor", "salty", "cynic", "dread")
    await world.wait(seconds=10)
    assert len(world.calls("PATCH", path)) - before == 2
    assert card.text.count("4/6") == 2


async def test_discords_failures_delay_the_result_but_never_double_it(world, ann, bob):
    card = await first_round(world, ann, bob, rounds=1)
    await ann.guess("crane")
    world.refuse("POST", f"/channels/{world.channel.id}/messages", times=6)
    await bob.give_up()
    await pass_time(world, 120)
    assert len(results_in(world)) == 1 and "**Ann** won" in card


async def test_a_lobby_that_another_front_end_opens_gets_one_card(world, ann, bob):
    await world.run_use_case(ann, hosting.open_lobby, MatchOptions())
    (card,) = world.public()
    await bob.press(card, "Join")
    await pass_time(world, 60)
    assert "Ann, Bob" in card and len(world.public()) == 1


async def test_a_lists_clue_is_on_the_card_and_the_board(world, ann, bob):
    await world.player("Admin", manage_guild=True).add_list("Week 1", "ice cream,A *cold* treat")
    card = await first_round(world, ann, bob, list="Week 1", secrets=(), rounds=1)
    for shown in (card, boards_of(bob)[0]):
        assert r"Clue: A \*cold\* treat" in shown and not shown.reveals("cream")


async def test_guests_need_the_page_and_then_the_card_invites_them(world, ann, bob):
    assert "no page for guests" in await ann.slash("match", guests=True)
    world.bot.links.page = Page("https://words.example", Signer(b"key"))
    assert "Invite" not in (await bob.at(world.new_channel()).slash("match")).buttons
    card = await first_round(world, ann, bob, guests=True)
    ((invitation,),) = world.sql("SELECT invitation FROM matches WHERE invitation IS NOT NULL")
    assert "Invite" in card.buttons and card.reveals(f"https://words.example/match#{invitation}")
    assert "Open board" in boards_of(bob)[0].buttons and not card.reveals("#link=")


async def test_each_board_is_in_its_players_language(world, ann, bob):
    card = await lobby(world, ann)
    with world.locale("de"):
        await bob.press(card, "Join")
    await ann.press(card, "Start")
    await world.wait(seconds=COUNTDOWN_LASTS + EDIT_EVERY)
    assert "Aufgeben" in bob.sees()[-1].buttons and "Give up" in ann.sees()[-1].buttons


@pytest.mark.parametrize(
    ("options", "secrets", "guess", "line"),
    [
        ({"rules": "jotto"}, ["crane"], "trace", "**4 shared** 1/20 **Ann**"),
        ({"rules": "bulls"}, ["rain"], "rank", "`2+1` 1/10 **Ann**"),
        ({"rules": "double"}, ["crane", "moist"], "trace", "`⬛🟩🟩🟨🟩 🟨⬛⬛⬛⬛` 1/7 **Ann**"),
        ({"length": 11}, ["development"], "information", "🟩0 🟨4 1/6 **Ann**"),
    ],
)
async def test_marks_of_other_rules_fit_one_line(world, ann, bob, options, secrets, guess, line):
    card = await first_round(world, ann, bob, secrets=secrets, **options)
    await ann.guess(guess)
    await next_edit(world)
    assert line in card and not card.reveals(guess)


async def test_a_races_card_shows_marks_with_the_nearest_player_first(world, ann, bob, cat):
    world.draw("rain")
    card = await ann.slash("race")
    for player in (ann, bob, cat):
        await player.press(card, "Join")
    path = f".*/messages/{card.id}"
    before = len(world.calls("PATCH", path))
    await ann.guess("bolt", "snow", "mist")
    await bob.guess("rail")
    await world.wait(seconds=10)
    assert re.findall(r"^(\S+ \d/10) \*\*(\w+)", card.text, re.M) == [
        ("🟩🟩🟩⬛ 1/10", "Bob"),
        ("⬛🟨⬛⬛ 3/10", "Ann"),
        ("🔳🔳🔳🔳 0/10", "Cat"),
    ]
    assert not card.reveals("rail") and len(world.calls("PATCH", path)) - before == 2
    await world.player("Admin", manage_guild=True).slash("server ban", player=bob)
    await cat.guess("bolt")
    assert "Bob" not in card


async def test_joining_in_a_break_says_when_the_next_round_begins(world, ann, bob, cat):
    card = await first_round(world, ann, bob, rounds=2)
    await ann.guess("crane")
    await bob.guess("crane")
    assert "You are in the match.\nRound 2 begins" in await cat.press(card, "Join")


async def test_a_board_that_cannot_be_sent_to_one_player_holds_up_no_other(world, ann, bob):
    card = await lobby(world, ann, bob)
    await ann.press(card, "Start")
    world.refuse("POST", "/webhooks/*", 404, 10015)
    await world.wait(seconds=COUNTDOWN_LASTS + EDIT_EVERY)
    (missed,) = [each for each in (ann, bob) if not boards_of(each)]
    assert "Guess" in (await missed.press(card, "My board")).buttons


async def test_a_card_gets_refresh_where_the_bot_may_no_longer_post(world, ann, bob, cat):
    card = await lobby(world, ann, bob)
    await deny(world, world.channel, "view_channel")
    await cat.press(card, "Join")
    assert "Ann, Bob, Cat" in card and "Refresh" in card.buttons
    await bob.press(card, "Refresh")
    await deny(world, world.channel)
    await ann.press(card, "Start")
    await world.wait(seconds=COUNTDOWN_LASTS + EDIT_EVERY)
    assert "0/6 **Cat**" in card and "Refresh" not in card.buttons


async def test_a_round_on_several_boards_reveals_every_word(world, ann, bob):
    secrets = ("crane", "moist", "bread", "lunch")
    card = await first_round(world, ann, bob, secrets=secrets, rules="quad", rounds=2)
    await ann.give_up()
    await bob.give_up()
    await next_edit(world)
    assert all(card.reveals(each) for each in secrets)


async def test_players_with_the_same_points_and_time_share_the_win(world, ann, bob):
    card = await first_round(world, ann, bob, rounds=1)
    await ann.guess("crane")
    await bob.guess("crane")
    await next_edit(world)
    assert "2 players share the win! Each has" in card


async def test_a_word_sent_after_the_match_was_ended_says_so(world, ann, bob):
    await bob.slash("daily")
    card = await first_round(world, ann, bob)
    await bob.guess("moist")
    await ann.press(await ann.press(card, "Manage"), "End the match")
    assert "round of the match is over" in await bob.guess("trace")
