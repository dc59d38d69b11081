import shutil

import pytest

from tests.storage.audit import connect


@pytest.fixture
def crash(tmp_path_factory):
    """Run a script, and leave its changes only in the write-ahead log, as kill -9 would."""

    def crash(path, script):
        aside = tmp_path_factory.mktemp("crash")
        files = [path, path.with_name(f"{path.name}-wal")]
        with connect(path) as db:
            db.executescript(f"PRAGMA journal_mode = WAL; {script}")
            for file in files:
                shutil.copy(file, aside)
        for file in files:
            shutil.copy(aside / file.name, file)

    return crash
