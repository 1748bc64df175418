"""The gateway service, put together."""

from functools import partial
from pathlib import Path
from typing import Final

from cuarenta_contracts.accounts import REMOVALS
from cuarenta_contracts.queries import BANNED_ACCOUNTS, EXISTING_ACCOUNTS
from cuarenta_contracts.topics import ACCOUNTS
from cuarenta_runtime.bus import Subscription
from cuarenta_runtime.queries import QueryHandler
from cuarenta_runtime.service import Blueprint, PeriodicTask, Service, Wiring

from .accounts.removals import removals
from .api.app import create_app
from .api.server import serve
from .live.owners import DIAL_SECONDS
from .parts import Gateway
from .settings import GatewaySettings
from .strangers.attendance import CHECKS_IN_A_LAPSE
from .strangers.matchmaker import MERGE_SECONDS
from .tournaments import EntrantCheck


def build(wiring: Wiring[GatewaySettings]) -> Service:
    gateway, settings = Gateway(wiring), wiring.settings
    assert wiring.database is not None
    return Service(
        subscriptions=[
            Subscription("gateway", ACCOUNTS, gateway.hear_account_news, reads_all=True)
        ],
        query_handlers=[
            QueryHandler(EXISTING_ACCOUNTS, gateway.names.existing),
            QueryHandler(BANNED_ACCOUNTS, gateway.names.banned),
            QueryHandler(REMOVALS, partial(removals, wiring.database)),
        ],
        periodic_tasks=[
            PeriodicTask(DIAL_SECONDS, gateway.owners.keep_linked),
            PeriodicTask(0.25, gateway.dispatcher.expire),
            PeriodicTask(1, gateway.gathering.count_matches),
            PeriodicTask(settings.heartbeat_seconds, gateway.readiness.beat),
            PeriodicTask(settings.recheck_seconds * 3, gateway.followers.recheck_sessions),
            PeriodicTask(settings.recheck_seconds, gateway.finish_deletions),
            PeriodicTask(settings.lapse_seconds / CHECKS_IN_A_LAPSE, gateway.attendance.check),
            PeriodicTask(MERGE_SECONDS, gateway.matchmaker.merge_tables),
            PeriodicTask(1, gateway.notice.refresh),
            PeriodicTask(1, gateway.keeping.try_again),
            PeriodicTask(2, gateway.enforce_bans),
            PeriodicTask(2, EntrantCheck(gateway.peers, gateway.names).run),
            PeriodicTask(5, gateway.roster.prefetch),
            PeriodicTask(60, gateway.rates.forget_full),
            PeriodicTask(60, gateway.pacing.forget_idle),
            PeriodicTask(60, gateway.sessions.purge),
            PeriodicTask(60, gateway.receipts.purge),
            PeriodicTask(60, gateway.attendance.purge),
            PeriodicTask(60, gateway.challenges.purge),
        ],
        serve=partial(serve, create_app(gateway), gateway),
    )


BLUEPRINT: Final = Blueprint(
    "gateway",
    GatewaySettings,
    build,
    Path(__file__).with_name("migrations"),
    asks=("match_url", "season_url", "rivals_url"),
    secure_delete=True,
)
