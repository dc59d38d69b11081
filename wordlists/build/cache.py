"""Keeping downloads and the results of slow steps outside the repository."""

import hashlib
import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

T = TypeVar("T")


def cache_folder() -> Path:
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "wordcode-lists")
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def remembered(inputs: str, compute: Callable[[], T]) -> T:
    """Return what `compute` gave for the same inputs before. The result must suit JSON."""
    path = cache_folder() / f"{hashlib.sha256(inputs.encode()).hexdigest()}.json"
    if not path.exists():
        # Renaming a finished file means that another build never reads half of one.
        unfinished = path.with_suffix(f".{os.getpid()}")
        unfinished.write_text(json.dumps(compute()), encoding="utf-8")
        unfinished.replace(path)
    return cast(T, json.loads(path.read_text(encoding="utf-8")))
