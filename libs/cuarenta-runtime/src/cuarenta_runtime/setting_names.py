"""Noticing a mistyped variable, which would otherwise leave its setting at the default."""

import os
import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Final, NamedTuple

from .settings import PREFIX, Settings

# Services often share one environment, and can't import each other. A test keeps this list true.
SERVICES_OWN: Final = frozenset(
    {
        # The gateway
        "HOST",
        "PORT",
        "PUBLIC_URL",
        "CORS_ORIGINS",
        "TRUSTED_PROXIES",
        "RATE_LIMITS",
        "CONTACT",
        "REFUSED_WORDS",
        "TOKEN_SECONDS",
        "GUEST_TOKEN_SECONDS",
        "FIRST_FRAME_SECONDS",
        "RECHECK_SECONDS",
        "OVERLOAD_SECONDS",
        "MAX_SOCKETS_PER_PLAYER",
        "MAX_SPECTATORS",
        "PAIRING_SECONDS",
        "LAPSE_SECONDS",
        # Match
        "IDLE_SECONDS",
        "TURN_SECONDS",
        "RESERVE_SECONDS",
        "ARRIVAL_SECONDS",
        "AWAY_SECONDS",
        "INVITE_SECONDS",
        "GUEST_MATCH_SECONDS",
        "RESEND_SECONDS",
        "SWEEP_SECONDS",
        "RELAY_SECONDS",
        "CACHED_MATCHES",
        "MAX_LIVE_MATCHES",
        "MAX_MATCHES_PER_PLAYER",
        # Season
        "SEASON_LENGTH",
        "SEASON_ZONE",
        "MAX_COUNTED_MATCHES_A_DAY",
    }
)
# Those of the rivals' engine, the `cuarenta` command and the tests.
_READ_ELSEWHERE: Final = {
    "KERNEL_CACHE",
    "POSTGRES_URL",
    "MATCH_DATABASE_URL",
    "SEASON_DATABASE_URL",
    "GATEWAY_DATABASE_URL",
    "TEST_SEEDS",
}
# Kubernetes gives a pod these for each Service of its namespace, such as `cuarenta-match`.
_SERVICE_LINK: Final = re.compile(
    r"(?P<service>.+?)_(SERVICE_HOST|SERVICE_PORT(_.+)?|PORT(_\d+_(TCP|UDP|SCTP)(_[A-Z]+)?)?)"
)


class UnknownSetting(NamedTuple):
    name: str
    meant: str | None

    @property
    def advice(self) -> str:
        return f"Did you mean {self.meant}?" if self.meant else "docs/settings.md lists them."

    def __str__(self) -> str:
        return f"{self.name} is not a setting, and is ignored. {self.advice}"


def unknown_settings() -> Iterator[UnknownSetting]:
    """The variables that seem meant for Cuarenta, and that no part of it reads."""
    known = {name.upper() for name in Settings.model_fields} | SERVICES_OWN | _READ_ELSEWHERE
    for name in sorted(os.environ):
        first, _, rest = name.upper().partition("_")
        if f"{first}_" != PREFIX:
            if rest in known and get_close_matches(f"{first}_", [PREFIX], cutoff=0.85):
                yield UnknownSetting(name, PREFIX + rest)
        elif rest not in known and not _is_service_link(name):
            close = get_close_matches(rest, known, n=1, cutoff=0.7)
            yield UnknownSetting(name, PREFIX + close[0] if close else None)


def _is_service_link(name: str) -> bool:
    link = _SERVICE_LINK.fullmatch(name)
    return link is not None and f"{link['service']}_SERVICE_HOST" in os.environ
