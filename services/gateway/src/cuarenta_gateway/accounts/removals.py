"""The lasting record of deletions and bans, from which season's copy is made."""

from collections.abc import Collection

from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from cuarenta_contracts.accounts import BanChange, Removals, RemovalsQuestion
from cuarenta_runtime.database import Database

from ..challenges.tables import challenges
from ..puzzles.tables import puzzle_answers
from .tables import accounts, deleted, deletions, receipts, sessions


async def removals(database: Database, question: RemovalsQuestion) -> Removals:
    row = accounts.c
    changes = select(row.id, row.banned_at.is_not(None), row.ban_changed_at)
    async with database.read() as connection:
        bans = await connection.execute(changes.where(row.ban_changed_at > 0))
        count = await connection.scalar(select(func.count()).select_from(deleted))
        is_known = count == question.deletions_known
        gone: list[str] = [] if is_known else list(await connection.scalars(select(deleted)))
    return Removals(gone, [BanChange(*each) for each in bans])


async def change_ban(
    connection: AsyncConnection, change: BanChange, reason: str | None = None
) -> None:
    """Each change of an account is later than the one before, even if a clock was wrong."""
    own = accounts.c.id == change.player
    last = await connection.scalar(select(accounts.c.ban_changed_at).where(own).with_for_update())
    at = change.at if last is None else max(change.at, last + 0.001)
    values = {
        "banned_at": at if change.banned else None,
        "ban_changed_at": at,
        "ban_reason": reason,
    }
    await connection.execute(update(accounts).where(own).values(values))
    if change.banned:
        await connection.execute(delete(sessions).where(sessions.c.player == change.player))


async def erase(connection: AsyncConnection, player: str) -> None:
    """Only its opaque id is left. The caller has locked the account, and ends its tokens."""
    for key in (accounts.c.id, puzzle_answers.c.player, receipts.c.player):
        await connection.execute(delete(key.table).where(key == player))
    await _forget_challenges(connection, [player])
    for table in (deleted, deletions):
        await connection.execute(insert(table), {"player": player})


async def delete_again(database: Database, players: Collection[str]) -> None:
    """For accounts that were deleted after this copy of the database was made."""
    async with database.write() as connection:
        for key in (accounts.c.id, sessions.c.player, puzzle_answers.c.player, receipts.c.player):
            await connection.execute(delete(key.table).where(key.in_(players)))
        await _forget_challenges(connection, players)
        remember = database.upsert(deleted).on_conflict_do_nothing()
        await connection.execute(remember, [{"player": player} for player in players])
    await database.drop_old_pages()


async def _forget_challenges(connection: AsyncConnection, players: Collection[str]) -> None:
    row = challenges.c
    await connection.execute(delete(challenges).where(row.invitee.in_(players)))
    await connection.execute(update(challenges).where(row.host.in_(players)).values(host=None))
