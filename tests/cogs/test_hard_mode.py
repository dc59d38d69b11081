"""Turning on hard mode in a daily, and hard mode with a given letter."""


async def test_a_dailys_hard_mode_can_change_until_the_first_guess(world, ann):
    world.draw("crane")
    assert "hard mode" not in await ann.daily()
    assert "hard mode" in await ann.daily(hard=True)
    assert "hard mode" not in await ann.daily(hard=False)
    await ann.daily(hard=True)
    assert "hard mode" in await ann.daily("slate")
    assert "only before your first guess" in await ann.daily(hard=False)
    assert "letter 3 must be A" in await ann.guess("moist")


async def test_a_daily_with_a_guess_says_why_it_stays_out_of_hard_mode(world, ann):
    world.draw("crane")
    await ann.daily("slate")
    assert "only before your first guess" in await ann.daily(hard=True)
    assert "MOIST" in await ann.guess("moist")


async def test_hard_lingo_needs_the_given_letter(world, ann):
    world.draw("crane")
    await ann.slash("variant", rules="lingo", hard=True)
    assert "letter 1 must be C" in await ann.guess("slate")
    assert "CABIN" in await ann.guess("cabin")
