"""A word goes to the game that its player means, or the bot asks."""

import re

import pytest

SHARED, DAILY, SOLO = "Word Code · Shared game", "Word Code · Daily 1", "Word Code · Solo game"


def guesses(world):
    """The mode of the game that each word was played in."""
    return dict(world.sql("SELECT code, mode FROM guesses JOIN games ON id = game_id"))


async def join_race(world, player, secret="mist"):
    world.draw(secret)
    card = await player.slash("race")
    await player.press(card, "Join")
    return card


async def test_a_daily_opened_in_a_dm_takes_the_next_guess_in_the_channel(world, ann, bob):
    await ann.play("toast", "moist")
    world.draw("crane")
    await ann.dm.slash("daily")
    assert "You got it in 1" in await ann.guess("crane")
    assert "crane" not in "".join(each.text for each in bob.sees()).lower()


@pytest.mark.parametrize("look", ["play", "My view"])
async def test_looking_at_the_shared_board_puts_a_race_in_doubt(world, ann, bob, look):
    board = await bob.play("rain")
    await join_race(world, ann)
    await (ann.slash(look) if look == "play" else ann.press(board, look))
    question = await ann.guess("mist")
    assert guesses(world) == {}
    await ann.press(question, "Word Code · Race")
    assert guesses(world) == {"mist": "race"}


async def test_it_asks_before_playing_in_public_soon_after_a_private_game(world, ann):
    card = await join_race(world, ann)
    await ann.play("rain")
    question = await ann.guess("area")
    assert question.private and guesses(world) == {}
    await ann.press(question, SHARED)
    await world.wait(minutes=6)
    assert not (await ann.guess("bolt")).private
    await ann.press(card, "Join")
    await ann.fill(world.public()[-1], "Guess", "fern")
    assert SHARED in (await ann.guess("snow")).buttons


async def test_a_race_that_closed_unseen_is_announced_once_however_late(world, ann, bob):
    await join_race(world, ann)
    await bob.play("rain")
    await world.wait(days=3)
    notice = await ann.guess("mist")
    assert notice.private and "That race has closed" in notice
    assert notice.buttons == [SHARED] and guesses(world) == {}
    await ann.guess("area")
    assert guesses(world) == {"area": "shared"}


async def test_an_expired_challenge_is_announced_in_the_dm_too(world, ann, bob):
    await bob.press(await ann.challenge("snow"), "Accept")
    await world.wait(days=8)
    assert "That challenge has closed" in await bob.dm.say("snow")
    assert (await bob.dm.say("snow")).buttons == ["Make it a challenge"]


@pytest.mark.parametrize("word", ["crane", "rain", "zzzzz"])
async def test_after_a_pause_it_asks_whatever_the_word_is(world, ann, bob, word):
    await ann.slash("daily")
    await world.wait(hours=5)
    await bob.play("snow")
    assert (await ann.guess(word)).buttons == [SHARED, DAILY]
    assert guesses(world) == {}


@pytest.mark.parametrize("command", ["board", "hint", "giveup"])
async def test_the_other_commands_ask_too(world, ann, bob, command):
    await ann.slash("daily")
    await world.wait(hours=5)
    await bob.play("snow")
    answer = await ann.press(await ann.slash(command), DAILY)
    assert answer.private and "daily 1" in answer.text.lower()


async def test_a_shared_game_that_was_given_up_does_not_pass_words_to_the_daily(world, ann, bob):
    world.draw("crane")
    await ann.slash("daily")
    await ann.fill(await bob.play("toast"), "Guess", "moist")
    await bob.give_up()
    await world.wait(minutes=9)
    notice = await ann.guess("roast")
    assert "That game is over" in notice and "roast" not in guesses(world)
    assert "`ROAST`" in await ann.press(notice, DAILY)


async def test_a_word_that_just_misses_the_shared_game_spares_an_idle_daily(world, ann, bob):
    await bob.slash("daily")
    await world.wait(hours=1)
    await ann.play("crane", "crane")
    assert "already found" in await bob.guess("crane")
    assert guesses(world) == {"crane": "shared"}


@pytest.mark.parametrize(("seconds", "played"), [(29, False), (31, True)])
async def test_one_shared_game_passes_to_the_next_in_30_seconds(world, ann, bob, seconds, played):
    await ann.play("rain", "area")
    await bob.guess("rain")
    await bob.play("snow")
    await world.wait(seconds=seconds)
    await ann.guess("bolt")
    assert ("bolt" in guesses(world)) == played


async def test_a_shared_game_is_current_only_in_its_own_channel(world, ann):
    await ann.slash("daily")
    await ann.fill(await ann.play("rain"), "Guess", "area")
    assert (await ann.dm.say("fjord")).buttons == [DAILY]


async def test_every_unfinished_private_game_is_offered(world, ann, bob, cat):
    for setter in (bob, cat):
        await ann.press(await setter.challenge("snow"), "Accept")
    await world.wait(minutes=11)
    question = await ann.guess("rain")
    assert question.text.index("Cat's") < question.text.index("Bob's")
    assert "Set by **Bob**" in await ann.press(question, "Word Code · Challenge (2)")


async def test_a_game_started_after_a_prompt_takes_the_word(world, ann, bob):
    await ann.slash("challenge", opponent=bob)
    await ann.dm.play("snow")
    await ann.dm.say("rain")
    assert guesses(world) == {"rain": "solo"} and world.public() == []
    await ann.dm.say("snow")
    question = await ann.dm.say("mist")
    assert "That game is over" in question and world.public() == []
    assert "`MIST`" in await ann.dm.press(question, "Use as the secret")


async def test_the_guess_command_never_sets_a_secret_unasked(world, ann, bob):
    await ann.slash("challenge", opponent=bob)
    assert "Use as the secret" in (await ann.dm.guess("rain")).buttons
    assert world.public() == []


@pytest.mark.parametrize("how", ["DM", "DM with a game open", "form"])
async def test_a_late_secret_can_be_set_as_first_asked(world, ann, bob, how):
    if how == "DM with a game open":
        await ann.dm.play("snow")
    prompt = await ann.slash("challenge", opponent=bob, clue="It falls")
    await world.wait(minutes=16)
    asker = ann if how == "form" else ann.dm
    notice = await (
        ann.fill(prompt, "Type the word", "rain") if asker is ann else asker.say("rain")
    )
    assert "That prompt has ended" in notice
    assert guesses(world) == {} and world.public() == []
    await asker.press(notice, "Use as the secret")
    (card,) = world.public()
    assert "for **Bob**" in card and "It falls" in card


async def test_an_ended_prompt_is_forgotten_after_a_day(world, ann, bob):
    await ann.slash("challenge", opponent=bob)
    await world.wait(hours=25)
    assert (await ann.dm.say("rain")).buttons == ["Make it a challenge"]


@pytest.mark.parametrize("text", ["help", "Daily", "hi!", "/play"])
async def test_a_greeting_or_a_command_with_nothing_open_gets_help(ann, text):
    assert "How to play" in await ann.dm.say(text)


async def test_help_is_a_guess_in_an_open_game(world, ann):
    await ann.dm.play("help")
    assert "got it in 1" in await ann.dm.say("help")


async def test_cancel_at_a_prompt_is_a_question(world, ann, bob):
    await ann.slash("challenge", opponent=bob)
    assert (await ann.dm.say("nvm")).buttons == ["Cancel the challenge"]
    question = await ann.dm.say("Cancel")
    assert world.public() == []
    assert "`CANCEL`" in await ann.dm.press(question, "Use as the secret")


@pytest.mark.parametrize("form", ["{}", "`/accept code:{}`", "try this! {} :)"])
async def test_a_code_in_a_dm_opens_its_challenge(world, ann, bob, form):
    await ann.dm.slash("challenge")
    code = re.search(r"code:([\w-]+)", (await ann.dm.say("rain")).text)[1]
    await bob.dm.play("snow")
    assert "Set by **Ann**" in await bob.dm.say(form.format(code))


async def test_share_and_review_mean_a_game_given_up_with_no_guess(world, ann, admin):
    await admin.play("rain", "rain")
    await world.wait(minutes=1)
    await ann.play("crane")
    await admin.give_up()
    assert "before its first guess" in await admin.slash("review")
    assert "X/10" in await admin.slash("share")


async def test_a_word_of_the_shared_games_length_is_told_where_it_went(world, ann, bob):
    await bob.play("rain")
    await ann.slash("daily")
    assert "Your current game is a private one" in await ann.guess("area")


async def test_a_refused_guess_in_the_shared_game_spares_the_daily(world, ann, bob):
    board = await bob.play("toast")
    world.draw("crane")
    await ann.daily("slate")
    assert "isn't in the word list" in await ann.fill(board, "Guess", "jumpx")
    assert (await ann.guess("jumpy")).buttons == [SHARED, DAILY]
    assert guesses(world) == {"slate": "daily"}


async def test_a_refused_guess_in_an_idle_daily_keeps_its_answer_private(world, ann, bob):
    world.draw("crane")
    daily = await ann.daily()
    await world.wait(minutes=11)
    await ann.fill(await bob.play("toast"), "Guess", "moist")
    assert "isn't in the word list" in await ann.fill(daily, "Guess", "cranx")
    assert "You got it in 1" in await ann.guess("crane")


async def test_showing_the_shared_game_spares_the_daily(world, ann, bob):
    await bob.play("toast")
    world.draw("crane")
    await ann.daily("slate")
    await ann.slash("play")
    assert (await ann.guess("moist")).buttons == [SHARED, DAILY]


@pytest.mark.parametrize("label", ["Hint", "Give up", "Guess"])
async def test_any_button_on_another_board_leads_to_a_question(world, ann, bob, label):
    board = await bob.play("toast")
    await ann.daily()
    await (ann.open_form if label == "Guess" else ann.press)(board, label)
    assert (await ann.guess("moist")).buttons == [SHARED, DAILY]


async def test_answering_about_a_command_settles_the_next_word_too(world, ann, bob):
    await ann.daily()
    await ann.play("toast")
    await ann.press(await ann.slash("hint"), SHARED)
    await ann.guess("moist")
    assert guesses(world) == {"moist": "shared"}


async def test_a_second_word_after_a_secret_does_not_spend_a_turn(world, ann):
    await ann.daily()
    await ann.challenge("rain")
    assert (await ann.dm.say("rainy")).buttons == [DAILY]


async def test_a_refused_row_on_the_shared_keypad_is_not_played_again(world, ann):
    world.draw("rgby")
    board = await ann.slash("variant", rules="colours", duplicates=False)
    for label in (*"RRRR", "Enter", *"RGBY"):
        await ann.press(board, label)
    await ann.press(board, "Enter")
    assert guesses(world) == {"rgby": "shared"}


async def test_a_held_word_is_played_only_once(world, ann):
    await join_race(world, ann)
    await ann.play("rain")
    question = await ann.guess("area")
    again = world.post_button(world.channel, SHARED, question.button_id(SHARED))
    await ann.press(question, SHARED)
    assert "no longer waiting" in await ann.press(again, SHARED)
