"""A place in the feed."""

import re
from functools import lru_cache
from typing import Final

from msgspec import Struct

from cuarenta_contracts.base import RefusedError

_WRITTEN: Final = re.compile(r"([0-9]{1,18})(?:\.([0-9]{1,9}))?")


class Cursor(Struct, frozen=True, order=True):
    """Past every commit up to `position`, and past the first `events` of the next commit.

    So the place after a commit's last event has one spelling, and cursors compare field by field.
    """

    position: int = 0
    events: int = 0

    def __str__(self) -> str:
        return f"{self.position}.{self.events}" if self.events else str(self.position)

    @staticmethod
    @lru_cache(16)  # On the topic, one message's cursor is the next one's `previous`.
    def parse(text: str) -> "Cursor":
        """Empty text is the beginning."""
        if (found := _WRITTEN.fullmatch(text.strip() or "0")) is None:
            raise RefusedError("invalid_request", "after: give the `cursor` of an event.")
        return Cursor(int(found[1]), int(found[2] or 0))
