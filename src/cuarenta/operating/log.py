"""`cuarenta events` and `cuarenta export`: reading the match service's log."""

import json
import sys
from argparse import Namespace
from collections.abc import AsyncIterator, Iterator
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import ColumnElement, RowMapping, func, select

from cuarenta_match import tables
from cuarenta_match.outputs import record_of
from cuarenta_match.settings import MatchSettings
from cuarenta_match.store import EventStore, Log
from cuarenta_runtime.database import Database

from ..console import CommandError, say
from .target import Target, operate, progress

PAGE = 100
_HIDDEN_WHILE_LIVE = ("seed", "invite", "hands", "stock")


def events(args: Namespace) -> int:
    return operate(lambda target: _events(target, args.match.strip(), args.reveal), args)


def export(args: Namespace) -> int:
    return operate(_export, args)


async def walk(
    target: Target, database: Database, task: str, *which: ColumnElement[bool]
) -> AsyncIterator[dict[str, Log]]:
    """The stored matches, a page at a time, so that no transaction holds up the live ones."""
    store, ids = EventStore(database, target.settings(MatchSettings)), tables.matches.c.id
    async with database.snapshot(patience=None) as connection:
        total = await connection.scalar(select(func.count(ids)).where(*which))
    with progress(task, total or 0) as bar:
        async for page in pages(database, ids, *which):
            yield await store.load(page)
            bar.update(len(page))


async def pages(
    database: Database, key: ColumnElement[str], *which: ColumnElement[bool]
) -> AsyncIterator[list[str]]:
    """A column's distinct values, in order."""
    after = ""
    while True:
        query = select(key).distinct().where(key > after, *which).order_by(key).limit(PAGE)
        async with database.read() as connection:
            page = list(await connection.scalars(query))
        if not page:
            return
        yield page
        after = page[-1]


async def _events(target: Target, match_id: str, reveal: bool) -> int:
    commits, matches = tables.commits, tables.matches
    async with target.database("match") as database, database.snapshot() as connection:
        ended = await connection.scalar(select(matches.c.ended_at).where(matches.c.id == match_id))
        stored = select(commits).where(commits.c.match_id == match_id).order_by(commits.c.seq)
        rows = (await connection.execute(stored)).mappings().all()
    if not rows:
        raise CommandError(
            f"there is no match {match_id!r}. A guest's is deleted soon after it ends."
        )
    hidden = () if reveal or ended is not None else (*_HIDDEN_WHILE_LIVE, "unreadable")
    for row in rows:
        for event in _as_stored(row):
            print(json.dumps(event | {key: "hidden" for key in hidden if event.get(key)}))
    if hidden:
        say("The match is live, so its seed and cards are hidden. --reveal shows them.")
    return 0


def _as_stored(row: RowMapping) -> Iterator[dict[str, Any]]:
    """Without the match service's reader, so that a log which it refuses can still be seen."""
    try:
        stored = [dict(event) for event in json.loads(row["events"])]
    except (ValueError, TypeError):
        stored = [{"unreadable": row["events"]}]
    at = datetime.fromtimestamp(row["at"], UTC).isoformat(timespec="milliseconds")
    for seq, event in enumerate(stored, row["seq"]):
        yield {"seq": seq, "at": at, "command_id": row["command_id"], **event}


async def _export(target: Target) -> int:
    matches, written, unreadable = tables.matches.c, 0, 0
    async with target.database("match") as database:
        ended = (matches.kept.is_(True), matches.ended_at.is_not(None))
        async for logs in walk(target, database, "Exporting", *ended):
            for match_id, log in logs.items():
                if log.match is None or not log.match.over:
                    unreadable += 1
                    say(f"{match_id} is left out: {log.fault or 'its log has no end'}")
                    continue
                match = log.match
                about = {"id": match_id, "ended_at": match.changed_at, "rival": match.start.rival}
                line = json.dumps(about | record_of(match), separators=(",", ":"))
                sys.stdout.write(line + "\n")
                written += 1
    say(f"{written} records exported.")
    return int(unreadable > 0)
