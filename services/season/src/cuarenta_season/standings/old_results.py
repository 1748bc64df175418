"""Naming the rival in each result that 2.0 or an earlier release counted without one.

A rebuild would do it too, but it replays every match, and erases the results of any that the log
has lost. This only adds, while the table is served, and goes on from where it was stopped.
"""

from sqlalchemy import bindparam, select, update

from cuarenta_contracts.queries import RIVALS_MET, MatchIds
from cuarenta_eventsourcing.projections import Projector, Transaction
from cuarenta_runtime.database import pages

from .projection import rows_of, write_rows
from .tables import results


class OldResults:
    def __init__(self, projector: Projector) -> None:
        self._projector = projector
        self._is_done = False

    async def name_rivals(self) -> None:
        """Once a process: a match that the log has lost is asked about again at the next start."""
        if self._is_done:
            return
        projector = self._projector
        async for ids in pages(projector.database, results.c.match_id, results.c.rival.is_(None)):
            met = await projector.peers.ask(RIVALS_MET, MatchIds(match_ids=ids))
            if met.by_match:
                async with projector.writing() as transaction:
                    await _name(transaction, met.by_match)
        self._is_done = True


async def _name(transaction: Transaction, rivals: dict[str, str]) -> None:
    connection, result = transaction.connection, results.c
    await connection.execute(
        update(results).where(result.match_id == bindparam("id")),
        [{"id": id, "rival": rival} for id, rival in rivals.items()],
    )
    counted = select(results).where(result.match_id.in_(rivals), result.set_aside.is_(None))
    named = (await connection.execute(counted)).all()
    before = await rows_of(transaction, {each.player for each in named})
    after = dict(before)
    for each in named:
        if (key := (each.season, each.player)) in after:  # A banned account has no row.
            after[key] = after[key].having_met(each.rival, each.outcome)
    await write_rows(transaction, before, after)
