"""How far a reader of the feed is behind, by this replica's clock alone."""

import time

from .cursor import Cursor


class Lag:
    """Tell it now and then where the reader and the feed's head are."""

    def __init__(self) -> None:
        self._current_at = time.monotonic()
        self._goal, self._goal_set_at = Cursor(), self._current_at
        self._stalled: tuple[Cursor, float] | None = None

    def seconds(self) -> float:
        """All that was stored longer ago than this has been read. With no news, it grows."""
        return time.monotonic() - self._current_at

    def stalled_seconds(self) -> float:
        """For how long the reader has had something to read, and has not moved."""
        return time.monotonic() - self._stalled[1] if self._stalled else 0

    def note(self, place: Cursor, head: Cursor) -> None:
        now = time.monotonic()
        if place == head or self._goal <= place < head:
            self._current_at = now if place == head else self._goal_set_at
            self._goal, self._goal_set_at = head, now
        if place == head:
            self._stalled = None
        elif self._stalled is None or self._stalled[0] != place:
            self._stalled = (place, now)
