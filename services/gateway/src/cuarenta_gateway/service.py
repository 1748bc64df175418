"""The gateway service, put together."""

from functools import partial
from pathlib import Path
from typing import Final

from cuarenta_contracts.topics import ACCOUNTS, PRESENCE, UPDATES
from cuarenta_runtime.bus import Subscription
from cuarenta_runtime.service import Blueprint, Chore, Service, Wiring

from .api.app import create_app
from .api.server import serve
from .live.presence import REPEAT_SECONDS
from .parts import Gateway
from .settings import GatewaySettings


def build(wiring: Wiring[GatewaySettings]) -> Service:
    gateway, settings = Gateway(wiring), wiring.settings
    return Service(
        subscriptions=[
            Subscription("gateway", UPDATES, gateway.hear_updates, reads_all=True),
            Subscription("gateway", ACCOUNTS, gateway.hear_account_news, reads_all=True),
            Subscription("gateway", PRESENCE, gateway.rooms.hear, reads_all=True),
        ],
        chores=[
            Chore(settings.heartbeat_seconds, gateway.readiness.beat),
            Chore(0.25, gateway.dispatcher.expire),
            Chore(settings.recheck_seconds, gateway.followers.recheck_quiet),
            Chore(settings.recheck_seconds * 3, gateway.followers.recheck_sessions),
            Chore(settings.recheck_seconds, gateway.registry.announce_deletions),
            Chore(REPEAT_SECONDS, gateway.rooms.repeat),
            Chore(60, gateway.rates.forget_full),
            Chore(60, gateway.sessions.purge),
        ],
        serve=partial(serve, create_app(gateway), gateway),
    )


BLUEPRINT: Final = Blueprint(
    "gateway",
    GatewaySettings,
    build,
    Path(__file__).with_name("migrations"),
    asks=("match_url", "season_url", "rivals_url"),
)
