"""What has become of a tournament's matches, from the directory of matches and from the log."""

from collections.abc import Sequence

from sqlalchemy import select

from cuarenta_runtime.database import Database
from cuarenta_runtime.prepared import Prepared

from ..domain.outcome import Ending
from ..log.store import MatchStore
from ..projections.tables import matches
from .domain.progress import LIVE, VOID, Report


class Reports:
    def __init__(self, database: Database) -> None:
        listed = select(matches.c.id, matches.c.ended_at)
        self._listed = Prepared(database, listed.where(database.among(matches.c.id, "ids")))
        self._store = MatchStore(database)

    async def on(self, match_ids: Sequence[str]) -> dict[str, Report]:
        """Of those that exist. One with a damaged log is left for the organiser to settle."""
        has_ended = await self._look_up(match_ids)
        reports = dict.fromkeys(has_ended, LIVE)
        for id, log in (await self._store.read([id for id in has_ended if has_ended[id]])).items():
            if log.match and log.match.ending:
                reports[id] = _report_on(log.match.ending)
        return reports

    async def live_among(self, match_ids: Sequence[str]) -> set[str]:
        return {id for id, has_ended in (await self._look_up(match_ids)).items() if not has_ended}

    async def _look_up(self, match_ids: Sequence[str]) -> dict[str, bool]:
        rows = await self._listed.rows(ids=match_ids) if match_ids else []
        return {id: ended_at is not None for id, ended_at in rows}


def _report_on(ending: Ending) -> Report:
    match ending.cause:
        case "voided":
            return VOID
        case "played":
            return Report(ending.winner, "play")
        case "ruling":
            return Report(ending.winner, "organiser")
        case _:
            return Report(ending.winner, "forfeit")
