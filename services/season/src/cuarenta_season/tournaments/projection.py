"""The tournaments' matches, as a projection: which of them exist, and who won.

It only takes note. The process manager acts on it, so a rebuild sends no command.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import TypeAlias, cast

from sqlalchemy import select

from cuarenta_contracts.events import CloudEvent, MatchAbandoned, MatchFinished, MatchStarted
from cuarenta_eventsourcing.projections import Projection, Transaction
from cuarenta_runtime.database import Database, chunks

from ..scoring import ContradictionError, Ending, winning_side
from .domain.progress import Report
from .tables import matches

Reports: TypeAlias = dict[str, Report]


class TournamentMatches(Projection[MatchStarted | Ending, Reports]):
    name = "tournaments"
    handles = (MatchStarted, MatchFinished, MatchAbandoned)
    tables = (matches,)

    async def prepare(self, events: Sequence[CloudEvent[MatchStarted | Ending]]) -> Reports:
        reports = {}
        for event in (each for each in events if each.data.tournament):
            reports[event.subject] = Report()
            if not isinstance(event.data, MatchStarted):
                with suppress(ContradictionError):  # It is left for the organiser to settle.
                    side = winning_side(cast("CloudEvent[Ending]", event))
                    was_played = isinstance(event.data, MatchFinished)
                    reports[event.subject] = Report(side, "play" if was_played else "forfeit")
        return reports

    async def store(self, transaction: Transaction, changes: Reports) -> None:
        if changes:
            await transaction.connection.execute(
                transaction.database.overwrite(transaction.table(matches)),
                [
                    {"match_id": id, "winner": side, "decided_by": by}
                    for id, (side, by) in changes.items()
                ],
            )


async def reports_on(database: Database, match_ids: Sequence[str]) -> Reports:
    reports: Reports = {}
    for some in chunks(match_ids):
        async with database.read() as connection:
            rows = await connection.execute(select(matches).where(matches.c.match_id.in_(some)))
        reports |= {id: Report(side, by) for id, side, by in rows}
    return reports
