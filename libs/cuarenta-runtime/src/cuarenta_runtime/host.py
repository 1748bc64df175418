"""Running services: one in a cluster's process, or all four in the embedded mode."""

import asyncio
import logging
import math
import os
import socket
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Final

from prometheus_client import Gauge

from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.queries import Health, Nothing, health_of

from .bus import DEAD_LETTER_COUNT, Bus, Subscription
from .database import Condition, Database
from .links.link import AcceptLink
from .peer_check import wait_for_peers
from .queries import QueryHandler
from .service import Blueprint, PeriodicTask, Service, Wiring

log = logging.getLogger(__name__)

_STUCK_SECONDS: Final = 120
_STOP_SECONDS: Final = 8
_BUS_PATIENCE_SECONDS: Final = 15
_DATABASE_CHECK_SECONDS: Final = 2
_DISK_CHECK_SECONDS: Final = 60
_PAUSE_AFTER_SECONDS: Final = 5  # A database that only restarts is not worth a rebalance.

DEPENDENCY_UP = Gauge("cuarenta_dependency_up", "1 if it is within reach", ["dependency"])
DISK_FREE = Gauge("cuarenta_disk_free_bytes", "The room left for it, or NaN", ["database"])


class Host:
    """It is `serving` queries from when its tables are current, and through `draining` too."""

    def __init__(self, bus: Bus) -> None:
        self.serving = self.draining = self._has_started = False
        self.query_handlers: list[QueryHandler[Any, Any]] = []
        self.accept_link: AcceptLink | None = None
        self._bus = bus
        self._services: list[Service] = []
        self._databases: dict[str, tuple[Database, Path]] = {}
        self._replica = f"{socket.gethostname()}:{os.getpid()}"
        self._peer_checks: list[Callable[[], Awaitable[None]]] = []
        self._disk_checks: list[PeriodicTask] = []
        self._conditions: dict[str, Condition] = {}
        self._reached_at: dict[str, float] = {}
        self._subscriptions: dict[str, Sequence[Subscription[Any]]] = {}

    def add(self, blueprint: Blueprint[Any], wiring: Wiring[Any]) -> None:
        if wiring.database and blueprint.migrations:
            self._databases[blueprint.name] = (wiring.database, blueprint.migrations)
            self._conditions[blueprint.name] = "unreachable"
            disk_gb = wiring.settings.database_disk_gb
            measure = partial(_measure_room, blueprint.name, wiring.database, disk_gb)
            self._disk_checks.append(PeriodicTask(_DISK_CHECK_SECONDS, measure))
        asks = blueprint.asks
        self._peer_checks.append(partial(wait_for_peers, asks, wiring.peers, wiring.settings))
        self.include(service := blueprint.build(wiring))
        self._subscriptions[blueprint.name] = service.subscriptions
        self.query_handlers.append(QueryHandler(health_of(blueprint.name), self._answer_health))

    def include(self, service: Service) -> None:
        self._services.append(service)
        self.query_handlers += service.query_handlers
        self.accept_link = service.accept_link or self.accept_link
        for subscription in service.subscriptions:
            DEAD_LETTER_COUNT.labels(subscription.topic.name)  # Exported as 0 from the start.

    @property
    def ready(self) -> bool:
        """Whether it should be sent work. An outage after its start doesn't change that."""
        return self._has_started and not self.draining

    @property
    def alive(self) -> bool:
        """False only if a handler is stuck. Waiting out an outage is not being stuck."""
        return not any(
            each.busy_since is not None and time.monotonic() - each.busy_since > _STUCK_SECONDS
            for service in self._services
            for each in service.subscriptions
        )

    @property
    def health(self) -> Health:
        dependencies = {"bus": self._bus.consuming}
        if self.accept_link:
            subscriptions = [each for service in self._services for each in service.subscriptions]
            dependencies["link"] = all(each.may_join() for each in subscriptions)
        if self._conditions:
            dependencies["database"] = "unreachable" not in self._conditions.values()
            dependencies["disk"] = "full" not in self._conditions.values()
        return Health(dependencies=dependencies, replica=self._replica, clock=time.time())

    async def migrate(self) -> None:
        for name, (database, versions) in self._databases.items():
            from .migrations import migrate
            from .restore_mark import is_marked

            async with database.read() as connection:
                if await connection.run_sync(is_marked):
                    raise UnavailableError(
                        f"a restore into {name}'s database has not finished. If it was stopped,"
                        " run `cuarenta restore` again."
                    )
            await migrate(database, name, versions)

    async def run(self, stop: asyncio.Event, drain_seconds: float = 0) -> None:
        """Serve until `stop`; then go unready, drain, let clients go, and finish the batches."""
        for name in self.health.dependencies:
            DEPENDENCY_UP.labels(name).set_function(partial(self._is_up, name))
        try:
            await self._wait_for_tables(stop)
            if not stop.is_set():
                await self._serve(stop, drain_seconds)
        finally:
            for database, _ in self._databases.values():
                await database.close()

    async def _serve(self, stop: asyncio.Event, drain_seconds: float) -> None:
        stop_serving, stop_bus = asyncio.Event(), asyncio.Event()
        subscriptions = [each for service in self._services for each in service.subscriptions]
        periodic_tasks = [task for service in self._services for task in service.periodic_tasks]
        await self._check_databases()
        periodic_tasks.append(PeriodicTask(_DATABASE_CHECK_SECONDS, self._watch_databases))
        periodic_tasks += self._disk_checks
        async with asyncio.TaskGroup() as tasks:
            bus = tasks.create_task(self._bus.run(subscriptions, stop_bus))
            repeating = [tasks.create_task(_repeat(each)) for each in periodic_tasks]
            servers = [
                tasks.create_task(_serve(service, stop_serving)) for service in self._services
            ]
            self.serving = True
            starting = tasks.create_task(self._finish_starting())
            await stop.wait()
            self.draining = True
            starting.cancel()
            log.info("stopping")
            await asyncio.sleep(drain_seconds)
            stop_serving.set()
            await _finish(servers)
            for service in self._services:
                if service.hand_over:
                    await service.hand_over()
            stop_bus.set()
            await _finish([bus])  # The batch in hand may need a periodic task to finish.
            for task in repeating:
                task.cancel()

    async def _finish_starting(self) -> None:
        for check in self._peer_checks:
            await check()
        # Rivals need the bus, but if that is down the rest is still worth serving.
        with suppress(TimeoutError):
            async with asyncio.timeout(_BUS_PATIENCE_SECONDS):
                while not self._bus.consuming:
                    await asyncio.sleep(0.02)
        self._has_started = True

    async def _wait_for_tables(self, stop: asyncio.Event) -> None:
        last_cause = None
        while not stop.is_set():
            try:
                await self.migrate()
                return
            except UnavailableError as error:
                if str(error) != last_cause:
                    log.warning("waiting for the database", extra={"cause": str(error)})
                last_cause = str(error)
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), 0.5)

    async def _watch_databases(self) -> None:
        """More closely during an outage, since players wait until its end is noticed."""
        await self._check_databases()
        while "unreachable" in self._conditions.values():
            await asyncio.sleep(_DATABASE_CHECK_SECONDS / 4)
            await self._check_databases()

    async def _check_databases(self) -> None:
        for name, (database, _) in self._databases.items():
            before, condition = self._conditions[name], await database.condition()
            self._conditions[name] = condition
            if condition == "full" and before != "full":
                log.error("the disk is full: plays get 503 until there is room", extra={"of": name})
            if condition == "well":
                self._reached_at[name] = time.monotonic()
            lost_for = time.monotonic() - self._reached_at.get(name, -math.inf)
            for subscription in self._subscriptions[name]:
                subscription.paused = lost_for > _PAUSE_AFTER_SECONDS

    def _is_up(self, dependency: str) -> float:
        return self.health.dependencies[dependency]

    async def _answer_health(self, _: Nothing) -> Health:
        return self.health


async def _measure_room(name: str, database: Database, disk_gb: float | None) -> None:
    free = await database.free_bytes(disk_gb)  # First, or a failure would export a 0.
    DISK_FREE.labels(name).set(free)


async def _serve(service: Service, stop: asyncio.Event) -> None:
    if service.serve:
        await service.serve(stop)


async def _finish(tasks: Sequence[asyncio.Task[None]]) -> None:
    _, unfinished = await asyncio.wait(tasks, timeout=_STOP_SECONDS)
    for task in unfinished:
        task.cancel()


async def _repeat(task: PeriodicTask) -> None:
    while True:
        began = time.monotonic()
        try:
            await task.run()
        except UnavailableError as error:
            log.debug("a periodic task waits for an outage to end", extra={"cause": str(error)})
        except Exception:
            log.exception("a periodic task failed")
        # It keeps its rhythm on a busy loop, but one that always overruns still lets others in.
        await asyncio.sleep(max(began + task.every - time.monotonic(), task.every / 4))
