"""The simulated clock, which every test of a deadline relies on."""

import time

import pytest

from wordlists.word_list import WordList


@pytest.mark.slow
async def test_a_slow_request_does_not_move_the_clock(world, ann, monkeypatch):
    secrets = WordList.secrets

    def slow_secrets(*args):
        time.sleep(2.1)  # The bot defers a request after two seconds.
        monkeypatch.undo()
        return secrets(*args)

    monkeypatch.setattr(WordList, "secrets", slow_secrets)
    before = world.now()
    await ann.slash("race")
    assert WordList.secrets is secrets, "the request never reached the slow step"
    assert world.now() == before


async def test_background_work_sees_the_end_of_a_wait_that_began_mid_minute(world, ann):
    await world.wait(seconds=2)
    card = await ann.slash("race")
    await world.wait(hours=24)
    assert "race has closed" in card
