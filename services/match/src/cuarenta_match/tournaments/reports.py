"""What has become of a tournament's matches, from the directory of matches and from the log."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import select

from cuarenta_runtime.database import Database
from cuarenta_runtime.prepared import Prepared

from ..domain.outcome import Ending
from ..log.store import MatchStore
from ..projections.tables import matches, timers
from ..projections.timers import TIMERS_OF_LIVE
from .domain.progress import VOID, Report


class LiveMatch(NamedTuple):
    seq: int
    is_paused: bool


class Reports:
    def __init__(self, database: Database) -> None:
        listed = select(matches.c.id, matches.c.ended_at, matches.c.absent)
        self._listed = Prepared(database, listed.where(database.among(matches.c.id, "ids")))
        timed = select(timers.c.match_id, timers.c.seq, timers.c.awaiting)
        self._timed = Prepared(database, timed.where(database.among(timers.c.match_id, "ids")))
        self._store = MatchStore(database)

    async def on(self, match_ids: Sequence[str]) -> dict[str, Report]:
        """Of those that exist. One with a damaged log is left for the organiser to settle."""
        rows = await self._listed.rows(ids=match_ids) if match_ids else []
        reports = {id: Report(absent=tuple(json.loads(absent or "[]"))) for id, _, absent in rows}
        ended = [id for id, ended_at, _ in rows if ended_at is not None]
        for id, log in (await self._store.read(ended)).items():
            if (match := log.match) and match.ending:
                report = _report_on(match.ending, was_dealt=match.game.dealer is not None)
                reports[id] = report._replace(absent=match.never_came)
        return reports

    async def live_among(self, match_ids: Sequence[str]) -> dict[str, LiveMatch]:
        rows = await self._timed.rows(ids=match_ids) if match_ids else []
        return {
            id: LiveMatch(seq, is_paused=awaiting == "organiser")
            for id, seq, awaiting in rows
            if awaiting in TIMERS_OF_LIVE
        }


def _report_on(ending: Ending, was_dealt: bool) -> Report:
    match ending.cause:
        case "voided":
            return VOID
        case "played":
            return Report(ending.winner, "play")
        case "ruling":
            return Report(ending.winner, "organiser")
        case _:
            return Report(ending.winner, "forfeit", walkover=not was_dealt)
