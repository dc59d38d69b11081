"""Read lists of 1,000 and 10,000 entries with clues, and report the time and the peak memory.

Usage: python -m benchmarks.lists

Each time is the CPU time of the best of three runs, from a file's bytes to the checked entries. The
exit code is 1 if 10,000 entries of text take a second, or if ten times the entries take over
fifteen times the time or the memory.
"""

import random
import sys
import time
import tracemalloc
from collections.abc import Callable

from bot.chat.lists.spreadsheet import csv_file
from bot.game.own_list import decode_file
from bot.game.word_filter import NO_FILTER
from bot.services.lists.own_lists import Draft
from bot.services.lists.previews import examine
from tests.harness import workbooks
from wordlists.languages import language
from wordlists.word_list import WordList

Rows = list[tuple[str, str]]
SMALL, LARGE, MOST_SECONDS, MOST_GROWTH = 1_000, 10_000, 1.0, 15


def tripled(rows: Rows) -> bytes:
    return csv_file((word, f"{clue} sooo") for word, clue in rows)


CASES: dict[str, tuple[str, Callable[[Rows], bytes]]] = {
    "CSV": ("en", csv_file),
    "CSV with a tripled letter in each clue": ("en", tripled),
    "CSV in German": ("de", csv_file),
    "CSV in Russian": ("ru", csv_file),
    ".xlsx": ("en", lambda rows: workbooks.xlsx(Words=rows)),
    ".ods": ("en", workbooks.ods),
}


def rows_of(code: str, size: int) -> Rows:
    chance, lexicon = random.Random(1), WordList(code)
    words, everyday = sorted(lexicon.guesses(6) - lexicon.slurs()), lexicon.secrets(5)
    return [
        (word, "A " + " ".join(chance.sample(everyday, 6)) + ".")
        for word in chance.sample(words, size)
    ]


def measure(code: str, data: bytes, size: int) -> tuple[float, float]:
    """Return the seconds and the MiB of Python's memory that reading the file takes."""
    draft = Draft("Words", language(code), WordList(code), NO_FILTER, replaces=False)

    def read() -> float:
        began = time.process_time()
        found = examine(draft, decode_file(data, draft.language))
        assert len(found.words.entries) > 0.99 * size
        return time.process_time() - began

    seconds = min(read() for _ in range(3))
    tracemalloc.start()
    read()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return seconds, peak / 2**20


def main() -> int:
    passed = True
    for name, (code, write) in CASES.items():
        small, large = (measure(code, write(rows_of(code, n)), n) for n in (SMALL, LARGE))
        figures = (f"{1000 * seconds:.0f} ms, {mib:.1f} MiB" for seconds, mib in (small, large))
        print(f"| {name} | {' | '.join(figures)} |", flush=True)
        passed &= large[0] < MOST_SECONDS or not name.startswith("CSV")
        passed &= all(more < MOST_GROWTH * less for less, more in zip(small, large, strict=True))
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
