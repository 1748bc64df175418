"""Which time counts against a player, and so when a match's time is up.

A player's time runs only while some gateway's heartbeats reach the match's owner. They come on the
same link as plays and wait in the same queue, so a gap means that a play might not have got
through, and the time starts over. Each partition's unbroken run of heartbeats is stored, so that
the deadline stays the same when the partition moves to another replica.
"""

import asyncio
import math
from collections.abc import Sequence
from typing import Final, NamedTuple

from sqlalchemy import Column, Double, Integer, MetaData, Table, select

from cuarenta_contracts.link import Heartbeat
from cuarenta_runtime.bulk import Row, Step, write_rows
from cuarenta_runtime.database import Database
from cuarenta_runtime.prepared import Prepared
from cuarenta_runtime.service import Clock

from ..domain.match import LONGEST_PAUSE_SECONDS, Match
from ..ownership import Ownership
from ..projections.timers import make_all_due
from ..settings import MatchSettings

_MISSED_BEATS: Final = 3

heartbeats = Table(
    "match_heartbeats",
    MetaData(),
    Column("topic_partition", Integer, primary_key=True),
    Column("first_at", Double, nullable=False),
    Column("last_at", Double, nullable=False),
)


class _Run(NamedTuple):
    first_at: float
    last_at: float


class IdleClock:
    def __init__(
        self, database: Database, ownership: Ownership, settings: MatchSettings, clock: Clock
    ) -> None:
        self._database, self._ownership = database, ownership
        self._settings, self._clock = settings, clock
        self._stored = Prepared(database, select(heartbeats))
        self._gap = settings.heartbeat_seconds * _MISSED_BEATS
        self._refreshing = asyncio.Lock()
        self._runs: dict[int, _Run] = {}
        self._read_at = self._next_start = -math.inf

    def deadline(self, match: Match) -> float | None:
        """When an invite expires, or the time to play or turn up ends. Call `refresh` first."""
        if match.over or match.is_paused or match.rival_on_turn:
            return None
        if match.has_free_seat:
            return match.started_at + self._settings.invite_seconds  # By the calendar.
        return self._running_since(match) + match.time_allowed(self._settings.idle_seconds)

    def seconds_taken(self, match: Match) -> float:
        """The time that counts against the awaited player so far."""
        return self._clock() - self._running_since(match)

    def is_up(self, match: Match) -> bool:
        if match.is_paused:
            return match.changed_at + LONGEST_PAUSE_SECONDS <= self._clock()
        deadline, now = self.deadline(match), self._clock()
        could_play = match.has_free_seat or self._unbroken_run(
            self._ownership.partition_of(match.id), now
        )
        return deadline is not None and deadline <= now and bool(could_play)

    async def refresh(self) -> None:
        """Read the runs again now and then, for the partitions that other replicas own."""
        async with self._refreshing:  # One read does for all who ask at once.
            if abs((now := self._clock()) - self._read_at) > self._settings.heartbeat_seconds / 2:
                self._runs = {row[0]: _Run(*row[1:]) for row in await self._stored.rows()}
                self._read_at = now

    async def hear(self, beats: Sequence[Heartbeat]) -> None:
        """Note a batch's heartbeats for all of this replica's partitions, and `refresh`."""
        # On a full disk this small write may still fit, though no play does.
        if beats and not self._database.was_just_full:
            await self.refresh()
            await self._extend_runs(min(beat.at for beat in beats))
        await self.refresh()

    async def _extend_runs(self, at: float) -> None:
        now, rows = self._clock(), list[Row]()
        for partition in sorted(self._ownership.partitions):
            if partition in self._runs and self._runs[partition].last_at > now + self._gap:
                await make_all_due(self._database, now)  # The clock was set back.
            # A late heartbeat shows a backlog or a gateway's slow clock. Either makes plays lapse,
            # even while another gateway's heartbeats are on time.
            run = self._unbroken_run(partition, now) if now - at <= self._gap else None
            rows.append((partition, run.first_at if run else self._next_run_starts(now), now))
        await write_rows(self._database, {Step("overwrite", heartbeats): rows})
        self._read_at = -math.inf

    def _running_since(self, match: Match) -> float:
        now = self._clock()
        run = self._unbroken_run(self._ownership.partition_of(match.id), now)
        since = run.first_at if run else self._next_run_starts(now)
        # An event from the future was stored before the clock was set back.
        began = match.waiting_since
        return max(since, began) if began <= now + self._gap else since

    def _unbroken_run(self, partition: int, now: float) -> _Run | None:
        run = self._runs.get(partition)
        return run if run and abs(now - run.last_at) <= self._gap else None

    def _next_run_starts(self, now: float) -> float:
        """When a heartbeat is next due, so that a deadline shown just before it still holds."""
        if not now <= self._next_start <= now + self._settings.heartbeat_seconds:
            self._next_start = now + self._settings.heartbeat_seconds
        return self._next_start
