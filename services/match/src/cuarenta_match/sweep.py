"""Looking after matches that have waited too long. It is what makes a lost message harmless."""

import secrets
from typing import Final

from prometheus_client import Gauge
from sqlalchemy import case, delete, func, select, update

from cuarenta_contracts.commands import WakeMatch
from cuarenta_contracts.topics import COMMANDS
from cuarenta_runtime.bus import Bus, Outgoing
from cuarenta_runtime.database import Database
from cuarenta_runtime.service import Clock

from .admission import Admission
from .settings import MatchSettings
from .tables import matches, waits

_AT_ONCE: Final = 2000
_DELETED_AT_ONCE: Final = 500
_WAITING: Final = select(waits.c.awaiting, func.count(), func.min(waits.c.due_at)).group_by(
    waits.c.awaiting
)

LIVE = Gauge("cuarenta_live_matches", "Live matches in the store; every replica reports them all")
PENDING = Gauge("cuarenta_pending_results", "Results that season has yet to confirm, likewise")


class Sweep:
    """Every replica sweeps. It decides nothing itself: it wakes a match on its own partition."""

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
        now = self._clock()
        async with self._database.read() as connection:
            rows = (await connection.execute(_WAITING)).all()
        counts = {awaiting: count for awaiting, count, _ in rows}
        self._admission.live_matches = counts.get("player", 0) + counts.get("rival", 0)
        LIVE.set(self._admission.live_matches)
        PENDING.set(counts.get("season", 0))

        due = {awaiting for awaiting, _, soonest in rows if soonest <= now}
        if due - {"deletion"} and self._bus.connected:
            await self._wake(now)
        if "deletion" in due:
            await self._delete(now)

    async def _wake(self, now: float) -> None:
        settings = self._settings
        due = (
            select(waits.c.match_id)
            .where(waits.c.due_at <= now, waits.c.awaiting != "deletion")
            .order_by(waits.c.due_at)
            .limit(_AT_ONCE)
            .with_for_update(skip_locked=True)
        )
        # Putting the next look off claims the match, so that the other replicas leave it alone.
        again = case(
            (waits.c.awaiting == "player", now + settings.idle_seconds / 30),
            else_=now + settings.resend_seconds,
        )
        async with self._database.write() as connection:
            claimed = await connection.execute(
                update(waits)
                .where(waits.c.match_id.in_(due))
                .values(due_at=again)
                .returning(waits.c.match_id, waits.c.seq)
            )
        await self._bus.publish(
            [
                Outgoing(COMMANDS, id, WakeMatch(id=secrets.token_hex(8), match_id=id, seq=seq))
                for id, seq in claimed
            ]
        )

    async def _delete(self, now: float) -> None:
        due = select(waits.c.match_id).where(waits.c.due_at <= now, waits.c.awaiting == "deletion")
        async with self._database.write() as connection:
            await self._database.lock(connection, "match deletions")
            await connection.execute(
                delete(matches).where(matches.c.id.in_(due.limit(_DELETED_AT_ONCE)))
            )
