"""`/solve`: what it counts, which limit it plans for, and when it asks first."""

import re

SHOW = "Show advice (assisted)"


async def test_the_count_includes_accepted_words_and_familiar_ones_come_first(ann):
    solved = await ann.slash("solve", clues="crane BBGYB, moist BBBYB")
    familiar, others = (
        re.search(f"{label}: (.+)", solved.text)[1].split(", ")
        for label in ("Likeliest", "Other accepted words")
    )
    assert others.index("SNAFU") < min(others.index("SNABS"), others.index("UNAUS"))
    assert f"**{len(familiar + others)} words still fit.**" in solved
    assert solved.text.index("Likeliest") < solved.text.index("Other accepted")


async def test_it_says_which_limit_it_planned_for(ann):
    assert "a limit of 6 guesses" in await ann.slash("solve", clues="crane BBBBB")
    six_rows = ", ".join(["fuzzy BBBBB"] * 5 + ["crane BYBBG"])
    assert "a limit of 12 guesses" in await ann.slash("solve", clues=six_rows)
    assert "already reach the limit of 6" in await ann.slash("solve", clues=six_rows, guesses=6)


async def test_on_the_last_guess_of_a_chosen_limit_every_suggestion_could_win(ann):
    clues = "catch BGGGG"
    assert (await ann.slash("solve", clues=clues)).text.count("could win") < 5
    assert (await ann.slash("solve", clues=clues, guesses=2)).text.count("could win") == 5


async def test_a_chosen_limit_lasts_when_a_row_is_added(ann):
    solved = await ann.slash("solve", clues="crane BYBBG", guesses=8)
    assert "a limit of 8 guesses" in await ann.fill(solved, "Add a row", "moist BGBGB")


async def test_it_names_a_matching_daily_and_asks_before_any_advice(world, ann):
    world.draw("crane")
    await ann.daily("moist")
    question = await ann.slash("solve", clues="moist BBBBB")
    assert question.private
    assert re.search(r"- daily \d+", question.text)
    assert "fit" not in question
    assert "Nothing was changed" in await ann.press(question, "Cancel")
    assert "+11 points" in await ann.guess("crane")


async def test_agreeing_keeps_the_options_and_is_asked_only_once(world, ann):
    world.draw("crane")
    await ann.daily("moist")
    question = await ann.slash("solve", clues="moist BBBBB", guesses=8, hard=True)
    await world.restart()
    solved = await ann.press(question, SHOW)
    assert "hard mode" in solved
    assert "a limit of 8 guesses" in solved
    assert "Best next guesses" in await ann.slash("solve", clues="moist BBBBB")
    assert "Assisted, so no points" in await ann.guess("crane")


async def test_an_added_row_that_makes_a_match_asks_and_keeps_the_earlier_advice(world, ann):
    world.draw("crane")
    solved = await ann.slash("solve", clues="moist BBBBB")
    await ann.daily("moist", "plate")
    assert SHOW in (await ann.fill(solved, "Add a row", "plate BBGBG")).buttons
    assert "Best next guesses" in solved


async def test_agreeing_does_not_cover_a_game_that_was_not_named(world, ann):
    await ann.play("crane", "moist")
    question = await ann.slash("solve", clues="moist BBBBB")
    assert f"<#{ann.channel.id}>" in question
    world.draw("crane")
    await ann.dm.daily("moist")
    again = await ann.press(question, SHOW)
    assert "daily" in again
    assert SHOW in again.buttons


async def test_a_game_in_another_server_is_not_revealed(world, ann):
    stranger = world.player("Dan", await world.new_server())
    before = (await stranger.slash("solve", clues="area YYBB")).text
    await ann.play("rain", "area")
    assert (await stranger.slash("solve", clues="area YYBB")).text == before
    assert "Assisted, so no points" in await stranger.at(ann.channel).guess("rain")
