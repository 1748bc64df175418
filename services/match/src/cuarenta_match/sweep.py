"""Looking after matches that have waited too long. It is what makes a lost message harmless."""

import secrets
from typing import Final

from prometheus_client import Gauge
from sqlalchemy import Select, case, delete, func, select, update

from cuarenta_contracts.base import Occupant
from cuarenta_contracts.commands import AbandonMatch, WakeMatch
from cuarenta_contracts.topics import COMMANDS
from cuarenta_runtime.bus import Bus, Outgoing
from cuarenta_runtime.database import Database
from cuarenta_runtime.service import Clock

from .commands.admission import Admission
from .feed.order import is_published
from .feed.tables import positions
from .log.tables import commits, deleted_rematches, refusals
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
# Before a friend joins come at most a start, two rivals and a cut, which spares most rows a look.
_INVITES: Final = select(timers.c.match_id).where(timers.c.seq <= 4, _STATUS.in_(["waiting"]))
_COUNT_INVITES: Final = select(func.count()).select_from(_INVITES.subquery())

LIVE = Gauge("cuarenta_live_matches", "Live matches in the store; every replica reports them all")
INVITES = Gauge("cuarenta_unused_invites", "The live matches that still wait for a friend")


class Sweep:
    """Whichever replica finds a sweep due makes it, and the others take its counts.

    It decides nothing itself: it wakes a match on its own partition. So two at once do no harm.
    """

    def __init__(
        self,
        database: Database,
        admission: Admission,
        bus: Bus,
        settings: MatchSettings,
        clock: Clock,
    ) -> None:
        self._database, self._admission, self._bus = database, admission, bus
        self._settings, self._clock = settings, clock

    async def run(self) -> None:
        await self._sweep(self._clock())

    def _report(self, live: int, invites: int) -> None:
        self._admission.seated_matches = live - invites
        LIVE.set(live)
        INVITES.set(invites)

    async def _sweep(self, now: float) -> tuple[int, int]:
        """Returns the numbers of live matches, and of unused invites among them."""
        async with self._database.read() as connection:
            rows = (await connection.execute(_WAITING)).all()
            invites = (await connection.execute(_COUNT_INVITES)).scalar_one()
        counts = {awaiting: count for awaiting, count, _ in rows}
        live = sum(counts.get(awaiting, 0) for awaiting in TIMERS_OF_LIVE)
        self._report(live, invites)
        if (too_many := invites - self._settings.max_live_matches) > 0 and self._bus.connected:
            await self._expire_oldest_invites(min(too_many, _AT_ONCE))

        due = {awaiting for awaiting, _, soonest in rows if soonest <= now}
        if due.intersection(TIMERS_OF_LIVE) and self._bus.connected:
            await self._wake(now)
        if "deletion" in due:
            await self._delete(now)
        return live, invites

    async def _wake(self, now: float) -> None:
        settings = self._settings
        due = (
            select(timers.c.match_id)
            .where(timers.c.due_at <= now, timers.c.awaiting.in_(TIMERS_OF_LIVE))
            .order_by(timers.c.due_at)
            .limit(_AT_ONCE)
            .with_for_update(skip_locked=True)
        )
        # Putting the next look off claims the match, so that the other replicas leave it alone.
        look_again = min(settings.idle_seconds / 30, settings.turn_seconds / 3)
        again = case(
            (timers.c.awaiting == "player", now + look_again),
            else_=now + settings.resend_seconds,
        )
        async with self._database.write() as connection:
            claimed = await connection.execute(
                update(timers)
                .where(timers.c.match_id.in_(due))
                .values(due_at=again)
                .returning(timers.c.match_id, timers.c.seq)
            )
        await self._bus.publish(
            [
                Outgoing(COMMANDS, id, WakeMatch(id=secrets.token_hex(8), match_id=id, seq=seq))
                for id, seq in claimed
            ]
        )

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
        )
        await self._bus.publish([Outgoing(COMMANDS, each.match_id, each) for each in expiries])

    async def _delete(self, now: float) -> None:
        async with self._database.write() as connection:
            await self._database.lock(connection, "match deletions")
            if ids := list(await connection.scalars(_due_and_published("deletion", now))):
                rematches = select(matches.c.id).where(
                    matches.c.id.in_(ids), matches.c.rival.is_(None), matches.c.invite.is_(None)
                )
                remember = self._database.upsert(deleted_rematches).from_select(
                    ["match_id"], rematches
                )
                await connection.execute(remember.on_conflict_do_nothing())
                for key in (commits.c.match_id, refusals.c.match_id, positions.c.match_id, *KEYS):
                    await connection.execute(delete(key.table).where(key.in_(ids)))


def _due_and_published(awaiting: str, now: float) -> Select[str]:
    """Nothing of a match is let go before the relay has passed it."""
    oldest = (
        select(timers.c.match_id)
        .where(timers.c.awaiting == awaiting, timers.c.due_at <= now)
        .order_by(timers.c.due_at)
        .limit(_DELETED_AT_ONCE)
        .subquery()
    )
    return select(oldest.c.match_id).where(is_published(oldest.c.match_id))
