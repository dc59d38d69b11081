"""A few seeds of faults. `python -m tests.process.chaos FIRST LAST` runs more."""

import pytest

from tests.loopback.schedule import WEIGHTS, entries_for
from tests.process.chaos.trial import SECONDS_OF_FAULTS, run_seed

SEEDS = [2, 4, 10]


def test_these_seeds_have_every_kind_of_fault_between_them():
    kinds = {entry.kind for seed in SEEDS for entry in entries_for(seed, SECONDS_OF_FAULTS)}
    assert kinds == {*WEIGHTS, "kill"}


@pytest.mark.parametrize("seed", SEEDS)
async def test_every_message_is_right_soon_after_the_last_fault(tmp_path, seed):
    outcome = await run_seed(seed, tmp_path)
    print(outcome.transcript)
    assert outcome.complaints == []
    assert outcome.played["guesses"]
