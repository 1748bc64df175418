"""The smallest aggregate on the event store: a table with four chairs, and six people who want one.

All six ask at once and nobody takes a lock, yet no chair is given twice.
"""

import asyncio
import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import json

from cuarenta_eventsourcing.store import Append, ConflictError, EventStore, NewCommit
from cuarenta_eventsourcing.tables import commits
from cuarenta_runtime.database import Database
from cuarenta_runtime.settings import sqlite_url

Event = dict[str, str]


def decide(seated: Sequence[str], person: str) -> list[Event]:
    return [{"type": "sat_down", "person": person}] if len(seated) < 4 else []


async def sit_down(store: EventStore, table: str, person: str) -> bool:
    while True:
        events = [event for each in await store.read([table]) for event in json.decode(each.events)]
        seated = [event["person"] for event in events]
        if not (new := decide(seated, person)):
            return False
        try:
            commit = NewCommit(format=1, command_id=person, at=time.time(), events=new)
            await store.append([Append(table, len(events), [commit])], derived={})
            return True
        except ConflictError:
            continue


async def main(folder: Path) -> None:
    database = Database(sqlite_url(folder / "log.db"))
    async with database.write() as connection:
        await connection.run_sync(commits.create)
    store, people = EventStore(database), ["Ana", "Beto", "Carla", "Diego", "Elsa", "Fausto"]
    answers = await asyncio.gather(*(sit_down(store, "table-1", person) for person in people))
    for person, is_seated in zip(people, answers, strict=True):
        print(person, "sits down" if is_seated else "finds the table full")
    for commit in await store.read(["table-1"]):
        print(commit.seq, commit.events)
    await database.close()


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        asyncio.run(main(Path(name)))
