"""The daily's word cannot be passed on in a challenge."""

from datetime import timedelta

REFUSED = "gives away a daily"


async def test_only_a_player_who_has_finished_it_is_refused(world, ann, bob):
    world.draw("crane")
    await ann.daily("crane")
    assert REFUSED in await ann.slash("challenge", clue="Think of c-r-a-n-e")
    prompt = await ann.slash("challenge")
    assert REFUSED in await ann.fill(prompt, "Type the word", "crane")
    assert REFUSED in await ann.fill(prompt, "Type the word", "cranes")
    assert "`SNOW`" in await ann.fill(prompt, "Type the word", "snow")
    prompt = await ann.slash("challenge", language="de", custom=True)
    assert REFUSED in await ann.fill(prompt, "Type the word", "crane")

    await bob.daily("moist")
    assert "`CRANE`" in await bob.fill(await bob.slash("challenge"), "Type the word", "crane")
    prompt = await bob.slash("challenge", clue="Not a crane")
    await bob.daily("crane")
    assert REFUSED in await bob.fill(prompt, "Type the word", "snow")


async def test_the_word_is_free_once_nobody_can_play_it_for_points(world, ann):
    world.draw("crane")
    await ann.daily("crane")
    midnight = world.now().replace(hour=0, minute=0) + timedelta(days=1)
    await world.wait_until(midnight + timedelta(hours=11))
    assert REFUSED in await ann.slash("challenge", clue="crane")
    await world.wait(hours=2)
    assert REFUSED not in await ann.slash("challenge", clue="crane")


async def test_the_word_is_kept_while_someone_is_still_finishing_it(world, ann, bob):
    world.draw("crane")
    await ann.daily("crane")
    board = await bob.daily("moist")
    await world.wait_until(world.now().replace(hour=13) + timedelta(days=1))
    assert REFUSED in await ann.slash("challenge", clue="crane")
    await bob.fill(board, "Guess", "crane")
    assert REFUSED not in await ann.slash("challenge", clue="crane")
