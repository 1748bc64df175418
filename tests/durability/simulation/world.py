"""Replicas of the real services, which crash and come back."""

import asyncio
import random
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from unittest.mock import patch

from sqlalchemy import text, update

from bench.chaos.ledger import Ledger
from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_eventsourcing.tables import progress
from cuarenta_gateway import service as gateway
from cuarenta_match import service as match
from cuarenta_rivals import service as rivals
from cuarenta_runtime.service import Wiring
from cuarenta_season import service as season

from .broker import Broker
from .links import SteppedDialer
from .seams import SteppedBus, SteppedDatabase, SteppedPeers, answer

BLUEPRINTS = {each.BLUEPRINT.name: each.BLUEPRINT for each in (match, rivals, season, gateway)}
EPOCH = 1_800_000_000  # The middle of January 2027.


@dataclass(frozen=True)
class Weather:
    """The chance of each mishap: for a message on a link or in Kafka, and then for a step."""

    cut: float = 0
    lost: float = 0
    late: float = 0
    repeated: float = 0
    crash: float = 0
    stall: float = 0
    failure: float = 0


class World:
    """A test sets `weather` for chance, or else chooses its mishaps.

    `loses` picks messages of Kafka's, `cuts` the frames that break their link, `crashes` a
    replica's steps, and `can_find` the replicas of match that are in DNS.
    """

    def __init__(self, seed, databases, settings):
        self.dice, self.databases, self.settings = random.Random(seed), databases, settings
        self.clock_error, self.clock_errors = 0, Counter()  # Of all services, and of one by name.
        self.weather, self.mishaps = Weather(), Counter()
        self.loses = lambda outgoing: False
        self.cuts = lambda frame: False
        self.can_find = lambda process: True
        self.crashes = lambda process, step: False
        self.broker, self.processes, self.wires = Broker(self.dice), [], []
        self.addresses = count()
        self.loop = asyncio.get_running_loop()
        self.ledger = Ledger(self.loop.time)

    def clock(self):
        return EPOCH + self.loop.time() + self.clock_error

    def happens(self, mishap, chance):
        happened = chance > 0 and self.dice.random() < chance
        self.mishaps[mishap] += happened
        return happened

    def start(self, *names):
        self.processes += [Process(self, name) for name in names]

    def stop(self, name):
        for process in self.replicas(name):
            process.kill()

    def restart(self, name, **settings):
        self.stop(name)
        self.settings[name] = self.settings[name].model_copy(update=settings)
        self.start(name, name)

    async def empty(self, name):
        """Make a service's database as it is just after its migrations."""
        tables = text("SELECT name FROM sqlite_master WHERE type = 'table'")
        async with self.databases[name].write() as connection:
            for table in await connection.scalars(tables):
                if table == progress.name:
                    await connection.execute(update(progress).values(numbered=0, published=0))
                elif not table.endswith("_schema"):
                    await connection.execute(text(f"DELETE FROM {table}"))

    def replicas(self, name):
        return [process for process in self.processes if process.name == name]

    async def call(self, name, work):
        """Run `work(process)` inside some replica, which may die before it answers."""
        if not (replicas := self.replicas(name)):
            raise UnavailableError(f"no {name} is running")
        process = self.dice.choice(replicas)
        task = process.spawn(work(process))
        try:
            await asyncio.wait([task])
        except asyncio.CancelledError:
            task.add_done_callback(_drop_answer)
            raise
        if task.cancelled():
            raise UnavailableError(f"{name} crashed")
        return task.result()

    async def ask(self, query, question):
        return await self.call(query.service, lambda process: answer(process, query, question))


def _drop_answer(task):
    """A refusal is an answer too, and is lost with a caller that crashed. Other errors count."""
    with suppress(asyncio.CancelledError, RefusedError, UnavailableError):
        task.result()


class Process:
    def __init__(self, world, name):
        self.world, self.name, self.alive = world, name, True
        self.address = f"{name}-{next(world.addresses)}"
        self.stalled_until = 0
        self.bus, self._tasks = SteppedBus(self), []
        database = world.databases.get(name)
        database = database and SteppedDatabase(self, database)
        wiring = Wiring(
            world.settings[name],
            self.bus,
            SteppedPeers(self),
            database,
            self._clock,
            dialer=SteppedDialer(self),
        )
        self.service = self._build(wiring)
        for subscription in self.service.subscriptions:
            self.spawn(world.broker.consume(self, subscription))
        self.tasks = {
            getattr(task.run, "__qualname__", None): self.spawn(self._repeat(task))
            for task in self.service.periodic_tasks
        }

    def _clock(self):
        return self.world.clock() + self.world.clock_errors[self.name]

    def spawn(self, work):
        self._tasks.append(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.remove)
        return task

    def kill(self):
        self.alive = False
        self.world.processes.remove(self)
        for task in self._tasks:
            task.cancel()

    async def step(self, name):
        """Other work runs meanwhile, and now and then a lot of it."""
        world = self.world
        stalls = world.happens("stall", world.weather.stall)
        await asyncio.sleep(world.dice.uniform(0, 8 if stalls else 0.01))
        await asyncio.sleep(self.stalled_until - world.loop.time())
        self.may_crash(name)

    def may_crash(self, step):
        world, name = self.world, self.name
        chance = world.weather.crash
        if self.alive and (
            world.crashes(self, step) or world.happens(f"crash of {name} at {step}", chance)
        ):
            self.kill()
            world.loop.call_later(world.dice.uniform(0, 1), world.start, name)
        if not self.alive:
            raise asyncio.CancelledError

    def may_fail(self):
        if self.world.happens("failure", self.world.weather.failure):
            raise UnavailableError("no answer came")

    def _build(self, wiring):
        if self.name == "match":
            return match.build(wiring, lambda: self.world.dice.randbytes(32).hex())
        # A gateway is all there but for HTTP, in place of which players use its `parts`.
        with patch.object(gateway, "create_app", self._take_parts):
            return BLUEPRINTS[self.name].build(wiring)

    def _take_parts(self, parts):
        self.parts, parts.readiness.listening = parts, True

    async def _repeat(self, task):
        await asyncio.sleep(self.world.dice.uniform(0, task.every))
        while True:
            with suppress(UnavailableError):
                await task.run()
            await asyncio.sleep(task.every)
