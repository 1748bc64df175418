"""Taking a username that resembles nobody else's."""

import re
from collections.abc import Iterable

from sqlalchemy import or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cuarenta_contracts.base import RefusedError
from cuarenta_runtime.database import Database

from .lookalikes import RESERVED, looks_of, resembles_any
from .tables import accounts
from .usernames import username_key


def taken() -> RefusedError:
    return RefusedError("username_taken", "That username, or one that looks like it, is taken.")


async def claim(
    database: Database, connection: AsyncConnection, player: str, name: str, rivals: Iterable[str]
) -> dict[str, str]:
    """The columns that give `player` this name."""
    await database.lock(connection, "gateway usernames")
    looks = looks_of(name)._asdict()
    near = or_(*(accounts.c[column] == value for column, value in looks.items()))
    others = await connection.scalars(
        select(accounts.c.username).where(near, accounts.c.id != player)
    )
    if resembles_any(name, others) or _is_a_tables_name(name, rivals):
        raise taken()
    return {"username": name, "username_key": username_key(name), **looks}


def _is_a_tables_name(name: str, rivals: Iterable[str]) -> bool:
    """Among four a rival goes without its surname, and equal names get their seat's number."""
    names = [*RESERVED, *(each for full in rivals for each in (full, full.rsplit(" ", 1)[0]))]
    return resembles_any(re.sub(r" \d$", "", name), names)
