"""`/play private:True` is a practice game that the channel never sees."""


async def test_practice_is_private_and_on_no_leaderboard(world, ann):
    board = await ann.play("rain", private=True)
    assert board.private and "Practice game" in board
    won = await ann.guess("area", "rain")
    assert won.private and "You got it in 2" in won
    assert world.public() == []
    assert "Nobody is on this board" in await ann.slash("leaderboard", board="games")
    assert "Points **11**" in await ann.slash("stats")


async def test_play_again_starts_another_practice_game_with_the_same_rules(world, ann):
    again = await ann.press(await ann.play("crane", "crane", private=True), "Play again")
    assert again.private and "Practice game" in again and "5 letters" in again
    assert world.public() == []


async def test_a_player_has_one_practice_game_which_follows_them(world, ann, bob):
    await ann.play("rain", "area", private=True)
    shown = await ann.at(world.new_channel()).slash("play", private=True)
    assert "already" in shown and "`AREA`" in shown
    assert "`AREA`" not in await bob.slash("play", private=True)
    assert "You got it in 2" in await ann.dm.say("rain")


async def test_in_a_dm_it_is_the_solo_game(ann):
    assert "Solo game" in await ann.dm.slash("play", private=True)


async def test_practice_leaves_the_shared_game_alone(world, ann, bob):
    await bob.play("snow", "area")
    before = [each.text for each in world.public()]
    await ann.play("rain", "snow", private=True)
    assert [each.text for each in world.public()] == before
    await world.wait(minutes=11)
    question = await ann.guess("rain")
    assert question.private and "your practice game" in question
    assert "Bob got it in 2" in await bob.guess("snow")


async def test_practice_avoids_its_own_recent_secrets_and_ignores_the_channels(world, ann):
    await ann.play("snow", "snow")
    await ann.play("rain", "rain", private=True)
    world.draw("rain", "snow")
    assert "got it in 1" in await ann.fill(await ann.slash("play", private=True), "Guess", "snow")
    world.draw("snow", "rain")
    assert "got it in 1" in await ann.fill(await ann.slash("play"), "Guess", "rain")


async def test_practice_starts_in_a_game_channel(ann, admin):
    await admin.slash("server channel", game=True, length=4)
    assert "Practice game" in await ann.slash("play", private=True)


async def test_giving_up_before_a_guess_is_no_loss(world, ann):
    await ann.play("rain", private=True)
    assert "Given up" in await ann.give_up()
    assert world.sql("SELECT * FROM results") == []
