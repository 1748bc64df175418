"""Everything that the public topic has held, across the faults that empty Kafka."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiokafka.errors import KafkaError

from cuarenta_contracts.base import Json, UnavailableError
from cuarenta_contracts.topics import EVENTS
from cuarenta_eventsourcing.feed.order import FeedOrder, Progress
from cuarenta_runtime.kafka.admin import read_topic

from ..deployment import Deployment, until


class TopicCopy:
    def __init__(self, on: Deployment) -> None:
        self._on = on
        self._before_wipes: list[Json] = []
        self._wipes: list[tuple[int, asyncio.Task[Progress]]] = []

    @asynccontextmanager
    async def across_a_wipe(self) -> AsyncIterator[None]:
        published = (await self._progress()).published
        self._before_wipes += await self._read()
        yield
        # Not awaited here, since PostgreSQL may be down and a recovery is about to be timed.
        self._wipes.append((published, asyncio.create_task(self._progress())))

    async def whole(self) -> tuple[list[Json], list[tuple[int, int]]]:
        """Once the relay has nothing left: the events, and the ranges that wipes may have taken."""

        async def has_caught_up() -> bool:
            now = await self._progress()
            return now.published >= now.numbered and not now.has_unnumbered

        with suppress(TimeoutError):
            await until(has_caught_up, "the relay", 60)
        wiped = [(after, (await later).numbered) for after, later in self._wipes]
        return self._before_wipes + await self._read(), wiped

    async def _read(self) -> list[Json]:
        events: list[Json] = []

        async def read() -> bool:
            with suppress(KafkaError, OSError):
                async with asyncio.timeout(60):
                    records = read_topic(self._on.settings, EVENTS)
                    events[:] = [json.loads(record.value or b"") async for record in records]
                return True
            return False

        await until(read, "the topic")
        return events

    async def _progress(self) -> Progress:
        database, found = self._on.database("match"), []

        async def read() -> bool:
            with suppress(UnavailableError):
                found.append(await FeedOrder(database).progress())
            return bool(found)

        try:
            await until(read, "the relay's progress")
        finally:
            await database.close()
        return found[0]
