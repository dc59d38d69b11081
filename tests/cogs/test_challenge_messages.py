"""What the setter and the channel are told as a challenge or race goes on."""

import re

import pytest

from bot.model.events import ChallengeChanged
from bot.services.play import guessing
from tests.cogs.test_challenges import code_in


async def prompt_in_both_places(setter):
    in_channel = await setter.slash("challenge")
    return in_channel, setter.dm.sees()[-1]


async def race(world, starter):
    world.draw("rain")
    return await starter.slash("race")


async def test_the_dm_stops_asking_once_the_form_has_set_the_word(world, ann):
    in_channel, in_dm = await prompt_in_both_places(ann)
    await world.restart()
    await ann.fill(in_channel, "Type the word", "rain")
    assert "The secret word for your open challenge is `RAIN`" in in_dm
    assert in_dm.buttons == ["Withdraw", "Results"]


async def test_a_prompt_that_was_answered_in_the_dm_is_done(ann):
    _, in_dm = await prompt_in_both_places(ann)
    await ann.dm.say("rain")
    assert "This prompt is done" in in_dm
    assert in_dm.buttons == []


async def test_a_prompt_that_was_answered_by_its_own_form_shows_the_word(ann):
    _, in_dm = await prompt_in_both_places(ann)
    await ann.dm.fill(in_dm, "Type the word", "rain")
    assert "`RAIN`" in in_dm


async def test_a_cancelled_prompt_says_so(ann):
    in_channel, in_dm = await prompt_in_both_places(ann)
    await ann.press(in_channel, "Cancel")
    assert "cancelled" in in_dm
    assert in_dm.buttons == []


async def test_a_prompt_is_replaced_only_by_a_challenge_that_starts(ann):
    _, in_dm = await prompt_in_both_places(ann)
    assert "yourself" in await ann.slash("challenge", opponent=ann)
    assert "Send me the secret" in in_dm
    await ann.dm.slash("challenge")
    assert "started a newer challenge" in in_dm
    assert in_dm.buttons == []


async def test_a_prompt_that_cannot_be_edited_stops_nothing(world, ann):
    in_channel, _ = await prompt_in_both_places(ann)
    world.refuse("PATCH", "/channels/*/messages/*", 404, 10008)
    assert "`RAIN`" in await ann.fill(in_channel, "Type the word", "rain")
    assert "Accept" in world.public()[-1].buttons


async def test_the_setter_of_a_code_sees_every_player_and_hears_of_three(world, ann):
    await ann.dm.slash("challenge")
    confirmation = await ann.dm.say("rain")
    for number in range(5):
        player = world.player(f"Player {number}")
        await player.slash("accept", code=code_in(confirmation))
        assert "1 player guessing now" in confirmation
        await player.guess("rain")
        assert f"**Player {number}** · 1/10" in confirmation
    assert confirmation.buttons == ["Results"]

    await world.wait(days=7)
    assert "has closed" in confirmation
    heard = [each for each in ann.dm.sees() if "has finished your challenge" in each]
    assert [re.search(r"Player (\d)", each.text)[1] for each in heard] == ["0", "1", "2"]
    assert ["later players" in each for each in heard] == [False, False, True]


async def test_the_setters_message_catches_up_after_an_outage(world, ann, bob):
    await ann.dm.slash("challenge")
    confirmation = await ann.dm.say("rain")
    world.refuse("PATCH", "/channels/*/messages/*")
    await bob.slash("accept", code=code_in(confirmation))
    await world.wait(minutes=1)
    assert "1 player guessing now" in confirmation


async def test_the_end_of_a_race_names_its_winner_once(world, ann, bob):
    card = await race(world, ann)
    for player, words in ((ann, ["area", "rain"]), (bob, ["rain"])):
        await player.press(card, "Join")
        await player.guess(*words)
    await ann.press(card, "Close")
    await world.wait(minutes=5)
    _, announcement = world.public()
    assert "**Bob** won: 1/10" in announcement


async def test_giving_up_wins_no_race(world, ann, bob):
    card = await race(world, ann)
    await bob.press(card, "Join")
    await bob.give_up()
    await world.wait(hours=24)
    assert "Nobody found the word" in world.public()[-1]


async def test_a_race_that_nobody_finished_ends_quietly(world, ann):
    await race(world, ann)
    await world.wait(hours=24)
    assert len(world.public()) == 1


async def test_giving_up_an_open_challenge_earns_no_rank(ann, bob):
    card = await ann.challenge("rain")
    await bob.press(card, "Accept")
    await bob.give_up()
    assert "` \N{EN DASH}` **Bob** · X/10" in card


async def test_an_edit_in_an_archived_thread_waits_for_the_next_change(world, ann, bob):
    card = await race(world, ann)
    world.refuse("PATCH", "/channels/*/messages/*", 400, 50083)
    await bob.press(card, "Join")
    await world.wait(minutes=1)
    assert "guessing now" not in card
    await bob.guess("rain")
    assert "**Bob** · 1/10" in card


async def test_races_and_challenges_follow_the_servers_default_game(world, ann, bob, admin):
    await admin.slash("server settings", length=5, guesses=6)
    assert "5 letters · 6 guesses" in await ann.slash("race")
    assert "4 letters · 6 guesses" in await ann.slash("race", length=4)
    assert "· 6 guesses" not in await ann.slash("race", rules="jotto")
    assert "4 letters · 6 guesses" in await ann.challenge("rain")
    assert "8 guesses" in await ann.challenge("rain", guesses=8)
    await ann.menu("Challenge", bob)
    await ann.dm.say("snow")
    assert "6 guesses" in world.public()[-1]


async def test_results_spread_a_long_game_over_pages_and_lose_no_row(world, ann, bob):
    misses = sorted(word for word in world.lexicon.secrets(5) if word != "plant")[:15]
    card = await ann.challenge("plant", rules="jotto")
    await bob.press(card, "Accept")
    await bob.guess(*misses, "plant")
    first = await ann.press(card, "Results")
    shown = re.findall(r"`([A-Z]{5})`", first.text)
    assert len(shown) == 14
    second = await ann.press(first, "Next")
    assert "**Bob** · 16/20 · continued" in second
    shown += re.findall(r"`([A-Z]{5})`", second.text)
    assert shown == [word.upper() for word in (*misses, "plant")]


async def test_a_deleted_card_comes_back_once_at_its_next_change(world, ann, bob):
    card = await race(world, ann)
    await bob.press(card, "Join")
    await world.delete_message(card)
    await bob.guess("rain")
    await world.wait(minutes=1)
    (again,) = world.public()
    assert "**Bob** · 1/10" in again


async def test_a_card_that_is_up_to_date_is_not_edited(world, ann):
    await race(world, ann)
    await world.wait(minutes=1)
    edits = world.calls("PATCH", "/channels/.*")
    ((race_id,),) = world.sql("SELECT id FROM challenges")
    await world.run_use_case(ann, lambda tx, _: tx.record(ChallengeChanged(race_id)))
    await world.wait(minutes=1)
    assert world.calls("PATCH", "/channels/.*") == edits


async def test_no_dm_is_opened_while_discord_says_that_they_open_too_fast(world, ann, bob):
    world.refuse("POST", "/users/@me/channels", 400, 40003)
    for setter in (ann, bob):
        assert "Type the word" in (await setter.slash("challenge")).buttons
    assert len(world.calls("POST", "/users/@me/channels")) == 1


async def test_a_card_is_updated_although_its_announcement_is_refused(world, ann, bob):
    card = await ann.challenge("rain", opponent=bob)
    await bob.press(card, "Accept")
    await world.wait(seconds=3)
    assert "Challenge back" not in card.buttons
    world.refuse("POST", f"/channels/{world.channel.id}/messages", 403, 50013, times=None)
    await world.run_use_case(bob, guessing.guess_here, "rain")
    await world.wait(seconds=3)
    assert "Challenge back" in card.buttons and world.public()[-1].id == card.id


async def test_a_refresh_that_cannot_redraw_its_card_says_so(world, ann):
    card = await ann.challenge("rain")
    button = card.button_id("Accept").replace("accept", "refresh")
    answer = await ann.press(world.post_button(world.channel, "Refresh", button), "Refresh")
    assert answer.private and "couldn't refresh" in answer


@pytest.mark.parametrize(("status", "code", "told"), [(403, 50007, False), (400, 40003, True)])
async def test_a_setters_dm_is_dropped_only_if_their_dms_are_closed(
    world, ann, bob, status, code, told
):
    await ann.dm.slash("challenge")
    confirmation = await ann.dm.say("rain")
    await bob.slash("accept", code=code_in(confirmation))
    await world.restart()
    world.refuse("POST", "/users/@me/channels", status, code, times=None if not told else 1)
    await bob.guess("rain")
    await world.wait(minutes=1)
    await world.wait(minutes=1)
    assert (ann.dm.sees()[-1].id > confirmation.id) is told
