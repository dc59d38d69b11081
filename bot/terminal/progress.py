"""One progress bar for a job that has many steps."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from rich.console import Console
from rich.markup import escape
from rich.progress import Progress


@contextmanager
def progress_bar(first_step: str) -> Iterator[Callable[[Iterable[Any], int, str], Iterable[Any]]]:
    """Yield a function that takes a step's items, their number and its name, and yields them."""
    with Progress(console=Console(stderr=True)) as progress:
        task = progress.add_task(escape(first_step), total=None)

        def track(items: Iterable[Any], total: int, step: str) -> Iterable[Any]:
            progress.reset(task, description=step)
            return progress.track(items, total, task_id=task)

        yield track
        progress.update(task, description="Done", total=1, completed=1)
