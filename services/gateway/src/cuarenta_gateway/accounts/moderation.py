"""What an operator may do to accounts. It needs the database alone, and no running gateway."""

import logging
import time
from collections.abc import AsyncIterator, Iterable
from typing import NamedTuple

from sqlalchemy import delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from cuarenta_contracts.accounts import BanChange
from cuarenta_contracts.base import RefusedError
from cuarenta_runtime.database import Database, pages

from .claims import claim
from .codes import code_hash, new_code
from .names import Account, Names
from .removals import change_ban, erase
from .tables import accounts, receipts, sessions
from .usernames import clean_username

log = logging.getLogger(__name__)


class Listing(NamedTuple):
    id: str
    username: str
    created_at: float
    banned: bool
    bot: bool
    ban_reason: str | None


class Moderation:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def find(self, username: str) -> Account:
        if (account := await Names(self._database).find(username)) is None:
            raise RefusedError("not_found", f"no account is named {username!r}.")
        return account

    async def reset(self, account: Account) -> str:
        code = new_code()
        async with self._database.write() as connection:
            await _set(connection, account, recovery_hash=code_hash(code))
            await connection.execute(delete(receipts).where(receipts.c.player == account.id))
        _log("recovery code reset", account)
        return code

    async def rename(self, account: Account, new: str, rivals: Iterable[str]) -> str:
        try:
            name = clean_username(new)
        except ValueError as error:
            raise RefusedError("invalid_request", f"the new name: {error}.") from None
        async with self._database.write() as connection:
            columns = await claim(self._database, connection, account.id, name, rivals)
            await _set(connection, account, **columns)
        await self._database.drop_old_pages()
        _log("account renamed", account)
        return name

    async def ban(self, account: Account, reason: str | None = None) -> None:
        async with self._database.write() as connection:
            await change_ban(connection, BanChange(account.id, banned=True, at=time.time()), reason)
        _log("account banned", account)

    async def unban(self, account: Account) -> None:
        async with self._database.write() as connection:
            await change_ban(connection, BanChange(account.id, banned=False, at=time.time()))
        _log("account unbanned", account)

    async def delete(self, account: Account) -> None:
        own = select(accounts.c.id).where(accounts.c.id == account.id).with_for_update()
        async with self._database.write() as connection:
            if await connection.scalar(own):  # Otherwise its owner has just deleted it.
                await erase(connection, account.id)
                await connection.execute(delete(sessions).where(sessions.c.player == account.id))
        await self._database.drop_old_pages()
        _log("account deleted", account)

    async def everybody(self) -> AsyncIterator[Listing]:
        row = accounts.c
        listed = select(
            row.id,
            row.username,
            row.created_at,
            row.banned_at.is_not(None),
            row.bot_since.is_not(None),
            row.ban_reason,
        )
        async for keys in pages(self._database, row.username_key):
            async with self._database.read() as connection:
                page = listed.where(row.username_key.in_(keys)).order_by(row.username_key)
                found = await connection.execute(page)
            for each in found:
                yield Listing(*each)


async def _set(connection: AsyncConnection, account: Account, **values: object) -> None:
    await connection.execute(update(accounts).where(accounts.c.id == account.id).values(values))


def _log(what: str, account: Account) -> None:
    log.info(what, extra={"player": account.id})
