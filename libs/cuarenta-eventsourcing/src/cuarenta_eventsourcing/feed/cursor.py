"""A place in the feed."""

from msgspec import Struct

from cuarenta_contracts.base import RefusedError


class Cursor(Struct, frozen=True, order=True):
    """Past every commit up to `position`, and past the first `events` of the next commit.

    So the place after a commit's last event has one spelling, and cursors compare field by field.
    """

    position: int = 0
    events: int = 0

    def __str__(self) -> str:
        return f"{self.position}.{self.events}" if self.events else str(self.position)

    @staticmethod
    def parse(text: str) -> "Cursor":
        """Empty text is the beginning."""
        position, dot, events = (text := text.strip() or "0").partition(".")
        is_number = text.isascii() and position.isdigit() and (not dot or events.isdigit())
        if not is_number or len(position) > 18 or len(events) > 9:
            raise RefusedError("invalid_request", "after: give the `cursor` of an event.")
        return Cursor(int(position), int(events or 0))
