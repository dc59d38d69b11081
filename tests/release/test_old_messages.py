"""Games that a release stored go on, through the buttons and forms that it sent.

`story.py` shows how each game began. Every kind of custom id that the first release could send
is pressed or submitted here. The tests check facts, not sentences, so that texts can be reworded.
"""

import re

from tests.release.releases import RETIRED_FORMS


def shows(seen, *facts):
    return all(re.search(rf"\b{fact}\b", seen.text, re.IGNORECASE) for fact in facts)


async def submit(old, player, button_id, form_id, text):
    return await player.submit_saved_form(old.id(player, button_id), old.forms[form_id], text)


async def test_a_shared_game_is_shown_again(old):
    copy = await old.bob.press_id("wc:copy:16")
    assert copy.private
    assert shows(copy, "area", "9")
    sent = {each for seen in old.dan.sees() for each in seen.custom_ids}
    (choice,) = sent & {"wc:board:16", "wc:pick:16:board"}  # The second is sent since 2.0.0.
    assert shows(await old.dan.press_id(choice), "area")


async def test_a_shared_game_is_won_through_its_form(world, old):
    await submit(old, old.bob, "wc:guess:16:4:word", "wc:guess-form:16", "rain")
    assert any(shows(each, "area", "rain", "Bob") for each in world.public(old.channel))
    assert shows(await old.bob.slash("share"), "2/10")


async def test_a_shared_game_gives_hints_and_can_be_given_up(world, old):
    assert "Best guess" in " ".join((await old.bob.press_id("wc:hint:16")).buttons)
    assert re.search(r"\b[A-Z]{4}\b", (await old.ann.press_id("wc:best-guess:16")).text)
    await old.ann.press_id("wc:give-up-now:16")
    assert any(shows(each, "area", "rain") for each in world.public(old.channel))


async def test_a_question_can_be_dismissed(old):
    assert (await old.kim.press_id("wc:dismiss")).buttons == []
    assert shows(await old.kim.press_id("wc:share:14"), "2/10")


async def test_a_solo_game_goes_on_and_can_be_given_up(old):
    assert shows(await old.cat.dm.say("silver"), "plants", "silver", "8")
    question = await old.cat.dm.press_id("wc:give-up:17")
    await old.cat.dm.press(question, question.buttons[0])
    assert any(shows(each, "plants", "planet") for each in old.cat.dm.sees())


async def test_a_held_guess_is_played(world, old):
    await old.press(old.dan, "wc:guess-held:16")
    assert any(shows(each, "area", "bolt") for each in world.public(old.channel))


async def test_dailies_keep_their_words_and_streaks(old):
    assert shows(await old.dan.dm.say("moist"), "crane", "moist")
    assert shows(await old.press(old.ann, "wc:daily"), "daily")
    assert re.search(r"streak\W+2\b", (await old.ann.guess("moist")).text, re.IGNORECASE)


async def test_a_missed_daily_can_be_played_later(world, old):
    world.draw("plant")
    await world.wait(days=1, hours=2)  # The missed day has now ended in every zone.
    await old.ann.daily("plant")
    assert shows(await old.press(old.ann, "wc:past-daily"), "archive")
    board = await old.ann.guess("moist")
    assert shows(await old.ann.press(board, "Share"), "archive", r"1/\d+")


async def test_code_breaker_keeps_its_keys_and_its_secret(old):
    eve = old.eve.dm
    assert shows(await eve.press_id("wc:enter:19:rrrr"), "8")
    await eve.guess("rgby")
    assert shows(await eve.slash("share"), "3/10")


async def test_a_code_breaker_key_changes_the_draft(old):
    await old.eve.dm.press_id("wc:key:19:rrr:undo")
    await old.eve.dm.press_id("wc:key:19:rrrb:b")
    board = await old.eve.dm.press_id("wc:enter:19:rrrb")
    assert "🔴🔴🔴🔵" in re.sub(r"\s", "", board.text)


async def test_a_finished_game_is_shared_reviewed_and_played_again(world, old):
    assert "🟩⬛🟩🟩\n🟩🟩🟩🟩" in await old.ann.press_id("wc:share:15")
    assert shows(await old.ann.press_id("wc:review:15"), "wand", "wind")
    assert shows(await old.ann.press_id("wc:again:15"), "area")


async def test_a_race_keeps_its_results_and_closes(world, old):
    assert shows(await old.ann.press_id("wc:results:1"), "Ann", "Bob", "most")
    assert shows(await old.ann.press_id("wc:results:1:1"), "Dan", "most")
    await old.ann.press_id("wc:close-race:1")
    assert any(shows(each, "mist", "Kim") for each in world.public(old.channel))
    world.draw("bolt")
    await old.kim.press(await old.ann.press_id("wc:race-again:1"), "Join")
    assert shows(await old.kim.guess("bolt"), "bolt", "12")


async def test_an_unfinished_race_game_goes_on(old):
    assert shows(await old.joe.press_id("wc:accept:2"), "from")
    assert shows(await old.joe.guess("frog"), "from", "frog", "11")


async def test_a_challenge_is_accepted_and_won(old):
    assert shows(await old.bob.press_id("wc:accept:4"), "Cold weather")
    assert shows(await old.bob.guess("snow"), "snow", "12")


async def test_challenges_are_declined_withdrawn_and_cancelled(world, old):
    card = next(each for each in world.public(old.channel) if "wc:decline:4" in each.custom_ids)
    await old.bob.press_id("wc:decline:4")
    assert card.buttons == []
    (card,) = [each for each in world.public(old.muted) if "wc:withdraw:7" in each.custom_ids]
    await old.ivy.at(old.muted).press_id("wc:withdraw:7")
    assert shows(card, "withdrawn")
    assert shows(await old.fay.press_id("wc:cancel:5"), "cancelled")


async def test_a_waiting_prompt_takes_its_word_from_the_form(world, old):
    assert shows(await submit(old, old.fay, "wc:word:5:word", "wc:word-form:5", "gold"), "gold")
    await old.gus.press(world.public(old.channel)[-1], "Accept")
    assert shows(await old.gus.guess("gold"), "gold", "12")


async def test_a_waiting_prompt_takes_its_word_by_dm(old):
    assert "Withdraw" in (await old.fay.dm.say("gold")).buttons


async def test_an_offer_and_a_rematch_make_new_challenges(old):
    assert shows(await old.press(old.gus.dm, "wc:offer:tree"), "tree", "accept")
    await old.kim.press_id("wc:rematch:3")
    assert shows(await old.kim.dm.say("gold"), "gold", "Cat")


async def test_cards_are_posted_and_refreshed_where_the_bot_may_only_reply(old):
    hal = old.hal.at(old.muted)
    assert "Accept" in (await hal.press_id("wc:post-card:6")).buttons
    await hal.press_id("wc:accept:7")
    await hal.guess("bird")
    assert shows(await hal.press_id("wc:refresh:7"), "Hal", "1/10")


async def test_the_solver_and_the_help_turn_their_pages(old):
    button = old.id(old.ivy, "wc:add-row:5:0:best")
    (advice,) = [each for each in old.ivy.sees() if button in each.custom_ids]
    solution = await old.ivy.fill(advice, "Add a row", "moist BBBBB")
    assert shows(solution, "crane", "moist")
    assert shows(await old.ivy.press_id("wc:help:bulls"), "bulls", "cows")


async def test_a_row_form_left_open_is_taken_unless_its_kind_is_retired(old):
    (form_id,) = [each for each in old.forms if each.startswith("wc:add-row")]
    answer = await submit(old, old.ivy, "wc:add-row:5:0:best", form_id, "moist BBBBB")
    if form_id.startswith(tuple(RETIRED_FORMS)):
        assert shows(answer, "no longer", "help")
    else:
        assert shows(answer, "crane", "moist")


async def test_points_are_kept_until_they_are_reset_or_deleted(old):
    assert shows(await old.ann.press_id("wc:leaderboard:challenges:all:1"), "11")
    board = await old.ann.slash("leaderboard", board="challenges")
    assert re.search(r"Kim\W+22\b", board.text)
    assert re.search(r"Bob\W+11\b", board.text)
    await old.ann.press_id(f"wc:reset:{old.bob.id}")
    await old.kim.press_id(f"wc:delete-me:{old.kim.id}")
    board = await old.ann.slash("leaderboard", board="challenges")
    assert re.search(r"Ann\W+12\b", board.text)
    assert "Bob" not in board
    assert "Kim" not in board
