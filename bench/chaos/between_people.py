"""A match between people doesn't need Kafka, so a broker's fault must not keep them waiting."""

import json
import time
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Final, NamedTuple

from cuarenta_runtime.bus import partition_of

from .ledger import Violation, Wait

LONGEST_WAIT_SECONDS: Final = 2
_ASSIGNMENT: Final = "owns partitions"
# A replica logs its assignment a little before or after the gateways act on it.
_AROUND_A_MOVE_SECONDS: Final = 1


class Move(NamedTuple):
    """A replica of match gained or lost the partition. `at` is by the monotonic clock."""

    partition: int
    at: float


class WaitsInAFault(NamedTuple):
    """The seconds of each wait between people. `moved` are those that a move excuses."""

    fault: str
    stayed: list[float]
    moved: list[float]

    def __str__(self) -> str:
        said = f"{len(self.stayed)} waits, the longest {max(self.stayed, default=0):.2f} s"
        if self.moved:
            said += f"; {len(self.moved)} more as partitions moved, up to {max(self.moved):.1f} s"
        return said

    def violations(self, timed: bool) -> Iterator[Violation]:
        if not (self.stayed or self.moved):
            yield Violation("between people", f"during {self.fault}, no wait was measured")
        elif timed and (slow := [each for each in self.stayed if each > LONGEST_WAIT_SECONDS]):
            detail = f"during {self.fault}, {len(slow)} waits were long, up to {max(slow):.1f} s"
            yield Violation("between people", detail)


def waits_in(
    fault: str,
    period: tuple[float, float],
    waits: Iterable[Wait],
    moves: list[Move],
    partitions: int,
) -> WaitsInAFault:
    """Every wait that overlaps the fault's period counts whole."""
    found = WaitsInAFault(fault, [], [])
    for wait in waits:
        if wait.has_rival or wait.ended < period[0] or wait.began > period[1]:
            continue
        partition = partition_of(wait.match_id, partitions)
        since, until = wait.began - _AROUND_A_MOVE_SECONDS, wait.ended + _AROUND_A_MOVE_SECONDS
        moved = any(move.partition == partition and since <= move.at <= until for move in moves)
        (found.moved if moved else found.stayed).append(wait.seconds)
    return found


def moves_in(data: Path) -> list[Move]:
    """From match's logs. A rebalance that gives a replica what it had moves nothing."""
    moves, to_monotonic = [], time.monotonic() - time.time()
    for log in data.glob("logs/match-*.log"):
        owned = set[int]()
        for line in log.read_text(errors="replace").splitlines():
            if f'"message": "{_ASSIGNMENT}"' in line:
                entry = json.loads(line)
                at = datetime.fromisoformat(entry["time"]).timestamp() + to_monotonic
                moves += [Move(each, at) for each in owned ^ set(entry["partitions"])]
                owned = set(entry["partitions"])
    return moves
