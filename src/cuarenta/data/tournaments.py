"""Moving the tournaments of 1.1, which had a log of their own in season's database, into the log.

No service reaches both databases, so this is the command's work. Match's transaction commits
before season's. A run that stops between the two leaves a tournament in both, and the next run
sees that the log has it already.
"""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, Final

from sqlalchemy import Row, column, delete, func, inspect, select, table
from sqlalchemy.ext.asyncio import AsyncConnection

from cuarenta_eventsourcing.store import StoredCommit
from cuarenta_eventsourcing.tables import commits
from cuarenta_match.tournaments import tables
from cuarenta_match.tournaments.streams import stream_id
from cuarenta_runtime.bulk import Rows, Step, write_rows
from cuarenta_runtime.database import Database, chunks
from cuarenta_runtime.migrations import migrate
from cuarenta_runtime.storage.copying import allow_long_work

from .stores import STORES, Databases

# This revision of season's still has the tournaments, and already refuses the writes of 1.x.
_LAST_WITH_TOURNAMENTS: Final = "0007"
_FORMAT: Final = 1

_events: Final = table(
    "tournament_events", *map(column, ("tournament", "seq", "command_id", "at", "event"))
)
_tournaments: Final = table(
    "tournaments", *map(column, ("id", "name", "status", "created_at", "organiser", "seq"))
)
_players: Final = table("tournament_players", *map(column, ("player", "tournament", "is_needed")))


async def has_tournaments_to_move(season: Database) -> bool:
    async with season.snapshot(patience=None) as connection:
        return bool(await _old_ids(connection))


async def move_tournaments(databases: Databases) -> None:
    """For when match's database is up to date, and season's is about to be migrated."""
    log, season = databases["match"], databases["season"]
    await migrate(season, "season", STORES["season"].migrations, _LAST_WITH_TOURNAMENTS)
    async with season.write(patience=None) as source:
        await season.lock(source, "season migrations")
        if await _old_ids(source):
            async with log.write(patience=None) as target:
                await move_tournaments_within(source, log, target)


async def move_tournaments_within(
    source: AsyncConnection, log: Database, target: AsyncConnection
) -> None:
    """The same in the caller's transactions: `source` is season's, and `target` is `log`'s."""
    if not (ids := await _old_ids(source)):
        return
    await allow_long_work(source)
    await allow_long_work(target)
    for some in chunks(ids, 100):
        streams = commits.c.stream_id.in_([*map(stream_id, some)])
        moved = set(await target.scalars(select(commits.c.stream_id).distinct().where(streams)))
        new = [id for id in some if stream_id(id) not in moved]
        await write_rows(log, await _rows_of(source, new), within=target)
    await source.execute(delete(_events))


async def _old_ids(season: AsyncConnection) -> Sequence[str]:
    if not await season.run_sync(lambda sync: inspect(sync).has_table(_events.name)):
        return []
    oldest_first = (func.min(_events.c.at), _events.c.tournament)
    ids = select(_events.c.tournament).group_by(_events.c.tournament).order_by(*oldest_first)
    return (await season.scalars(ids)).all()


async def _rows_of(season: AsyncConnection, ids: Sequence[str]) -> Rows:
    in_order = select(_events).order_by(_events.c.tournament, _events.c.seq)
    events = (await season.execute(in_order.where(_events.c.tournament.in_(ids)))).all()
    listed = (await season.execute(select(_tournaments).where(_tournaments.c.id.in_(ids)))).all()
    players = await season.execute(select(_players).where(_players.c.tournament.in_(ids)))
    changed_at = {event.tournament: event.at for event in events}
    listing = Step("overwrite", tables.tournaments)
    return {
        Step("insert", commits): [*_as_commits(events)],
        listing: [
            listing.row(row._asdict() | {"changed_at": changed_at[row.id], "listed": False})
            for row in listed
        ],
        Step("overwrite", tables.names): [(row.id, row.name) for row in listed if row.name],
        Step("overwrite", tables.players): [(who, id, bool(needed)) for who, id, needed in players],
    }


def _as_commits(events: Sequence[Row[*tuple[Any, ...]]]) -> Iterator[StoredCommit]:
    """1.1 kept a row for each event, and the log has one for each command."""
    for (id, command_id), run in groupby(events, lambda row: (row.tournament, row.command_id)):
        rows = list(run)
        stored = f"[{','.join(_renamed(row.event) for row in rows)}]"
        yield StoredCommit(stream_id(id), rows[0].seq, _FORMAT, command_id, rows[0].at, stored)


def _renamed(stored: str) -> str:
    """In a log that it shares with matches, `created` is `tournament_created`."""
    try:
        event = json.loads(stored)
        return json.dumps(event | {"type": "tournament_" + event["type"]}, separators=(",", ":"))
    except (ValueError, TypeError, KeyError):
        return stored  # A damaged event comes over as it is, and stops only its own tournament.
