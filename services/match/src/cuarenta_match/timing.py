"""What a match waits for, until when, and which time counts against a player."""

from typing import Final, Literal

from msgspec import Struct

from .match import Match
from .settings import MatchSettings

_MISSED_BEATS: Final = 3


class Wait(Struct, frozen=True):
    awaiting: Literal["player", "rival", "season", "deletion"]
    due_at: float


def wait_of(match: Match, settings: MatchSettings) -> Wait | None:
    """`None` for a match that is over and needs nothing more."""
    since = match.changed_at
    if match.over:
        if match.counts_for_season:
            return Wait("season", since + settings.resend_seconds)
        return None if match.kept else Wait("deletion", since + settings.guest_match_seconds)
    if match.rival_on_turn:
        return Wait("rival", since + settings.resend_seconds)
    if match.status == "waiting":
        return Wait("player", match.started_at + settings.invite_seconds)
    return Wait("player", since + settings.idle_seconds)


class IdleClock:
    """How long players have been able to reach each partition, going by the gateways' heartbeats.

    A heartbeat takes a play's own road, so a gap means that a play might not have got through.
    It is kept in memory: a replica that doesn't know gives the player the time again.
    """

    def __init__(self, heartbeat_seconds: float) -> None:
        self._gap = heartbeat_seconds * _MISSED_BEATS
        self._runs: dict[int, tuple[float, float]] = {}

    def beat(self, partition: int, sent_at: float, now: float) -> None:
        if now - sent_at > self._gap:
            return  # A backlog, or rewound offsets: it says nothing about now.
        first, last = self._runs.get(partition, (now, now))
        self._runs[partition] = (first if now - last <= self._gap else now, now)

    def reachable_for(self, partition: int, now: float) -> float:
        first, last = self._runs.get(partition, (now, now))
        return last - first if now - last <= self._gap else 0

    def forget(self) -> None:
        self._runs.clear()
