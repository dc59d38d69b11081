"""A player who takes the steps in the wrong order is told a next step that works."""


async def test_a_guess_before_accepting_offers_the_challenge(world, ann, bob, cat):
    card = await ann.challenge("snow", opponent=bob)
    await cat.challenge("mist")
    offer = await bob.guess("snow")
    assert offer.private and "haven't accepted the challenge from **Ann**" in offer
    assert "10 guesses left" in await bob.press(offer, "Accept")
    assert "You got it in 1" in await bob.guess("snow")
    assert "Bob" in card and "Results" in card.buttons


async def test_a_guess_before_joining_offers_the_race(world, ann):
    world.draw("mist")
    await ann.slash("race")
    await ann.press(await ann.guess("mist"), "Join")
    assert "You got it in 1" in await ann.guess("mist")
    assert "No game is open" in await ann.guess("mist")


async def test_no_challenge_is_offered_that_the_player_cannot_begin_here(world, ann, bob, cat):
    card = await ann.challenge("snow", opponent=bob)
    for player in (cat, bob.at(world.new_channel())):
        assert "No game is open" in await player.guess("snow")
    await bob.press(card, "Decline")
    await bob.challenge("mist")
    assert "No game is open" in await bob.guess("snow")


async def test_only_someone_who_may_give_up_the_open_game_is_told_to(world, ann, bob):
    await ann.play("rain", "area")
    board = await bob.slash("play", length=5)
    assert "/giveup" not in board and "</play:" in board and "`private:True`" in board
    assert "/giveup" in await ann.slash("play", length=5)
    await world.wait(minutes=11)
    assert "/giveup" in await bob.slash("play", length=5)
    assert "Given up" in await bob.give_up()


async def test_a_finished_game_that_is_opened_again_does_not_repeat_its_badge(world, ann, bob):
    world.draw("mist")
    race = await ann.slash("race")
    for player, words in ((ann, ["area", "mist"]), (bob, ["mist"])):
        await player.press(race, "Join")
        board = await player.guess(*words)
    assert "You earned a badge" in board
    again = await bob.press(race, "Join")
    assert "You got it in 1" in again and "badge" not in again
    world.draw("crane")
    assert "You earned a badge" in await ann.daily("crane")
    assert "badge" not in await ann.daily()
