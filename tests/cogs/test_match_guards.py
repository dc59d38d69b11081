"""A server's rules hold in a match, and the card is fair to everyone who plays in it."""

import pytest

from bot.chat.challenges.standings import MAX_LISTED
from bot.chat.delivery.edit_rates import EDIT_EVERY
from bot.chat.page.links import Page
from bot.services.accounts.web_links import Signer
from bot.services.challenges import guests
from bot.services.matches import players, views
from bot.services.matches.limits import COUNTDOWN_LASTS
from bot.services.play import guessing
from tests.cogs.test_guests import as_guest
from tests.cogs.test_matches import first_round, lobby, next_edit, results_in


async def test_a_banned_player_leaves_the_card_and_cannot_come_back(world, ann, bob, cat, admin):
    card = await first_round(world, ann, bob, cat)
    await admin.slash("server ban", player=cat)
    await next_edit(world)
    assert "Bob" in card and "Cat" not in card
    assert "were removed" in await cat.press(card, "Join")
    assert "banned" in await cat.slash("match")


async def test_a_removed_player_who_guesses_is_told_so_and_not_asked_to_join(world, ann, bob, cat):
    card = await first_round(world, ann, bob, cat)
    await ann.choose(await ann.press(card, "Manage"), "remove-from-match", str(cat.id))
    answer = await cat.guess("crane")
    assert (answer.text, answer.buttons) == ("You were removed from this match.", [])


@pytest.mark.parametrize("command", ["match", "race"])
async def test_a_banned_player_who_guesses_is_not_asked_to_join(ann, cat, admin, command):
    await ann.slash(command)
    await admin.slash("server ban", player=cat)
    answer = await cat.guess("crane")
    assert "You are banned" in answer and answer.buttons == []


async def test_a_blocked_word_is_refused_as_a_guess(world, ann, bob, admin):
    await admin.slash("server block", word="trace")
    card = await first_round(world, ann, bob)
    await ann.guess("trace")
    await bob.guess("react")
    await next_edit(world)
    assert "0/6 **Ann**" in card and "1/6 **Bob**" in card


async def test_a_server_that_turns_quiet_gets_the_result_on_the_card_alone(world, ann, bob, admin):
    card = await first_round(world, ann, bob, rounds=1)
    await admin.slash("server settings", quiet_elsewhere=True)
    await ann.guess("crane")
    await bob.give_up()
    await next_edit(world)
    assert "**Ann** won" in card and not results_in(world)
    assert "keeps public games" in await ann.press(card, "Rematch")


async def test_a_deleted_card_does_not_return_to_a_quiet_channel(world, ann, bob, admin):
    card = await first_round(world, ann, bob)
    await admin.slash("server settings", quiet_elsewhere=True)
    await world.delete_message(card)
    assert "5 guesses left" in await ann.guess("trace")
    await next_edit(world)
    assert not world.public()


async def test_a_guest_meets_members_and_a_long_name_keeps_its_mark(world, ann, bob):
    world.bot.links.page = Page("https://words.example", Signer(b"key"))
    card = await lobby(world, ann, bob, guests=True)
    ((match_id, invitation),) = world.sql("SELECT id, invitation FROM matches")
    guest = guests.new_guest()
    await as_guest(world, guest, players.join_by_invitation, invitation, "Wilhelmina Rosamunde")
    await next_edit(world)
    assert "Ann, Bob, Wilhelmina Rosamu… (guest)" in card

    await ann.press(card, "Start")
    await world.wait(seconds=COUNTDOWN_LASTS + EDIT_EVERY)
    board = await as_guest(world, guest, views.open_board, match_id)
    await as_guest(world, guest, guessing.guess, board.id, "trace")
    await next_edit(world)
    assert "⬛🟩🟩🟨🟩 1/6 **Wilhelmina… (guest)**" in card

    await ann.choose(await ann.press(card, "Manage"), "remove-from-match", str(guest.id))
    await next_edit(world)
    assert "Bob" in card and "guest)" not in card


async def test_the_nearest_player_has_a_line_even_if_they_joined_last(world, ann, bob):
    crowd = [world.player(f"Player {number}") for number in range(MAX_LISTED)]
    card = await first_round(world, ann, *crowd, bob)
    await ann.guess("crane")
    await bob.guess("trace")
    await next_edit(world)
    assert card.text.index("**Ann**") < card.text.index("**Bob**") < card.text.index("**Player 0**")
    assert "and 2 more players" in card


async def test_a_guess_in_the_lobby_is_answered_about_the_match_alone(world, ann, bob):
    world.draw("toast")
    await ann.daily("toast")
    await lobby(world, bob, ann)
    reply = await ann.guess("crane")
    assert "no open board in your match" in reply
    assert "That game is over" not in reply


async def test_pressing_start_chooses_the_match_over_a_game_played_meanwhile(world, ann, bob):
    card = await lobby(world, ann, bob, secrets=("slate", "crane"))
    await ann.daily("moist")
    await ann.press(card, "Start")
    await world.wait(seconds=COUNTDOWN_LASTS + EDIT_EVERY)
    board = await ann.guess("crane")
    assert "Round 1" in board and "You got it in 1" in board


async def test_two_matches_at_once_are_told_apart_by_their_starters(world, ann, bob, cat):
    await first_round(world, ann, bob)
    await first_round(world, cat, bob)
    question = await bob.guess("trace")
    assert "round 1 of Ann's match" in question and "round 1 of Cat's match" in question
