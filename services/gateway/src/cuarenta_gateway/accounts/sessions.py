"""Tokens. Only their hashes are stored, so a copy of the database signs nobody in."""

import secrets
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import ColumnElement, bindparam, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cuarenta_contracts.base import Occupant, RefusedError
from cuarenta_runtime.database import Database, chunks
from cuarenta_runtime.prepared import Prepared
from cuarenta_runtime.service import Clock

from ..settings import GatewaySettings
from .tables import sessions

_BY_ID = select(sessions).where(sessions.c.id == bindparam("id"))
_UNEXPIRED = select(sessions.c.id).where(sessions.c.expires_at > bindparam("now"))


class Session(Struct, frozen=True, gc=False):
    """Every socket holds one, and it can be in no cycle, so the garbage collector passes it by."""

    id: str
    player: Occupant


class Grant(NamedTuple):
    token: str
    expires_at: float


def unauthorized() -> RefusedError:
    return RefusedError("unauthorized", "Send a token that is valid: sign in, or play as a guest.")


class Sessions:
    def __init__(self, database: Database, settings: GatewaySettings, clock: Clock) -> None:
        self._database, self._settings, self._clock = database, settings, clock
        self._by_id = Prepared(database, _BY_ID, is_small=True)
        self._valid = Prepared(database, _UNEXPIRED.where(database.among(sessions.c.id, "ids")))

    async def authenticate(self, token: str) -> Session:
        id = session_id(token)
        for _, player, guest, expires_at in await self._by_id.rows(id=id):
            if expires_at > self._clock():
                return Session(id, Occupant(id=player, kind="guest" if guest else "account"))
        raise unauthorized()

    async def admit_guest(self) -> Grant:
        async with self._database.write() as connection:
            return await self.grant(connection, secrets.token_hex(16), guest=True)

    async def grant(self, connection: AsyncConnection, player: str, guest: bool = False) -> Grant:
        lasts = self._settings.guest_token_seconds if guest else self._settings.token_seconds
        token, expires_at = secrets.token_urlsafe(32), self._clock() + lasts
        await connection.execute(
            insert(sessions),
            {"id": session_id(token), "player": player, "guest": guest, "expires_at": expires_at},
        )
        return Grant(token, expires_at)

    async def revoke(self, connection: AsyncConnection, *which: ColumnElement[bool]) -> list[str]:
        return list(
            await connection.scalars(delete(sessions).where(*which).returning(sessions.c.id))
        )

    async def ended_among(self, ids: Sequence[str]) -> set[str]:
        ended, now = set(ids), self._clock()
        for some in chunks(ids):
            ended.difference_update(row[0] for row in await self._valid.rows(ids=some, now=now))
        return ended

    async def purge(self) -> None:
        expired = select(sessions.c.id).where(sessions.c.expires_at <= self._clock()).limit(10_000)
        async with self._database.write() as connection:
            await connection.execute(delete(sessions).where(sessions.c.id.in_(expired)))


def session_id(token: str) -> str:
    return sha256(token.strip().encode(errors="replace")).hexdigest()
