"""Making the tournaments' directory again from the log, while they go on. Names are left alone."""

from dataclasses import dataclass, field

from sqlalchemy import delete, exists

from cuarenta_eventsourcing.store import EventStore
from cuarenta_eventsourcing.tables import commits
from cuarenta_runtime.bulk import write_rows
from cuarenta_runtime.database import Database, pages

from ..log.stream_ids import OF_A_TOURNAMENT, TOURNAMENT_PREFIX
from .rows import rows_after
from .streams import UnreadableError, replay, stream_id
from .tables import players, tournaments


@dataclass
class Rebuilt:
    """The rows of an `unreadable` tournament are left as they were."""

    tournaments: int = 0
    unreadable: dict[str, str] = field(default_factory=dict)


async def rebuild(database: Database) -> Rebuilt:
    report = Rebuilt()
    await drop_unlogged(database)
    async for page in pages(database, commits.c.stream_id, OF_A_TOURNAMENT):
        for id in (each.removeprefix(TOURNAMENT_PREFIX) for each in page):
            try:
                await _rebuild_one(database, id)
                report.tournaments += 1
            except UnreadableError as error:
                report.unreadable[id] = str(error)
    return report


async def drop_unlogged(database: Database) -> None:
    """Take the tournaments that the log has lost out of the directory."""
    async with database.write(patience=None) as connection:
        for key in (tournaments.c.id, players.c.tournament):
            unlogged = ~exists().where(commits.c.stream_id == TOURNAMENT_PREFIX + key)
            await connection.execute(delete(key.table).where(unlogged))


async def _rebuild_one(database: Database, id: str) -> None:
    store, stream = EventStore(database), None
    # One that changes meanwhile may have had newer rows overwritten, so it is done again.
    while later := await store.read([stream_id(id)], after=stream.state.seq if stream else 0):
        stream = replay(id, stream, later)
        assert stream is not None
        async with database.write() as connection:
            await connection.execute(delete(players).where(players.c.tournament == id))
            await write_rows(database, rows_after(None, stream), within=connection)
