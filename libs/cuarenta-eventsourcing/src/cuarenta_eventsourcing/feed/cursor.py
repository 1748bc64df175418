"""A place in the feed."""

import re
from dataclasses import dataclass, field
from typing import Final

from cuarenta_contracts.base import RefusedError

_SPELLING: Final = re.compile(r"([0-9]{1,18})(?:\.([0-9]{1,9})(?:\.([0-9]{1,18}))?)?")


def spell(position: int, events: int, era: int) -> str:
    """A cursor as text. One from before there were eras keeps the spelling that it had."""
    if era:
        return f"{position}.{events}.{era}"
    return f"{position}.{events}" if events else str(position)


@dataclass(frozen=True, order=True, slots=True)
class Cursor:
    """Past every commit up to `position`, and past the first `events` of the next commit.

    So the place after a commit's last event has one spelling, and cursors compare field by field.
    `era` is no part of the place. It lets the log tell whether it gave this cursor out: see
    `eras.py`.
    """

    position: int = 0
    events: int = 0
    era: int = field(default=0, compare=False)

    def __str__(self) -> str:
        return spell(self.position, self.events, self.era)

    @property
    def last_position(self) -> int:
        """That of the last commit which a reader at this cursor has seen, wholly or in part."""
        return self.position + bool(self.events)

    @staticmethod
    def parse(text: str) -> "Cursor":
        """Empty text is the beginning."""
        if (found := _SPELLING.fullmatch(text.strip() or "0")) is None:
            raise RefusedError("invalid_request", "after: give the `cursor` of an event.")
        return Cursor(*map(int, found.groups("0")))
