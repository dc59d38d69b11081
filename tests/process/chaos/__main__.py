"""Run a range of seeds, several at a time. The exit code is 1 if any fails.

Usage: python -m tests.process.chaos FIRST LAST [AT_ONCE]

A seed that fails leaves its database and a transcript in a temporary folder.
"""

import asyncio
import shutil
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path
from statistics import median

from tests.process.chaos.trial import Outcome, run_seed


async def run_and_report(seed, turns):
    async with turns:
        folder = Path(tempfile.mkdtemp(prefix=f"chaos-{seed}-"))
        try:
            outcome = await run_seed(seed, folder)
        except Exception as error:
            complaint = f"The run broke off: {error!r}"
            outcome = Outcome([complaint], 0, traceback.format_exc(), Counter())
    if outcome.complaints:
        (transcript := folder / "transcript.txt").write_text(outcome.transcript)
        print(f"Seed {seed} FAILED. See {transcript}", *outcome.complaints, sep="\n  ", flush=True)
    else:
        shutil.rmtree(folder)
        print(f"Seed {seed} recovered in {outcome.recovery:.1f} s", flush=True)
    return outcome


async def main(first, last, at_once=4):
    seeds, turns = range(first, last + 1), asyncio.Semaphore(at_once)
    outcomes = await asyncio.gather(*(run_and_report(seed, turns) for seed in seeds))
    failed = [seed for seed, outcome in zip(seeds, outcomes, strict=True) if outcome.complaints]
    print(f"{len(seeds) - len(failed)} of {len(seeds)} seeds passed. Failed: {failed or 'none'}")
    if times := [outcome.recovery for outcome in outcomes if not outcome.complaints]:
        print(f"Recovery: median {median(times):.1f} s, slowest {max(times):.1f} s")
    played = sum((outcome.played for outcome in outcomes), Counter())
    print("Played:", ", ".join(f"{count:,} {name}" for name, count in played.items()))
    return not failed


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    sys.exit(0 if asyncio.run(main(*map(int, sys.argv[1:]))) else 1)
