"""Writing many rows of several tables at once, all or nothing."""

from functools import cache
from typing import Any, Literal, NamedTuple

from pydantic_core import to_json
from sqlalchemy import Executable, Table, bindparam, delete, insert

from .database import Database


class Step(NamedTuple):
    """An insert fails on a key that is taken, and an overwrite replaces. A delete gives keys."""

    verb: Literal["insert", "overwrite", "delete"]
    table: Table


async def write_rows(database: Database, steps: dict[Step, list[dict[str, Any]]]) -> None:
    """Give parents before their children, and no row in two steps."""
    steps = {step: rows for step, rows in steps.items() if rows}
    if not steps:
        return
    if database.is_sqlite:
        async with database.write() as connection:
            for step, rows in steps.items():
                await connection.execute(_statement(database, step), rows)
    else:
        # One round trip, and no open transaction for a frozen replica to hold.
        documents = (to_json(rows).decode() for rows in steps.values())
        await database.run(_as_one_statement(tuple(steps)), *documents)


def _statement(database: Database, step: Step) -> Executable:
    verb, table = step
    if verb == "delete":
        return delete(table).where(*(key == bindparam(key.name) for key in table.primary_key))
    return insert(table) if verb == "insert" else database.overwrite(table)


@cache
def _as_one_statement(steps: tuple[Step, ...]) -> str:
    parts = []
    for number, (verb, table) in enumerate(steps, start=1):
        rows = f"json_populate_recordset(NULL::{table.name}, ${number}::text::json)"
        keys, columns = ", ".join(table.primary_key.c.keys()), ", ".join(table.c.keys())
        if verb == "delete":
            sql = f"DELETE FROM {table.name} WHERE ({keys}) IN (SELECT {keys} FROM {rows})"
        else:
            sql = f"INSERT INTO {table.name} ({columns}) SELECT {columns} FROM {rows}"
        if verb == "overwrite":
            values = (f"{c.name} = excluded.{c.name}" for c in table.c if not c.primary_key)
            sql += f" ON CONFLICT ({keys}) DO UPDATE SET {', '.join(values)}"
        parts.append(f"step_{number} AS ({sql})")
    return f"WITH {', '.join(parts)} SELECT"
