"""The part of a migration that takes today's rules: deriving new rows from an earlier log."""

from cuarenta_match.projections import backfill
from cuarenta_runtime.database import Database

from ..progress import progress


async def backfill_matches(log: Database) -> None:
    if due := await backfill.count_due(log):
        with progress("Migrating", due) as bar:
            await backfill.backfill(log, bar.update)
