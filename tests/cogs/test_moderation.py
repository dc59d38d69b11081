"""Moderators, bans, and refusing one person's challenges."""

import pytest

RESULT = "Wordle 1,657 2/6\n\n⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩"


async def delete_data(player):
    await player.press(await player.slash("privacy delete"), "Delete")


@pytest.fixture
def moderator(world):
    return world.player("Mod", manage_messages=True)


async def test_a_moderator_withdraws_an_accepted_challenge_with_its_clue(ann, bob, cat, moderator):
    card = await ann.challenge("rain", clue="You all smell")
    board = await bob.press(card, "Accept")
    assert "Only whoever set" in await cat.press(card, "Withdraw")
    assert "has been accepted" in await ann.press(card, "Withdraw")
    await moderator.press(card, "Withdraw")
    assert "withdrawn" in card and "smell" not in card
    assert "not scored" in await bob.fill(board, "Guess", "rain")
    assert "No games finished" in await bob.slash("stats")


async def test_a_moderator_closes_a_race_but_cannot_see_its_word(world, ann, bob, moderator):
    world.draw("mist")
    card = await ann.slash("race")
    await bob.press(card, "Join")
    assert "See secret" not in card.buttons
    for action in ("see-secret", "see-secret-now"):
        refusal = await moderator.press(
            world.post_button(world.channel, "X", f"wc:{action}:1"), "X"
        )
        assert "Nobody sees" in refusal
    assert not (
        await moderator.press(world.post_button(world.channel, "X", "wc:withdraw:1"), "X")
    ).reveals("mist")
    assert "Close" in card.buttons
    await moderator.press(card, "Close")
    assert "race has closed" in card


@pytest.mark.parametrize("action", ["see-secret-now", "withdraw"])
async def test_manage_messages_counts_only_in_the_cards_channel(world, ann, action):
    card = await ann.challenge("rain")
    elsewhere = await world.new_server()
    stranger = world.player("Stranger", elsewhere, manage_messages=True)
    answer = await stranger.press(world.post_button(elsewhere, "X", f"wc:{action}:1"), "X")
    assert not answer.reveals("rain") and "Accept" in card.buttons


async def test_a_moderator_who_has_seen_the_secret_cannot_play_it(ann, bob, moderator):
    card = await ann.challenge("rain")
    assert not (await bob.press(card, "See secret")).reveals("rain")
    seen = await moderator.press(card, "See secret")
    assert seen.private and "`RAIN`" in seen
    await delete_data(moderator)
    assert "had your try" in await moderator.press(card, "Accept")


async def test_seeing_the_secret_ends_the_moderators_own_game_unscored(ann, moderator):
    card = await ann.challenge("rain")
    board = await moderator.press(card, "Accept")
    question = await moderator.press(card, "See secret")
    assert not question.reveals("rain")
    assert "`RAIN`" in await moderator.press(question, "See the secret")
    assert "not scored" in await moderator.fill(board, "Guess", "rain")
    assert "No games finished" in await moderator.slash("stats")


@pytest.mark.bot(read_messages=True)
async def test_a_ban_closes_every_way_in_and_outlasts_deletion(world, ann, bob, admin):
    await bob.play("snow", "snow")
    await admin.slash("server ban", player=bob)
    assert "already banned" in await admin.slash("server ban", player=bob)
    assert "banned" in await bob.slash("share")
    await delete_data(bob)
    assert str(bob.id) not in world.stored_text()
    for command in ("play", "race", "challenge"):
        assert "banned" in await bob.slash(command)
    assert "banned" in await bob.menu("Record result", await bob.post(RESULT))
    assert "isn't taking challenges" in await ann.slash("challenge", opponent=bob)
    card = await ann.challenge("mist")
    assert "banned" in await bob.press(card, "Accept")
    ((code,),) = world.sql("SELECT code FROM challenges")
    assert "banned" in await bob.dm.say(code)

    await admin.slash("server channel", game=True, length=4)
    board = world.public()[-1]
    await world.wait(minutes=11)
    for command in ("board", "giveup"):
        assert "banned" in await bob.slash(command)
    assert "banned" in await bob.guess("area")
    assert "banned" in await bob.fill(board, "Guess", "area")
    typed = await bob.post("area")
    assert typed.reactions == [] and world.public()[-1].id == typed.id
    assert world.sql("SELECT code FROM guesses") == [("snow",)]
    assert "9 guesses left" in await bob.dm.play("rain", "area")
    assert "9 guesses left" in await bob.at(await world.new_server()).play("rain", "area")


async def test_a_ban_stops_a_race_that_is_played_from_a_dm(world, ann, bob, admin):
    world.draw("mist")
    await bob.press(await ann.slash("race"), "Join")
    await admin.slash("server ban", player=bob)
    assert "ended without a score" in await bob.dm.say("mist")
    assert world.sql("SELECT status FROM games") == [("void",)]


async def test_a_ban_withdraws_the_players_challenges_and_takes_their_win(world, ann, bob, admin):
    card = await bob.challenge("snow", clue="Cold")
    world.draw("mist")
    race = await ann.slash("race")
    for player, words in ((bob, ["mist"]), (ann, ["rain", "mist"])):
        await player.press(race, "Join")
        await player.guess(*words)
    await admin.slash("server ban", player=bob)
    await ann.press(race, "Close")
    await world.wait(minutes=1)
    assert "**Ann** won" in world.public()[-1] and "Bob" not in race
    assert "withdrawn" in card and "Cold" not in card


async def test_a_declined_challenge_loses_its_clue(ann, bob):
    card = await ann.challenge("snow", opponent=bob, clue="You stink")
    await bob.press(card, "Decline")
    assert "declined" in card and "stink" not in card


@pytest.mark.parametrize("setting", [{"clues": False}, {"quiet_elsewhere": True}])
async def test_a_setting_stops_a_prompt_that_began_before_it(world, ann, admin, setting):
    await ann.slash("challenge", clue="Cold")
    await admin.slash("server settings", **setting)
    assert "This server" in await ann.dm.say("snow")
    assert world.public() == []


async def test_a_banned_player_is_off_the_boards_until_unbanned(world, ann, bob, admin):
    await admin.slash("server settings", recap_channel=world.channel)
    await admin.slash("server ban", player=bob)
    world.draw("crane")
    for player in (ann, bob):
        await player.daily("crane")
    for board in ("daily", "streak"):
        assert "Bob" not in await ann.slash("leaderboard", board=board)
    await world.wait(hours=34)
    assert "Recap" in world.public()[-1] and "Bob" not in world.public()[-1]
    await admin.slash("server unban", player=bob)
    assert "Bob" in await ann.slash("leaderboard", board="daily")
    assert "not banned" in await admin.slash("server unban", player=bob)


async def test_a_player_refuses_one_persons_challenges_for_good(world, ann, bob, cat):
    first, second = [await ann.challenge(word, opponent=bob) for word in ("rain", "snow")]
    assert "who was challenged" in await cat.press(second, "Block challenger")
    await bob.press(second, "Block challenger")
    await world.wait(minutes=1)
    assert "declined" in first and "declined" in second
    for player in (ann, bob):
        await delete_data(player)
    await bob.slash("daily")
    assert "isn't taking challenges" in await ann.slash("challenge", opponent=bob)
    assert "Type the word" in (await cat.slash("challenge", opponent=bob)).buttons


@pytest.mark.parametrize("how", ["Undo", "challenging them"])
async def test_a_refusal_can_be_taken_back(ann, bob, how):
    refused = await bob.press(await ann.challenge("rain", opponent=bob), "Block challenger")
    await (bob.press(refused, how) if how == "Undo" else bob.challenge("snow", opponent=ann))
    assert "Type the word" in (await ann.slash("challenge", opponent=bob)).buttons


async def test_a_setter_who_sees_their_own_secret_is_told_nothing_more(ann):
    answer = await ann.press(await ann.challenge("rain"), "See secret")
    assert answer.private and answer.text == "The secret is `RAIN`."


async def test_a_word_typed_after_a_moderators_withdrawal_says_why_it_is_not_played(
    ann, bob, moderator
):
    card = await ann.challenge("rain")
    await bob.slash("daily")
    await bob.press(card, "Accept")
    await moderator.press(card, "Withdraw")
    assert "ended by a moderator" in await bob.guess("rain")


async def test_the_results_tell_an_unfinished_game_from_an_ended_one(ann, bob, cat, moderator):
    card = await ann.challenge("rain")
    await cat.press(card, "Accept")
    await cat.guess("rain")
    for player in (bob, moderator):
        await player.press(card, "Accept")
        await player.guess("area")
    await moderator.press(await moderator.press(card, "See secret"), "See the secret")
    results = await ann.press(card, "Results")
    assert "still playing" in results and "did not finish" in results
