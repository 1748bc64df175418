"""A service, as plain parts. What runs them (a process, the embedded mode, a test) is elsewhere."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

from .bus import Bus, Subscription
from .database import Database
from .links.link import AcceptLink, Dialer
from .queries import Peers, QueryHandler
from .settings import Settings

if TYPE_CHECKING:
    from opentelemetry.trace import Tracer

S = TypeVar("S", bound=Settings)
Clock: TypeAlias = Callable[[], float]


@dataclass(frozen=True)
class Wiring(Generic[S]):
    """All that a service may touch. There is a `tracer` only while tracing is on.

    Only the gateway uses the `dialer`.
    """

    settings: S
    bus: Bus
    peers: Peers
    database: Database | None = None
    clock: Clock = time.time
    tracer: "Tracer | None" = None
    dialer: Dialer | None = None


@dataclass(frozen=True)
class PeriodicTask:
    """Run at start-up and then every so often. One that fails is simply run again next time.

    So a loop that returns only by failing is restarted after a pause.
    """

    every: float
    run: Callable[[], Awaitable[None]]


@dataclass(frozen=True)
class Service:
    """`serve` runs beside the rest until its event is set, and is the first to stop.

    `hand_over` runs next, while the bus can still publish.
    """

    subscriptions: Sequence[Subscription[Any]] = ()
    query_handlers: Sequence[QueryHandler[Any, Any]] = ()
    periodic_tasks: Sequence[PeriodicTask] = ()
    serve: Callable[[asyncio.Event], Awaitable[None]] | None = None
    hand_over: Callable[[], Awaitable[None]] | None = None
    accept_link: AcceptLink | None = None


@dataclass(frozen=True)
class Blueprint(Generic[S]):
    """`migrations` is the folder of a service with a database. `asks` names its peers' settings."""

    name: str
    settings: type[S]
    build: Callable[[Wiring[S]], Service]
    migrations: Path | None = None
    asks: tuple[str, ...] = ()
    secure_delete: bool = False  # For a database that holds what people may have erased.
