"""Which season holds an instant. A stored one stays as it is, whatever the settings become."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from msgspec.structs import asdict
from sqlalchemy import insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cuarenta_contracts.puzzles import Day, DayQuestion
from cuarenta_contracts.queries import SeasonSpan
from cuarenta_rules import SeasonLength, season_at

from ..settings import SeasonSettings
from .tables import seasons

LATEST_FIRST = select(seasons).order_by(seasons.c.starts_at.desc())


class Calendar:
    def __init__(self, settings: SeasonSettings) -> None:
        self._length = SeasonLength.parse(settings.season_length)
        self._zone = ZoneInfo(settings.season_zone)
        self.daily_limit = settings.max_counted_matches_a_day

    def day_of(self, instant: float) -> tuple[float, float]:
        """When the day that holds `instant` starts and ends, in the season's zone."""
        midnight = datetime.combine(datetime.fromtimestamp(instant, self._zone), time(), self._zone)
        return midnight.timestamp(), (midnight + timedelta(days=1)).timestamp()

    async def day(self, question: DayQuestion) -> Day:
        """For the daily puzzle, so that no other service needs the zone."""
        return Day(
            datetime.fromtimestamp(question.at, self._zone).date(), *self.day_of(question.at)
        )

    async def stored(self, connection: AsyncConnection) -> list[SeasonSpan]:
        """The seasons that have had a result, latest first."""
        rows = await connection.execute(LATEST_FIRST)
        return [SeasonSpan(*row) for row in rows]

    def holding(self, instant: float, stored: list[SeasonSpan]) -> SeasonSpan:
        """The stored season that holds `instant`, or else a new one that overlaps none."""
        for season in stored:
            if season.starts_at <= instant < season.ends_at:
                return season
        new = season_at(datetime.fromtimestamp(instant, UTC), self._length, self._zone)
        starts = max([new.starts.timestamp(), *(s.ends_at for s in stored if s.ends_at <= instant)])
        ends = min([new.ends.timestamp(), *(s.starts_at for s in stored if s.starts_at > instant)])
        id = new.id
        if any(season.id == id for season in stored):
            id = f"{datetime.fromtimestamp(starts, UTC):%Y-%m-%dT%H%M%SZ}"
        return SeasonSpan(id=id, starts_at=starts, ends_at=ends)

    async def fix(self, connection: AsyncConnection, instants: list[float]) -> list[str]:
        """The season of each instant, storing those that are new. Hold the standings' lock."""
        stored, ids = await self.stored(connection), []
        for instant in instants:
            season = self.holding(instant, stored)
            if season not in stored:
                await connection.execute(insert(seasons), asdict(season))
                stored.append(season)
            ids.append(season.id)
        return ids
