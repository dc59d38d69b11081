"""A game in a channel, a thread or a DM."""

import pytest

import wordlists
from bot.chat.dispatch.interaction_request import ANSWER_ATTEMPTS
from tests.lexicons import EditedEnglish


async def test_a_channel_plays_together_to_a_win(world, ann, bob):
    board = await ann.play("rain")
    assert not board.private
    assert "10 guesses left" in board
    assert board.buttons[:3] == ["Guess", "Hint", "Give up"]

    board = await ann.guess("area")
    assert "🟨🟨⬛⬛ `AREA`\N{EN SPACE}Ann" in board
    assert "9 guesses left" in board

    board = await bob.fill(board, "Guess", "rain")
    assert "Bob got it in 2!** +11 points" in board
    assert "en.wiktionary.org/wiki/rain" in board
    assert board.buttons[:3] == ["Share", "Play again", "Review"]


async def test_the_default_game_has_four_letters_and_ten_guesses(ann):
    assert "4 letters · 10 guesses" in await ann.slash("play")


@pytest.mark.parametrize(
    ("secret", "guess", "marks"),
    [
        ("abide", "speed", "⬛⬛🟨⬛🟨"),
        ("dread", "added", "🟨🟨⬛🟨🟩"),
        ("look", "cool", "⬛🟩🟩🟨"),
        ("cat", "act", "🟨🟨🟩"),
        ("planet", "plates", "🟩🟩🟩🟨🟩⬛"),
    ],
)
async def test_marks_follow_the_rule_for_repeated_letters(ann, secret, guess, marks):
    assert f"{marks} `{guess.upper()}`" in await ann.play(secret, guess)


async def test_bad_guesses_get_a_private_reason_and_cost_no_turn(ann):
    await ann.play("rain", "area")
    for word, reason in [
        ("aeio", "AEIO isn't in the word list"),
        ("crane", "takes 4 letters, not 5"),
        ("AREA", "already guessed"),
        ("r4in", "one word"),
        ("@everyone **x**", "one word"),
        ("a" * 500, "one word"),
        (min(word for word in wordlists.slurs() if len(word) == 4), "isn't allowed"),
    ]:
        notice = await ann.guess(word)
        assert notice.private
        assert reason in notice
    assert "9 guesses left" in await ann.slash("board")


@pytest.mark.parametrize("typed", ["Cafe ", "CAFE.", "||cafe||", "ｃａｆｅ", "café", "c a f e"])
async def test_a_word_is_read_as_people_type_it(ann, typed):
    assert "got it in 1" in await ann.play("cafe", typed)


async def test_hard_mode_demands_every_revealed_copy_even_after_a_restart(world, ann):
    await ann.play("cynic", "cecum", hard=True)
    assert "must use two Cs" in await ann.guess("candy")
    await world.restart()
    assert "must use two Cs" in await ann.guess("candy")
    assert "letter 1 must be C" in await ann.guess("occur")


async def test_hard_mode_lets_a_yellow_letter_stay_put(ann):
    assert "`QUACK`" in await ann.play("salty", "crane", "quack", hard=True)


async def test_a_game_goes_on_to_its_own_limit_and_no_further(ann):
    words = ["bolt", "chew", "dump", "fuzz", "gosh", "jump", "kelp", "lost", "moss", "puck"]
    board = await ann.play("rain", *words[:6])
    assert "4 guesses left" in board
    assert not board.reveals("rain")
    board = await ann.guess(*words[6:])
    assert "Out of guesses" in board
    assert "[RAIN]" in board
    assert "No game is open" in await ann.guess("rain")


async def test_the_tracker_keeps_a_letters_best_mark(ann):
    board = await ann.play("abide", "abode", "earth")
    assert "🟩 `AB_DE`\n⬛ H O R T\nUntried: C F G I" in board


@pytest.mark.slow
async def test_no_secret_recurs_in_fifty_games_with_restarts(world, ann):
    pool = wordlists.secrets(3)
    for game in range(50):
        # The draw offers every earlier secret again before it offers a new one.
        world.draw(*pool[: game + 1])
        await ann.slash("play", length=3)
        assert "got it in 1" in await ann.guess(pool[game])
        if game % 20 == 10:
            await world.restart()


async def test_a_secret_that_left_the_lists_can_still_be_won(world, ann):
    await ann.play("rain")
    world.lexicon = EditedEnglish(guesses=wordlists.guesses(4) - {"rain", "area"})
    await world.restart()
    assert "isn't in the word list" in await ann.guess("area")
    assert "got it in 1" in await ann.guess("rain")


async def test_buttons_and_an_open_form_outlive_a_restart(world, ann, bob):
    board = await ann.play("rain", "area", "bolt")
    form = await bob.open_form(board, "Guess")
    await world.restart()
    board = await bob.submit(form, "ruin")
    assert "7 guesses left" in board
    await world.restart()
    assert "got it in 4" in await ann.fill(board, "Guess", "rain")


async def test_two_open_forms_each_go_to_their_own_game(world, ann, bob):
    bob = bob.at(world.new_channel())
    first = await ann.open_form(await ann.play("rain"), "Guess")
    second = await bob.open_form(await bob.play("snow"), "Guess")
    assert "Ann got it" in await ann.submit(first, "rain")
    assert "Bob got it" in await bob.submit(second, "snow")


async def test_whoever_comes_second_with_the_word_is_told(world, ann, bob):
    await bob.slash("daily")
    await bob.fill(await ann.play("crane"), "Guess", "moist")
    await ann.guess("crane")
    assert "already found" in await bob.guess("crane")
    assert world.sql("SELECT count(*) FROM guesses") == [(2,)]


async def test_play_and_board_show_the_open_game_to_anyone(ann, bob):
    await ann.play("rain", "area")
    assert "`AREA`" in await bob.slash("board")
    again = await bob.slash("play", length=6)
    assert "already open" in again
    assert "`AREA`" in again


async def test_a_thread_has_a_game_of_its_own(world, ann):
    await ann.play("rain", "area")
    in_thread = ann.at(await world.new_thread())
    assert "got it in 1" in await in_thread.play("snow", "snow")
    assert "9 guesses left" in await ann.slash("board")


async def test_bare_words_play_a_dm_game_and_chat_costs_no_turn(ann):
    await ann.dm.play("rain")
    assert "🟨🟨⬛⬛ `AREA`" in await ann.dm.say("Area")
    assert "one word" in await ann.dm.say("thanks, that was fun")
    assert "You got it in 2" in await ann.dm.say("rain!")


async def test_play_again_keeps_the_rules(ann):
    board = await ann.play("crane", "crane", guesses=6, hard=True)
    assert "5 letters · 6 guesses · hard mode" in await ann.press(board, "Play again")


async def test_giving_up_names_the_game_and_asks_once(ann):
    board = await ann.play("rain", "area")
    question = await ann.press(board, "Give up")
    assert question.private
    assert "this channel's shared game" in question
    await ann.press(question, "Keep playing")
    assert "9 guesses left" in await ann.slash("board")
    ended = await ann.give_up()
    assert not ended.private
    assert "Given up" in ended
    assert "[RAIN]" in ended


async def test_others_can_give_up_only_with_permission_or_after_ten_idle_minutes(
    world, ann, bob, admin
):
    await ann.play("rain")
    assert "Only its starter" in await bob.slash("giveup")
    assert "Given up" in await admin.give_up()

    await ann.play("snow")
    await world.wait(minutes=9)
    await ann.guess("area")
    await world.wait(minutes=9)
    assert "Only its starter" in await bob.slash("giveup")
    await world.wait(minutes=1)
    assert "Given up" in await bob.give_up()


async def test_a_deleted_board_is_brought_back(world, ann, admin):
    board = await ann.play("rain", "area")
    await admin.member.delete(board.message)
    assert "`AREA`" in await ann.slash("board")
    assert "got it in 2" in await ann.guess("rain")


async def test_a_name_is_shown_as_text(world):
    board = await world.player("@everyone **x**").play("rain", "area")
    assert "@\N{ZERO WIDTH SPACE}everyone \\*\\*x\\*\\*" in board
    assert not board.message.message.mention_everyone


async def test_a_reply_that_meets_a_503_is_sent_again(world, ann):
    await ann.play("rain")
    world.refuse("POST", "/interactions/*/callback", 503)
    assert "`AREA`" in await ann.guess("area")


async def test_a_guess_is_kept_when_discord_refuses_its_reply(world, ann):
    await ann.play("rain")
    world.refuse("POST", "/interactions/*/callback", times=ANSWER_ATTEMPTS)
    assert "That was saved" in await ann.guess("area")
    assert "`AREA`" in await ann.slash("board")


@pytest.mark.logs_errors
async def test_a_bug_is_answered_and_its_log_holds_no_secret(ann, monkeypatch, caplog):
    def broken(secret, guess):
        raise KeyError(secret)

    await ann.play("mist")
    monkeypatch.setattr("bot.game.rules.mark", broken)
    notice = await ann.guess("area")
    assert notice.private
    assert "nothing was changed" in notice
    assert "KeyError" in caplog.text
    assert "mist" not in caplog.text.lower()


async def test_where_two_games_could_be_meant_the_bot_asks_in_private(world, ann, bob):
    await bob.play("toast")
    world.draw("crane")
    await ann.dm.slash("daily")
    await world.wait(minutes=10)
    assert "one word" in await ann.guess("thanks, that was fun")
    question = await ann.guess("slate")
    assert question.private
    assert "What is it for?" in question
    board = await ann.press(question, "Word Code · Daily 1")
    assert board.private
    assert "`SLATE`" in board
    assert not any(each.reveals("slate") for each in bob.sees())


async def test_help_works_a_row_and_names_every_command(world, ann):
    page = await ann.slash("help")
    assert "🟨🟨⬛⬛ `AREA`" in page
    page = await ann.press(page, "Commands")
    text = page.text + (await ann.press(page, "Managing a server")).text
    left_out = {each.name for each in world.bot.tree.get_commands() if f"/{each.name}" not in text}
    # The page is off here, and test_web.py has the help while it is on.
    assert left_out <= {"help", "Challenge", "Record result", "web"} and "web" in left_out


async def test_whoever_comes_second_with_the_code_is_told(world, ann, bob):
    await bob.slash("daily")
    await world.wait(hours=1)
    world.draw("rgbb")
    await ann.slash("variant", rules="colours")
    await bob.guess("rroo")
    await ann.guess("rgbb")
    assert "the code was already found" in await bob.guess("rgbb")


async def test_a_board_whose_plain_message_is_refused_comes_as_a_reply(world, ann, bob):
    board = await ann.play("rain")
    await bob.post("good morning")
    world.refuse("POST", f"/channels/{world.channel.id}/messages", 403, 50013)
    await ann.fill(board, "Guess", "area")
    assert "`AREA`" in world.public()[-1]
