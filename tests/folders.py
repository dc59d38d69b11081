"""Where the tests keep their databases."""

import shutil
from pathlib import Path

SHARED_MEMORY = Path("/dev/shm")
BYTES_NEEDED = 4 * 2**30


def folder_in_memory():
    """Return a folder whose writes wait for no disk, or None if there is no large one."""
    has_room = SHARED_MEMORY.is_dir() and shutil.disk_usage(SHARED_MEMORY).free > BYTES_NEEDED
    return SHARED_MEMORY if has_room else None
