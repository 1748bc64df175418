"""What the gateway offers the commands that move its data, or look for what is lost."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Final

from sqlalchemy import Column, exists, select, text, union

from cuarenta_contracts.accounts import BanChange
from cuarenta_runtime.database import Database, chunks
from cuarenta_runtime.storage import Store

from .accounts.tables import accounts, deleted

STORE: Final = Store("gateway", Path(__file__).with_name("migrations"))


@asynccontextmanager
async def accounts_held_still(database: Database) -> AsyncIterator[None]:
    """No account is made or deleted until the block ends. Sign-ups wait, so keep it short."""
    async with database.write() as connection:
        if not database.is_sqlite:  # There, any write holds up all others.
            await connection.execute(text(f"LOCK TABLE {accounts.name} IN SHARE MODE"))
        yield


async def knows_anybody(database: Database) -> bool:
    either = exists().select_from(accounts) | exists().select_from(deleted)
    async with database.read() as connection:
        return bool(await connection.scalar(select(either)))


async def unknown_among(database: Database, players: Sequence[str]) -> list[str]:
    """Those that are no account, and were not deleted either."""
    return sorted(set(players) - await _found(database, players, accounts.c.id, deleted.c.player))


async def undeleted_among(database: Database, players: Sequence[str]) -> list[str]:
    return sorted(set(players) - await _found(database, players, deleted.c.player))


async def accounts_among(database: Database, players: Sequence[str]) -> set[str]:
    return await _found(database, players, accounts.c.id)


async def missed_bans(database: Database, changes: Sequence[BanChange]) -> list[BanChange]:
    """Those that are later than the last change which their account has here."""
    row, last = accounts.c, dict[str, float]()
    for some in chunks([change.player for change in changes]):
        stored = select(row.id, row.ban_changed_at).where(row.id.in_(some))
        async with database.read() as connection:
            last |= {id: at or 0 for id, at in await connection.execute(stored)}
    return [each for each in changes if each.player in last and each.at > last[each.player]]


async def _found(database: Database, players: Sequence[str], *keys: Column[str]) -> set[str]:
    known = union(*(select(key).where(key.in_(players)) for key in keys))
    async with database.read() as connection:
        return set(await connection.scalars(known))
