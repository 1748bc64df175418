"""What a match waits for, and until when."""

from collections.abc import Sequence
from typing import Final, Literal

from msgspec import Struct
from sqlalchemy import bindparam, update

from cuarenta_runtime.database import Database

from ..domain.match import LONGEST_PAUSE_SECONDS, Match
from ..settings import MatchSettings
from .tables import timers

TIMERS_OF_LIVE: Final = ("player", "arrival", "rival", "organiser")
_POSTPONE: Final = (
    update(timers)
    .where(timers.c.match_id == bindparam("id"), timers.c.seq == bindparam("seen"))
    .values(due_at=bindparam("until"))
)


class Timer(Struct, frozen=True):
    awaiting: Literal["player", "arrival", "rival", "organiser", "deletion"]
    due_at: float


def timer_of(match: Match, settings: MatchSettings) -> Timer | None:
    """`None` for a match that is over and is kept. A player's is the soonest that it can be."""
    since = match.changed_at
    if match.is_declined:
        # Its host may be away for as long as the invite would have waited, and is still to be told.
        return Timer("deletion", since + settings.invite_seconds)
    if match.over:
        return None if match.kept else Timer("deletion", since + settings.guest_match_seconds)
    if match.is_paused:
        return Timer("organiser", since + LONGEST_PAUSE_SECONDS)
    if match.rival_on_turn:
        return Timer("rival", since + settings.resend_seconds)
    if match.has_free_seat:
        return Timer("player", match.started_at + settings.invite_seconds)
    due_at = match.waiting_since + match.time_allowed(settings.idle_seconds)
    return Timer("arrival" if match.awaits_arrivals else "player", due_at)


async def postpone(database: Database, later: Sequence[tuple[str, int, float]]) -> None:
    """Each is a match, its `seq` and a time. A match that has moved on keeps its newer timer."""
    if later:
        async with database.write() as connection:
            rows = [{"id": id, "seen": seq, "until": until} for id, seq, until in later]
            await connection.execute(_POSTPONE, rows)


async def make_all_due(database: Database, now: float) -> None:
    """Every match whose clock runs is then woken, and its timer set anew."""
    running = (timers.c.awaiting.in_(TIMERS_OF_LIVE), timers.c.awaiting != "organiser")
    async with database.write() as connection:
        await connection.execute(update(timers).where(*running).values(due_at=now))
