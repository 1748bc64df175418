"""Looking after matches that have waited too long. It is what makes a lost message harmless."""

import math
import secrets
import time
from typing import Final

from prometheus_client import Gauge
from sqlalchemy import Select, delete, func, select

from cuarenta_contracts.base import Occupant
from cuarenta_contracts.commands import AbandonMatch, WakeMatch
from cuarenta_eventsourcing.feed.order import is_published
from cuarenta_eventsourcing.tables import commits, positions
from cuarenta_runtime.database import Database
from cuarenta_runtime.service import Clock

from .commands.admission import Admission
from .commands.inbox import Inbox, Received
from .log.tables import deleted_rematches, refusals
from .ownership import Ownership
from .projections.tables import KEYS, matches, seats, timers
from .projections.timers import TIMERS_OF_LIVE
from .settings import MatchSettings

_AT_ONCE: Final = 2000
_DELETED_AT_ONCE: Final = 500
_WAITING: Final = select(timers.c.awaiting, func.count(), func.min(timers.c.due_at)).group_by(
    timers.c.awaiting
)
# Subqueries by key, where a join might be planned as a scan of every match ever played.
_STATUS: Final = select(matches.c.status).where(matches.c.id == timers.c.match_id).scalar_subquery()
_SEATED: Final = select(seats.c.player).where(seats.c.match_id == timers.c.match_id).limit(1)
# An unused invite has four events at most (a start, two rivals and a cut), so only such matches
# have their status looked up.
_INVITES: Final = select(timers.c.match_id).where(
    timers.c.seq <= 4, timers.c.awaiting == "player", _STATUS.in_(["waiting"])
)
_COUNT_INVITES: Final = select(func.count()).select_from(_INVITES.subquery())

LIVE = Gauge("cuarenta_live_matches", "Live matches in the store; every replica reports them all")
INVITES = Gauge("cuarenta_unused_invites", "The live matches that still wait for a friend")


class Sweep:
    """It decides nothing itself: it queues a command for each of this replica's due matches."""

    def __init__(
        self,
        database: Database,
        ownership: Ownership,
        inbox: Inbox,
        admission: Admission,
        settings: MatchSettings,
        clock: Clock,
    ) -> None:
        self._database, self._ownership, self._inbox = database, ownership, inbox
        self._admission, self._settings, self._clock = admission, settings, clock
        self._woken_at: dict[tuple[str, int, float], float] = {}

    async def run(self) -> None:
        now = self._clock()
        async with self._database.read() as connection:
            rows = (await connection.execute(_WAITING)).all()
            invites = (await connection.execute(_COUNT_INVITES)).scalar_one()
        live = sum(count for awaiting, count, _ in rows if awaiting in TIMERS_OF_LIVE)
        self._admission.seated_matches = live - invites
        LIVE.set(live)
        INVITES.set(invites)
        if (too_many := invites - self._settings.max_live_matches) > 0:
            await self._expire_oldest_invites(min(too_many, _AT_ONCE))

        due = {awaiting for awaiting, _, soonest in rows if soonest <= now}
        if due.intersection(TIMERS_OF_LIVE):
            await self._wake(now)
        if "deletion" in due:
            await self._delete(now)

    async def _wake(self, now: float) -> None:
        """A timer that stays due is woken every `resend_seconds`, and the longest waiting first."""
        due = select(timers.c.match_id, timers.c.seq, timers.c.due_at).where(
            timers.c.due_at <= now, timers.c.awaiting.in_(TIMERS_OF_LIVE)
        )
        async with self._database.read() as connection:
            found = [(id, seq, at) for id, seq, at in await connection.execute(due)]
        own = [timer for timer in found if self._ownership.owns(timer[0])]
        self._woken_at = woken_at = {timer: self._woken_at.get(timer, -math.inf) for timer in own}
        for timer in sorted(own, key=woken_at.__getitem__)[:_AT_ONCE]:
            if time.monotonic() - woken_at[timer] >= self._settings.resend_seconds:
                (id, seq, _), again = timer, woken_at[timer] > -math.inf
                woken_at[timer] = time.monotonic()
                wake = WakeMatch(id=secrets.token_hex(8), match_id=id, seq=seq, again=again)
                self._inbox.put(Received(wake))

    async def _expire_oldest_invites(self, count: int) -> None:
        """Refusing new ones instead would let one client stop all invites for a day."""
        oldest = (
            _INVITES.add_columns(_SEATED.scalar_subquery()).order_by(timers.c.due_at).limit(count)
        )
        async with self._database.read() as connection:
            rows = (await connection.execute(oldest)).all()
        expiries = (
            AbandonMatch(
                id=secrets.token_hex(8),
                match_id=id,
                player=Occupant(id=seated, kind="guest"),  # A seat is found by its id alone.
                only_if_waiting=True,
                reason="expired",
            )
            for id, seated in rows
            if self._ownership.owns(id)
        )
        for expiry in expiries:
            self._inbox.put(Received(expiry))

    async def _delete(self, now: float) -> None:
        async with self._database.write() as connection:
            await self._database.lock(connection, "match deletions")
            if ids := list(await connection.scalars(_due_for_deletion(now))):
                rematches = select(matches.c.id).where(
                    matches.c.id.in_(ids), matches.c.rival.is_(None), matches.c.invite.is_(None)
                )
                remember = self._database.upsert(deleted_rematches).from_select(
                    ["match_id"], rematches
                )
                await connection.execute(remember.on_conflict_do_nothing())
                for key in (commits.c.stream_id, refusals.c.match_id, positions.c.stream_id, *KEYS):
                    await connection.execute(delete(key.table).where(key.in_(ids)))


def _due_for_deletion(now: float) -> Select[str]:
    """Nothing of a match is let go before the relay has passed it."""
    oldest = (
        select(timers.c.match_id)
        .where(timers.c.awaiting == "deletion", timers.c.due_at <= now)
        .order_by(timers.c.due_at)
        .limit(_DELETED_AT_ONCE)
        .subquery()
    )
    return select(oldest.c.match_id).where(is_published(oldest.c.match_id))
