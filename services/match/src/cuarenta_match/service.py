"""The match service, put together."""

import secrets
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Final

from cuarenta_contracts.challenges import CHALLENGES
from cuarenta_contracts.notice import NOTICE
from cuarenta_contracts.topics import COMMANDS
from cuarenta_eventsourcing.feed.order import FeedOrder
from cuarenta_runtime.bus import Subscription
from cuarenta_runtime.queries import QueryHandler
from cuarenta_runtime.service import Blueprint, PeriodicTask, Service, Wiring

from .challenges import read_challenges
from .commands.admission import Admission
from .commands.decider import Decider
from .commands.handler import CommandHandler
from .commands.idle_clock import IdleClock
from .commands.inbox import Inbox
from .commands.turns import Turns
from .feed.history import History
from .feed.relay import Relay
from .links.followers import Followers
from .links.gateways import Gateways
from .links.reads import Reads
from .log.cache import CachedStore
from .log.store import MatchStore
from .notice import read_notice
from .ownership import Ownership
from .personal import PersonalData
from .profiles import Profiles
from .projections.directory import Directory
from .queries import Queries
from .settings import MatchSettings
from .sweep import Sweep
from .tournaments.handlers import TournamentHandlers
from .tournaments.process_manager import ProcessManager
from .tournaments.store import TournamentStore

_RETRY_SECONDS: Final = 0.2
_CHECK_SECONDS: Final = 1  # So soon are players told of a match that an operator has voided.
_TOURNAMENT_SECONDS: Final = 0.5


def build(
    wiring: Wiring[MatchSettings], new_seed: Callable[[], str] = lambda: secrets.token_hex(32)
) -> Service:
    settings, database, bus, clock = wiring.settings, wiring.database, wiring.bus, wiring.clock
    assert database is not None
    store, directory, ownership = MatchStore(database), Directory(database), Ownership(bus)
    cache, admission = CachedStore(store, settings, clock), Admission(directory, settings)
    idle_clock = IdleClock(database, ownership, settings, clock)
    reads = Reads(store, cache, idle_clock)
    followers, turns = Followers(reads, cache, directory, settings.away_seconds, clock), Turns(bus)
    decider = Decider(admission, idle_clock, followers, new_seed, settings)
    handler = CommandHandler(wiring, cache, decider, admission, idle_clock, followers, turns)
    inbox = Inbox(handler.handle, clock)
    gateways = Gateways(ownership, inbox, reads, followers)
    order = FeedOrder(database)
    sweep = Sweep(database, ownership, inbox, admission, settings, clock)
    tournaments = TournamentStore(database, clock)
    queries = Queries(store, directory, settings)
    process_manager = ProcessManager(database, tournaments, ownership, inbox, clock)

    def on_assign(partitions: Sequence[int]) -> None:
        ownership.assign(partitions)
        cache.keep_only(ownership.owns)
        gateways.announce_partitions()

    async def hand_over() -> None:
        on_assign(())
        await turns.flush()

    # A new pod may be missing from DNS for a while, and must not take matches out of reach.
    commands = Subscription(
        "match",
        COMMANDS,
        inbox.take_from_topic,
        on_assign=on_assign,
        may_join=lambda: gateways.have_come,
    )
    return Service(
        accept_link=gateways.accept,
        hand_over=hand_over,
        subscriptions=[commands],
        query_handlers=[
            *queries.handlers(),
            *Profiles(database, directory, queries, tournaments).handlers(),
            *PersonalData(database, settings).handlers(),
            QueryHandler(CHALLENGES, lambda ids: read_challenges(store, ids)),
            QueryHandler(NOTICE, lambda _: read_notice(database)),
            *History(database, order).handlers(),
            *TournamentHandlers(database, tournaments, clock).handlers(),
        ],
        periodic_tasks=[
            *(PeriodicTask(_RETRY_SECONDS, loop.run) for loop in (inbox, turns, followers)),
            PeriodicTask(min(settings.resend_seconds, _CHECK_SECONDS), followers.check_all),
            PeriodicTask(settings.sweep_seconds, sweep.run),
            PeriodicTask(_TOURNAMENT_SECONDS, process_manager.run),
            PeriodicTask(settings.relay_seconds, Relay(database, order, bus).run),
        ],
    )


BLUEPRINT: Final = Blueprint("match", MatchSettings, build, Path(__file__).with_name("migrations"))
