"""The gateways' shared note of challenges, by which they limit them and find an account's.

A challenge is noted under one lock before its match is started, so parallel requests can't pass a
limit together. What becomes of it is only ever copied from match, so a crash loses nothing.
"""

import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Final

from sqlalchemy import ColumnElement, Executable, bindparam, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from cuarenta_contracts.base import Occupant, RefusedError
from cuarenta_contracts.challenges import ACQUAINTANCE, CHALLENGES, Challenge, TwoPlayers
from cuarenta_contracts.queries import MatchIds
from cuarenta_runtime.database import Database, chunks
from cuarenta_runtime.prepared import Prepared
from cuarenta_runtime.queries import Peers
from cuarenta_runtime.service import Clock

from ..accounts.tables import accounts
from ..live.dispatch import DEADLINE_SECONDS
from .limits import REMEMBERED_SECONDS, Sent, refusal_of
from .tables import challenges

# By then match has stored the command that starts it, or never will.
_SENDING_SECONDS: Final = 3 * DEADLINE_SECONDS

_row: Final = challenges.c
_IS_OPEN: Final = _row.state != "ended"
_OPEN_TO: Final = select(challenges).where(_row.invitee == bindparam("invitee"), _IS_OPEN)


class Ledger:
    def __init__(self, database: Database, peers: Peers, clock: Clock) -> None:
        self._database, self._peers, self._clock = database, peers, clock
        self._open_to = Prepared(database, _OPEN_TO, is_small=True)

    async def waiting_for(self, invitee: str) -> list[Challenge]:
        """Oldest first. Every signed-in page asks, and as a rule one read by key finds nothing."""
        noted = [Sent(*row) for row in await self._open_to.rows(invitee=invitee)]
        return await self._catch_up(sorted(noted, key=lambda each: each.sent_at))

    async def admit(self, match_id: str, host: Occupant, invitee: str) -> None:
        """Note a challenge that is about to be sent, or raise the reason why it may not be."""
        concerned = (_row.invitee == invitee) | _from_to(invitee, host.id)
        async with self._database.read() as connection:
            noted = await _read(connection, concerned, _IS_OPEN)
        await self._catch_up(noted)
        have_met = (await self._peers.ask(ACQUAINTANCE, TwoPlayers(host.id, invitee))).have_met

        async with self._locked() as connection:
            await _check_takes_challenges(connection, invitee)
            # An earlier try of this same request gives way to this one.
            earlier_try = (_row.match_id == match_id, _row.invitee == invitee, _IS_OPEN)
            is_retry = (await connection.execute(delete(challenges).where(*earlier_try))).rowcount
            now, earlier = self._clock(), await _read(connection, concerned)
            if not is_retry and (refusal := refusal_of(host, invitee, have_met, earlier, now)):
                raise RefusedError(refusal.code, refusal.message)
            id, by_guest = secrets.token_hex(8), host.kind == "guest"
            new = Sent(id, match_id, host.id, by_guest, invitee, "sending", now, None)
            await connection.execute(insert(challenges), new._asdict())

    async def withdraw(self, match_id: str) -> None:
        """Match has refused to start it, so it counts for nothing."""
        async with self._locked() as connection:
            unsent = (_row.match_id == match_id, _row.state == "sending")
            await connection.execute(delete(challenges).where(*unsent))

    async def switch(self, account: str, is_on: bool) -> None:
        own = update(accounts).where(accounts.c.id == account)
        async with self._locked() as connection:
            since = None if is_on else self._clock()
            await connection.execute(own.values(challenges_off_since=since))

    async def purge(self) -> None:
        last_news = func.coalesce(_row.declined_at, _row.sent_at)
        is_old = last_news < self._clock() - REMEMBERED_SECONDS
        async with self._database.read() as connection:
            noted = await _read(connection, is_old, _IS_OPEN)
        for some in chunks(noted, 100):
            await self._catch_up(some)
        async with self._locked() as connection:
            await connection.execute(delete(challenges).where(is_old, ~_IS_OPEN))

    async def _catch_up(self, noted: Sequence[Sent]) -> list[Challenge]:
        """Ask match about open ones, note what has changed, and return those that still wait."""
        if not noted:
            return []
        asked_at, question = self._clock(), MatchIds([each.match_id for each in noted])
        answer = await self._peers.ask(CHALLENGES, question)
        by_key = {(each.match_id, each.invitee): each for each in answer.challenges}
        found = {each: by_key.get((each.match_id, each.invitee)) for each in noted}
        news = (_change(each, challenge, asked_at) for each, challenge in found.items())
        if changes := [each for each in news if each is not None]:
            async with self._locked() as connection:
                for change in changes:
                    await connection.execute(change)
        return [each for each in found.values() if each and each.state == "waiting"]

    @asynccontextmanager
    async def _locked(self) -> AsyncIterator[AsyncConnection]:
        async with self._database.write() as connection:
            await self._database.lock(connection, "gateway challenges")
            yield connection


def _change(noted: Sent, challenge: Challenge | None, asked_at: float) -> Executable | None:
    """What brings a row up to date. With no `challenge`, its match is deleted or was never made."""
    own = (_row.id == noted.id) & _IS_OPEN
    if challenge is None and noted.state == "sending":
        is_lost = noted.sent_at < asked_at - _SENDING_SECONDS
        return delete(challenges).where(own, _row.state == "sending") if is_lost else None
    if challenge is None or challenge.state == "ended":
        return update(challenges).where(own).values(state="ended")
    if challenge.state == "declined":
        return update(challenges).where(own).values(state="ended", declined_at=challenge.changed_at)
    if challenge.state == "taken":
        # The two want to play each other, so what went untaken between them is forgotten.
        host, invitee = challenge.host.id, challenge.invitee
        between = _from_to(host, invitee) | _from_to(invitee, host)
        return delete(challenges).where(own | (between & (_row.sent_at < noted.sent_at)))
    is_news = noted.state == "sending"
    return update(challenges).where(own).values(state="waiting") if is_news else None


def _from_to(host: str, invitee: str) -> ColumnElement[bool]:
    return (_row.host == host) & (_row.invitee == invitee)


async def _read(connection: AsyncConnection, *which: ColumnElement[bool]) -> list[Sent]:
    return [Sent(*row) for row in await connection.execute(select(challenges).where(*which))]


async def _check_takes_challenges(connection: AsyncConnection, invitee: str) -> None:
    """The account is held until the note is stored, so that its deletion leaves no row behind."""
    is_on = select(accounts.c.challenges_off_since.is_(None)).where(accounts.c.id == invitee)
    if not await connection.scalar(is_on.with_for_update(read=True)):
        raise RefusedError("challenges_off", "That player takes no challenges.")
