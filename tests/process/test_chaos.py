"""A few seeds of faults. `python -m tests.process.chaos FIRST LAST` runs more."""

import pytest

from tests.process.chaos.trial import run_seed


@pytest.mark.parametrize("seed", [1, 2, 3])
async def test_every_message_is_right_soon_after_the_last_fault(tmp_path, seed):
    outcome = await run_seed(seed, tmp_path)
    print(outcome.transcript)
    assert outcome.complaints == []
