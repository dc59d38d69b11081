"""The order in which the workers of a parallel run take the test files."""

from itertools import count

WAITING_FOLDERS = ("process", "processes")
"""The tests in these folders run the real process, and spend much of their time waiting for it."""

BUSY_FILES_PER_WAITING_FILE = 4


def with_waiting_files_spread(tests):
    """Deal the waiting files out among the others, so that the cores have work while they wait.

    The waiting files run out first, so none of them is left to run alone at the end.
    """
    waiting_places, busy_places = count(step=BUSY_FILES_PER_WAITING_FILE), count()
    places = {
        path: next(waiting_places if path.parent.name in WAITING_FOLDERS else busy_places)
        for path in dict.fromkeys(test.path for test in tests)
    }
    return sorted(tests, key=lambda test: (places[test.path], test.path))
