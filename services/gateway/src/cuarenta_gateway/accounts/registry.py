"""An account's life: signing up, in and out, a new password, recovery and deletion."""

import hmac
import logging
import secrets
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, delete, insert, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from cuarenta_contracts.announcements import AccountDeleted, TokensRevoked
from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_contracts.topics import ACCOUNTS
from cuarenta_runtime.bus import Bus, Outgoing
from cuarenta_runtime.database import Database
from cuarenta_runtime.service import Clock

from .claims import claim, taken
from .codes import code_hash, new_code
from .insults import is_insult
from .names import Names
from .passwords import Passwords
from .receipts import Receipt, Receipts
from .removals import erase
from .sessions import Grant, Session, Sessions, unauthorized
from .tables import accounts, deletions, sessions

log = logging.getLogger(__name__)


class Access(NamedTuple):
    token: str
    expires_at: float
    recovery_code: str


class BannedError(RefusedError):
    """It is raised only for the right password or code, so only the owner learns the reason."""

    def __init__(self, reason: str | None) -> None:
        super().__init__("banned", f"This account is banned{f': {reason}' if reason else '.'}")
        self.reason = reason


class Registry:
    def __init__(
        self,
        database: Database,
        tokens: Sessions,
        passwords: Passwords,
        receipts: Receipts,
        bus: Bus,
        clock: Clock,
        refused_words: Sequence[str],
    ) -> None:
        self._refused_words = refused_words
        self._database, self._sessions, self._bus, self._clock = database, tokens, bus, clock
        self._passwords, self._receipts, self._names = passwords, receipts, Names(database)

    async def sign_up(
        self,
        username: str,
        password: str,
        rivals: Iterable[str],
        receipt: Receipt,
        guest_token: str | None = None,
    ) -> Access:
        """A guest keeps their id, and so their seats. Their token ends."""
        if is_insult(username, self._refused_words):
            raise RefusedError("invalid_request", "username: it has a word that isn't allowed")
        guest = None if guest_token is None else await self._sessions.authenticate(guest_token)
        if guest and guest.player.kind != "guest":
            raise RefusedError("already_account", "You have an account already.")
        player, revoked = guest.player.id if guest else secrets.token_hex(16), []
        account = {
            "id": player,
            "password_hash": await self._passwords.hash(password),
            "recovery_hash": code_hash(receipt.code),
            "created_at": self._clock(),
        }
        try:
            async with self._database.write() as connection:
                name = await claim(self._database, connection, player, username, rivals)
                if guest:
                    revoked = await self._sessions.revoke(connection, sessions.c.id == guest.id)
                    if not revoked:
                        raise unauthorized()
                await connection.execute(insert(accounts), account | name)
                await self._receipts.keep(connection, player, receipt)
                grant = await self._sessions.grant(connection, player)
        except IntegrityError:
            raise taken() from None
        log.info("signed up", extra={"player": player, "guest": bool(guest)})
        if revoked:
            await self._announce(player, revoked)
        return Access(*grant, receipt.code)

    async def sign_in(self, username: str, password: str) -> Grant:
        account = await self._named(username)
        stored = account.password_hash if account else None
        if await self._passwords.verify(stored, password) and account:
            async with self._database.write() as connection:
                if await _hold_unchanged(connection, account):
                    return await self._sessions.grant(connection, account.id)
        raise RefusedError("unauthorized", "The username or the password is wrong.")

    async def recover(self, username: str, code: str, password: str, receipt: Receipt) -> Access:
        wrong = RefusedError("unauthorized", "The username or the recovery code is wrong.")
        account, given = await self._named(username), code_hash(code)
        if account is None or not hmac.compare_digest(account.recovery_hash or "", given):
            raise wrong
        hashed = await self._passwords.hash(password)
        async with self._database.write() as connection:
            if not await _hold(connection, account.id, accounts.c.recovery_hash == given):
                raise wrong
            await connection.execute(
                update(accounts)
                .where(accounts.c.id == account.id)
                .values(password_hash=hashed, recovery_hash=code_hash(receipt.code))
            )
            revoked = await self._sessions.revoke(connection, sessions.c.player == account.id)
            await self._receipts.keep(connection, account.id, receipt)
            grant = await self._sessions.grant(connection, account.id)
        log.info("account recovered", extra={"player": account.id})
        await self._announce(account.id, revoked)
        return Access(*grant, receipt.code)

    async def readmit(self, player: str, receipt: Receipt) -> Access:
        """For the retry of a request that succeeded: a new token, and the same code."""
        async with self._database.write() as connection:
            if await _hold(connection, player) and await self._receipts.stands(connection, receipt):
                return Access(*await self._sessions.grant(connection, player), receipt.code)
        raise unauthorized()

    async def replace_code(self, session: Session, password: str) -> str:
        account, code = await self._confirm(session, password), new_code()
        async with self._database.write() as connection:
            if not await _hold_unchanged(connection, account):
                raise _wrong_password()
            own = update(accounts).where(accounts.c.id == account.id)
            await connection.execute(own.values(recovery_hash=code_hash(code)))
            await self._receipts.keep(connection, account.id, Receipt(code))
        return code

    async def declare_bot(self, session: Session, password: str) -> None:
        """For good: otherwise a bot could climb the table and then pass for a person."""
        account = await self._confirm(session, password)
        unmarked = update(accounts).where(
            accounts.c.id == account.id, accounts.c.bot_since.is_(None)
        )
        async with self._database.write() as connection:
            await connection.execute(unmarked.values(bot_since=self._clock()))
        log.info("declared a bot", extra={"player": account.id})

    async def sign_out(self, session: Session) -> None:
        async with self._database.write() as connection:
            revoked = await self._sessions.revoke(connection, sessions.c.id == session.id)
        await self._announce(session.player.id, revoked)

    async def change_password(
        self, session: Session, password: str, new_password: str, receipt: Receipt
    ) -> None:
        account = await self._confirm(session, password)
        hashed = await self._passwords.hash(new_password)
        async with self._database.write() as connection:
            if not await _hold_unchanged(connection, account):
                raise _wrong_password()
            await connection.execute(
                update(accounts).where(accounts.c.id == account.id).values(password_hash=hashed)
            )
            await self._receipts.keep(connection, account.id, receipt)
            revoked = await self._sessions.revoke(
                connection, sessions.c.player == account.id, sessions.c.id != session.id
            )
        await self._announce(account.id, revoked)

    async def delete(self, session: Session, password: str, receipt: Receipt) -> None:
        account = await self._confirm(session, password)
        async with self._database.write() as connection:
            if not await _hold_unchanged(connection, account):
                raise _wrong_password()
            await erase(connection, account.id)
            await self._receipts.keep(connection, account.id, receipt)
            revoked = await self._sessions.revoke(connection, sessions.c.player == account.id)
        await self._announce(account.id, revoked, AccountDeleted(player=account.id))
        await self._database.drop_old_pages()

    async def unsettled_deletions(self) -> list[str]:
        async with self._database.read() as connection:
            return list(await connection.scalars(select(deletions.c.player).limit(500)))

    async def announce_deletions(self, players: list[str]) -> None:
        await self._bus.publish([Outgoing(ACCOUNTS, p, AccountDeleted(player=p)) for p in players])

    async def settle_deletions(self, players: list[str]) -> None:
        async with self._database.write() as connection:
            await connection.execute(delete(deletions).where(deletions.c.player.in_(players)))

    async def _named(self, username: str) -> Row[*tuple[Any, ...]] | None:
        account = await self._names.find(username)
        return await self._find(accounts.c.id == account.id) if account else None

    async def _find(self, which: ColumnElement[bool]) -> Row[*tuple[Any, ...]] | None:
        async with self._database.read() as connection:
            return (await connection.execute(select(accounts).where(which))).first()

    async def _confirm(self, session: Session, password: str) -> Row[*tuple[Any, ...]]:
        if session.player.kind == "guest":
            raise RefusedError("account_required", "A guest has no account.")
        if (account := await self._find(accounts.c.id == session.player.id)) is None:
            raise unauthorized()
        if not await self._passwords.verify(account.password_hash, password):
            raise _wrong_password()
        return account

    async def _announce(self, player: str, revoked: list[str], *more: AccountDeleted) -> None:
        news = [TokensRevoked(sessions=tuple(revoked)), *more]
        # Only to be quick: gateways recheck their sockets' tokens, and deletions are repeated.
        with suppress(UnavailableError):
            await self._bus.publish([Outgoing(ACCOUNTS, player, each) for each in news])


async def _hold_unchanged(connection: AsyncConnection, account: Row[*tuple[Any, ...]]) -> bool:
    """Lock the account, unless it was deleted or got a new password while the old was checked."""
    return await _hold(connection, account.id, accounts.c.password_hash == account.password_hash)


async def _hold(connection: AsyncConnection, player: str, *still: ColumnElement[bool]) -> bool:
    """A ban is checked under the lock, so that no token is granted just after one."""
    same = select(accounts.c.banned_at, accounts.c.ban_reason).where(
        accounts.c.id == player, *still
    )
    row = (await connection.execute(same.with_for_update())).first()
    if row is not None and row.banned_at is not None:
        raise BannedError(row.ban_reason)
    return row is not None


def _wrong_password() -> RefusedError:
    return RefusedError("wrong_password", "The password is wrong.")
