"""The match service, put together."""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Final

from cuarenta_contracts.topics import COMMANDS
from cuarenta_runtime.bus import Subscription
from cuarenta_runtime.service import Blueprint, PeriodicTask, Service, Wiring

from .commands.admission import Admission
from .commands.handler import CommandHandler
from .commands.idle_clock import IdleClock
from .feed.history import History
from .feed.relay import Relay
from .log.cache import CachedStore
from .log.store import EventStore
from .projections.directory import Directory
from .queries import Queries
from .settings import MatchSettings
from .sweep import Sweep


def build(
    wiring: Wiring[MatchSettings], new_seed: Callable[[], str] = lambda: secrets.token_hex(32)
) -> Service:
    settings, database, bus, clock = wiring.settings, wiring.database, wiring.bus, wiring.clock
    assert database is not None
    store, directory = EventStore(database), Directory(database)
    cache, admission = CachedStore(store, settings, clock), Admission(directory, settings)
    idle_clock = IdleClock(database, bus, settings, clock)
    handler = CommandHandler(wiring, cache, admission, idle_clock, new_seed)
    sweep = Sweep(database, admission, bus, settings, clock)
    return Service(
        subscriptions=[
            Subscription("match", COMMANDS, handler.handle, on_assign=lambda _: cache.clear())
        ],
        query_handlers=[
            *Queries(store, cache, directory, idle_clock, settings).handlers(),
            *History(database).handlers(),
        ],
        periodic_tasks=[
            PeriodicTask(settings.sweep_seconds, sweep.run),
            PeriodicTask(settings.relay_seconds, Relay(database, bus, cache).run),
        ],
    )


BLUEPRINT: Final = Blueprint("match", MatchSettings, build, Path(__file__).with_name("migrations"))
