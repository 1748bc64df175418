"""Showing how far a long task has got."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from tqdm import tqdm

from cuarenta_eventsourcing.feed.cursor import Cursor


def progress(task: str, total: int, unit: str = "matches") -> "tqdm[NoReturn]":
    """A bar on a terminal; in a log, a line now and then, and none for a short task."""
    quiet: dict[str, Any] = {} if os.isatty(2) else {"mininterval": 10, "delay": 10}
    return tqdm(desc=task, total=total, unit=f" {unit}", leave=False, **quiet)


@contextmanager
def feed_progress(task: str) -> Iterator[Callable[[Cursor, Cursor], None]]:
    """For reading the feed. Tell it the cursor that was reached, and the head."""
    with progress(task, 0, "commits") as bar:

        def show(reached: Cursor, head: Cursor) -> None:
            bar.total = head.position
            bar.update(reached.position - bar.n)

        yield show
