"""Making the directory, the seats and the timers again from the log, while matches are played."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from sqlalchemy import delete, exists

from cuarenta_eventsourcing.tables import commits
from cuarenta_runtime.bulk import write_rows
from cuarenta_runtime.database import Database, pages

from ..log.store import MatchStore
from ..log.stream_ids import OF_A_MATCH
from ..settings import MatchSettings
from .rows import all_rows
from .tables import KEYS


@dataclass
class Rebuilt:
    """The rows of an `unreadable` match are left as they were."""

    matches: int = 0
    unreadable: dict[str, str] = field(default_factory=dict)


async def rebuild(
    database: Database, settings: MatchSettings, progress: Callable[[int], object] = lambda _: None
) -> Rebuilt:
    report, store = Rebuilt(), MatchStore(database)
    for key in KEYS:
        unlogged = ~exists().where(commits.c.stream_id == key)
        async with database.write(patience=None) as connection:
            await connection.execute(delete(key.table).where(unlogged))
    async for page in pages(database, commits.c.stream_id, OF_A_MATCH):
        report.matches += len(page)
        to_do: Sequence[str] = page
        while to_do:
            versions = await store.versions(to_do)
            logs = await store.read(to_do)
            report.unreadable |= {id: log.fault for id, log in logs.items() if log.fault}
            readable = [id for id in to_do if id not in report.unreadable]
            rows = all_rows((log.match for log in logs.values() if log.match), settings)
            async with database.write() as connection:
                for key in KEYS:
                    await connection.execute(delete(key.table).where(key.in_(readable)))
                await write_rows(database, rows, within=connection)
            # A match that moved meanwhile has just had newer rows overwritten, so do it again.
            now = await store.versions(readable)
            to_do = [id for id in readable if now[id] != versions[id]]
        progress(len(page))
    return report
