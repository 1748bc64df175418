"""Writing many rows of several tables at once, all or nothing."""

from collections.abc import Mapping
from contextlib import nullcontext
from functools import cache
from itertools import count
from typing import Any, Literal, NamedTuple, TypeAlias

from msgspec import json
from sqlalchemy import ColumnElement, Executable, Table, bindparam, delete, insert
from sqlalchemy.dialects import postgresql
from sqlalchemy.ext.asyncio import AsyncConnection

from .database import Database

Row: TypeAlias = tuple[object, ...]


class Step(NamedTuple):
    """On a key that is taken, an insert fails, an overwrite replaces and an offer does nothing.

    A delete gives only keys.
    """

    verb: Literal["insert", "overwrite", "offer", "delete"]
    table: Table

    @property
    def columns(self) -> list[ColumnElement[Any]]:
        """What each of its rows holds, in order."""
        return [*(self.table.primary_key if self.verb == "delete" else self.table.c)]

    def row(self, by_name: Mapping[str, object]) -> Row:
        return tuple([by_name[column.name] for column in self.columns])


Rows: TypeAlias = dict[Step, list[Row]]


async def write_rows(
    database: Database, steps: Rows, within: AsyncConnection | None = None
) -> None:
    """In a transaction of their own, or `within` one. Give no row in two steps."""
    steps = {step: rows for step, rows in steps.items() if rows}
    if not steps:
        return
    if database.is_sqlite:
        async with nullcontext(within) if within else database.write() as connection:
            for step, rows in steps.items():
                names = [column.name for column in step.columns]
                named = [dict(zip(names, row, strict=True)) for row in rows]
                await connection.execute(_statement(database, step), named)
        return
    statement = _as_one_statement(tuple(steps))
    # As JSON, since the driver takes three times as long to encode an array of its own kind.
    columns = (column for rows in steps.values() for column in zip(*rows, strict=True))
    arrays = tuple([json.encode(column).decode() for column in columns])
    if within:
        await within.exec_driver_sql(statement, [arrays])
    else:
        # One round trip, and no open transaction for a frozen replica to hold.
        await database.run(statement, *arrays)


def _statement(database: Database, step: Step) -> Executable:
    verb, table = step
    if verb == "delete":
        return delete(table).where(*(key == bindparam(key.name) for key in table.primary_key))
    if verb == "offer":
        return database.upsert(table).on_conflict_do_nothing()
    return insert(table) if verb == "insert" else database.overwrite(table)


@cache
def _as_one_statement(steps: tuple[Step, ...]) -> str:
    """It takes a JSON array for each column of each step."""
    dialect = postgresql.dialect()  # type: ignore[no-untyped-call]
    parts, parameters = [], count(1)
    for number, step in enumerate(steps):
        verb, table = step
        names = ", ".join(c.name for c in step.columns)
        casts = ", ".join(f"{c.name}::{c.type.compile(dialect)}" for c in step.columns)
        arrays = (
            f"json_array_elements_text(${next(parameters)}::text::json)" for _ in step.columns
        )
        rows = f"SELECT {casts} FROM ROWS FROM ({', '.join(arrays)}) AS given ({names})"
        keys = ", ".join(table.primary_key.c.keys())
        if verb == "delete":
            sql = f"DELETE FROM {table.name} WHERE ({keys}) IN ({rows})"
        else:
            sql = f"INSERT INTO {table.name} ({names}) {rows}"
        if verb == "overwrite":
            values = (f"{c.name} = excluded.{c.name}" for c in table.c if not c.primary_key)
            sql += f" ON CONFLICT ({keys}) DO UPDATE SET {', '.join(values)}"
        elif verb == "offer":
            sql += f" ON CONFLICT ({keys}) DO NOTHING"
        parts.append(f"step_{number} AS ({sql})")
    # asyncpg 0.32 writes past the end of a row that has no columns, as it frees it.
    return f"WITH {', '.join(parts)} SELECT 1"
