"""A projection of your own: which cards capture most, over every match in the log.

It needs the platform's CUARENTA_SECRET. Run again, it reads only what is new.
"""

import argparse
import asyncio
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from sqlalchemy import Column, Integer, MetaData, Table, Text, select

from cuarenta_contracts.events import CardPlayed, CloudEvent
from cuarenta_eventsourcing.projections import Projection, Projector, Transaction
from cuarenta_runtime.database import Database
from cuarenta_runtime.http_peers import HttpPeers
from cuarenta_runtime.settings import Settings, load_settings, sqlite_url

captures = Table(
    "captures",
    MetaData(),
    Column("card", Text, primary_key=True),
    Column("taken", Integer, nullable=False),
)


class Captures(Projection[CardPlayed, Counter[str]]):
    name = "captures"
    handles = (CardPlayed,)
    tables = (captures,)

    async def prepare(self, events: Sequence[CloudEvent[CardPlayed]]) -> Counter[str]:
        taken = Counter[str]()
        for event in events:
            taken[event.data.card] += len(event.data.take)
        return taken

    async def store(self, transaction: Transaction, changes: Counter[str]) -> None:
        await transaction.add(captures, [{"card": c, "taken": n} for c, n in changes.items()])


async def main(match_url: str, file: Path) -> None:
    database = Database(sqlite_url(file))
    peers = HttpPeers(load_settings(Settings, match_url=match_url))
    try:
        projector = Projector("example", Captures(), database, peers)
        await projector.create_tables()
        await projector.catch_up()
        async with database.read() as connection:
            for card, taken in await connection.execute(
                select(captures).order_by(-captures.c.taken)
            ):
                print(card, taken)
    finally:
        await peers.close()
        await database.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("match_url", help="match's internal address")
    parser.add_argument("file", type=Path, help="the projection's own SQLite file")
    asyncio.run(main(**vars(parser.parse_args())))
