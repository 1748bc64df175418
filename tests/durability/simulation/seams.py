"""What a service is wired to. Each call is a step, around which anything may happen."""

import asyncio
from contextlib import asynccontextmanager

from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.queries import Health
from cuarenta_contracts.topics import EVENTS
from cuarenta_runtime.kafka.connection import PATIENCE_SECONDS

from .broker import PARTITIONS


class SteppedBus:
    def __init__(self, process):
        self._process, self._world = process, process.world

    @property
    def connected(self):
        return self._world.broker.up and self._process not in self._world.broker.cut_off

    consuming = connected

    def partitions(self, topic):
        return PARTITIONS

    async def publish(self, messages):
        world, weather, messages = self._world, self._world.weather, list(messages)
        if world.broker.is_frozen:
            await asyncio.sleep(PATIENCE_SECONDS)
            raise UnavailableError("the broker doesn't answer")
        if any(outgoing.topic is EVENTS for outgoing in messages):
            await self._publish_acknowledged(messages)
            return
        for outgoing in messages:
            await self._process.step(f"publish {outgoing.topic.name}")
            if not self.connected:
                raise UnavailableError("the broker is down")
            if world.loses(outgoing) or world.happens("lost", weather.lost):
                continue
            if world.happens("late", weather.late):
                self._append_later(outgoing)
            else:
                world.broker.append(outgoing)
            if world.happens("repeated", weather.repeated):
                self._append_later(outgoing)
            self._process.may_fail()

    async def _publish_acknowledged(self, messages):
        """The relay relies on Kafka's acknowledgement: only a publish that fails may lose some."""
        world, weather = self._world, self._world.weather
        await self._process.step("publish events")
        if not self.connected:
            raise UnavailableError("the broker is down")
        fails = world.happens("lost", weather.lost)
        reached = {n: world.dice.randrange(len(messages)) for n in range(PARTITIONS)}
        for number, outgoing in enumerate(messages):
            arrives = not fails or number < reached[outgoing.partition_among(PARTITIONS)]
            if arrives and not world.loses(outgoing):
                world.broker.append(outgoing)
                if world.happens("repeated", weather.repeated):
                    self._append_later(outgoing)
        await self._process.step("events published")
        if fails:
            raise UnavailableError("no acknowledgement came")

    def _append_later(self, outgoing):
        delay = self._world.dice.expovariate(1 / 2)
        asyncio.get_running_loop().call_later(delay, self._world.broker.append, outgoing)


class SteppedDatabase:
    """A write may fail before its commit, or after it."""

    def __init__(self, process, database):
        self._process, self._database = process, database

    def __getattr__(self, name):
        return getattr(self._database, name)

    def read(self):
        return self._reading(self._database.read)

    async def run(self, sql, *values):
        await self._process.step("read")
        self._process.may_fail()
        return await self._database.run(sql, *values)

    def snapshot(self, patience=None):
        return self._reading(self._database.snapshot)

    @asynccontextmanager
    async def write(self, patience=None):
        await self._process.step("begin")
        async with self._database.write() as connection:
            yield connection
            # No time passes here: all the replicas share one connection.
            self._process.may_crash("commit")
            self._process.may_fail()
        await self._process.step("committed")
        self._process.may_fail()

    @asynccontextmanager
    async def _reading(self, begin):
        await self._process.step("read")
        self._process.may_fail()
        async with begin() as connection:
            yield connection


class SteppedPeers:
    def __init__(self, process):
        self._process = process

    async def ask(self, query, question):
        await self._process.step("ask")
        answer = await self._process.world.ask(query, question)
        await self._process.step("answered")
        return answer


async def answer(process, query, question):
    if query.answer is Health:
        return Health(dependencies={"bus": process.bus.consuming})
    handler = next(each for each in process.service.query_handlers if each.query == query)
    return await handler.handle(question)
