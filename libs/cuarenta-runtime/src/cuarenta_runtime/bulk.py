"""Writing many rows of several tables at once, all or nothing."""

from collections.abc import Mapping
from functools import cache
from itertools import count
from typing import Any, Literal, NamedTuple, TypeAlias

from sqlalchemy import ColumnElement, Executable, Table, bindparam, delete, insert
from sqlalchemy.dialects import postgresql

from .database import Database

Row: TypeAlias = tuple[object, ...]


class Step(NamedTuple):
    """An insert fails on a key that is taken, and an overwrite replaces. A delete gives keys."""

    verb: Literal["insert", "overwrite", "delete"]
    table: Table

    @property
    def columns(self) -> list[ColumnElement[Any]]:
        """What each of its rows holds, in order."""
        return [*(self.table.primary_key if self.verb == "delete" else self.table.c)]

    def row(self, by_name: Mapping[str, object]) -> Row:
        return tuple([by_name[column.name] for column in self.columns])


async def write_rows(database: Database, steps: dict[Step, list[Row]]) -> None:
    """Give parents before their children, and no row in two steps."""
    steps = {step: rows for step, rows in steps.items() if rows}
    if not steps:
        return
    if database.is_sqlite:
        async with database.write() as connection:
            for step, rows in steps.items():
                names = [column.name for column in step.columns]
                named = [dict(zip(names, row, strict=True)) for row in rows]
                await connection.execute(_statement(database, step), named)
    else:
        # One round trip, and no open transaction for a frozen replica to hold.
        arrays = (column for rows in steps.values() for column in zip(*rows, strict=True))
        await database.run(_as_one_statement(tuple(steps)), *arrays)


def _statement(database: Database, step: Step) -> Executable:
    verb, table = step
    if verb == "delete":
        return delete(table).where(*(key == bindparam(key.name) for key in table.primary_key))
    return insert(table) if verb == "insert" else database.overwrite(table)


@cache
def _as_one_statement(steps: tuple[Step, ...]) -> str:
    """It takes an array for each column of each step."""
    dialect = postgresql.dialect()  # type: ignore[no-untyped-call]
    parts, parameters = [], count(1)
    for number, step in enumerate(steps):
        verb, table = step
        arrays = (f"${next(parameters)}::{c.type.compile(dialect)}[]" for c in step.columns)
        rows = f"SELECT * FROM unnest({', '.join(arrays)})"
        keys, columns = ", ".join(table.primary_key.c.keys()), ", ".join(table.c.keys())
        if verb == "delete":
            sql = f"DELETE FROM {table.name} WHERE ({keys}) IN ({rows})"
        else:
            sql = f"INSERT INTO {table.name} ({columns}) {rows}"
        if verb == "overwrite":
            values = (f"{c.name} = excluded.{c.name}" for c in table.c if not c.primary_key)
            sql += f" ON CONFLICT ({keys}) DO UPDATE SET {', '.join(values)}"
        parts.append(f"step_{number} AS ({sql})")
    # asyncpg 0.32 writes past the end of a row that has no columns, as it frees it.
    return f"WITH {', '.join(parts)} SELECT 1"
