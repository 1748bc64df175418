"""Receipts of changes to accounts, so that a request whose answer was lost may be sent again."""

import hmac
import json
from collections.abc import Awaitable, Callable, Sequence
from typing import Final, NamedTuple, TypeVar

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cuarenta_contracts.base import RefusedError
from cuarenta_runtime.database import Database
from cuarenta_runtime.service import Clock

from ..rates import Rates
from .codes import new_code
from .passwords import Passwords
from .tables import receipts

T = TypeVar("T")

_KEPT_SECONDS: Final = 24 * 3600


class Attempt(NamedTuple):
    """A request. `sender` is its token, or else its username; `key` may be blank."""

    route: str
    key: str
    sender: str
    body: str


class Receipt(NamedTuple):
    """`code` is the recovery code that every answer to this request gives."""

    code: str
    id: str | None = None
    body_hash: str = ""


class Receipts:
    def __init__(
        self,
        database: Database,
        passwords: Passwords,
        rates: Rates,
        keys: Sequence[bytes],
        clock: Clock,
    ) -> None:
        self._database, self._passwords, self._rates = database, passwords, rates
        self._keys, self._clock = keys, clock

    async def once(
        self,
        attempt: Attempt,
        first: Callable[[Receipt], Awaitable[T]],
        again: Callable[[str, Receipt], Awaitable[T]],
    ) -> T:
        """`first` makes the change and keeps its receipt. `again` gets the player and that."""
        if not attempt.key.strip():
            return await first(Receipt(new_code()))
        if found := await self._find(attempt):
            return await again(*found)
        try:
            # The body holds a password, so it is hashed as slowly as one.
            body_hash = await self._passwords.hash(attempt.body)
            return await first(_receipt(self._keys[0], attempt, body_hash))
        except RefusedError:
            if found := await self._find(attempt):  # Its twin was still on the way.
                return await again(*found)
            raise

    async def keep(self, connection: AsyncConnection, player: str, receipt: Receipt) -> None:
        """It voids the player's earlier ones, which would let an old password in."""
        await connection.execute(delete(receipts).where(receipts.c.player == player))
        if receipt.id:
            row = {"id": receipt.id, "player": player, "body_hash": receipt.body_hash}
            await connection.execute(
                self._database.overwrite(receipts),
                row | {"expires_at": self._clock() + _KEPT_SECONDS},
            )

    async def stands(self, connection: AsyncConnection, receipt: Receipt) -> bool:
        same = (receipts.c.id == receipt.id, receipts.c.body_hash == receipt.body_hash)
        return await connection.scalar(select(receipts.c.id).where(*same)) is not None

    async def purge(self) -> None:
        async with self._database.write() as connection:
            await connection.execute(delete(receipts).where(receipts.c.expires_at <= self._clock()))

    async def _find(self, attempt: Attempt) -> tuple[str, Receipt] | None:
        """It may have been made by any of the secrets, and its recovery code by the same."""
        keys = {_derive(key, attempt, "id").hex(): key for key in self._keys}
        query = select(receipts).where(
            receipts.c.id.in_(keys), receipts.c.expires_at > self._clock()
        )
        async with self._database.read() as connection:
            row = (await connection.execute(query)).first()
        if row is None:
            return None
        self._rates.spend("wrong passwords", row.id)
        if not await self._passwords.verify(row.body_hash, attempt.body):
            return None
        self._rates.refund("wrong passwords", row.id)
        return row.player, _receipt(keys[row.id], attempt, row.body_hash)


def _receipt(key: bytes, attempt: Attempt, body_hash: str) -> Receipt:
    code = new_code(_derive(key, attempt, body_hash))
    return Receipt(code, _derive(key, attempt, "id").hex(), body_hash)


def _derive(key: bytes, attempt: Attempt, use: str) -> bytes:
    parts = ["receipt", use, attempt.route, attempt.key.strip(), attempt.sender]
    return hmac.digest(key, json.dumps(parts).encode(), "sha256")
