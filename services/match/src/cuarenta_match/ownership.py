"""Which matches are this replica's: those on the partitions of `commands` that Kafka gave it.

It keeps them until it hears of another assignment, so people play on while Kafka is down. Two
replicas may then both take themselves for a match's owner. That is safe, since the log's key lets
only one of them append, and gateways go to the one that was assigned last.
"""

import logging
import time
from collections.abc import Sequence

from cuarenta_contracts.link import Claim
from cuarenta_contracts.topics import COMMANDS
from cuarenta_runtime.bus import Bus, partition_of

log = logging.getLogger(__name__)


class Ownership:
    def __init__(self, bus: Bus) -> None:
        self.partitions = frozenset[int]()
        self._bus, self._assigned_at = bus, time.monotonic()

    def assign(self, partitions: Sequence[int]) -> None:
        self.partitions, self._assigned_at = frozenset(partitions), time.monotonic()
        log.info("owns partitions", extra={"partitions": sorted(partitions)})

    def partition_of(self, match_id: str) -> int:
        return partition_of(match_id, self._bus.partitions(COMMANDS) or 1)

    def owns(self, match_id: str) -> bool:
        return self.partition_of(match_id) in self.partitions

    def claim(self) -> Claim:
        count = self._bus.partitions(COMMANDS) or 1
        return Claim(self.partitions, count, time.monotonic() - self._assigned_at)
