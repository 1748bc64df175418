"""The `eventsourcing` library reading a log of its own, as a yardstick for reading ours."""

import time
from pathlib import Path
from typing import Final
from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

_EVENTS_A_MATCH: Final = 170
_PAGE: Final = 1000


class _Match(Aggregate):
    @event("CardPlayed")
    def play(self, seat: int, card: str, take: list[str]) -> None:
        self.last = card


def events_a_second(file: Path, events: int) -> float:
    """It reads them from SQLite in their order, and decodes each. It encodes none."""
    settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(file)}
    application = Application[UUID](settings)
    for _ in range(events // _EVENTS_A_MATCH):
        match = _Match()
        for number in range(_EVENTS_A_MATCH - 1):
            match.play(number % 2, "7H", ["7C", "JD"])
        application.save(match)
    began, read = time.monotonic(), 0
    while page := application.recorder.select_notifications(read + 1, _PAGE):
        read += len([application.mapper.to_domain_event(each) for each in page])
    seconds = time.monotonic() - began
    application.close()
    return read / seconds
