"""Which season an instant belongs to."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Final, Self

DEFAULT_ZONE: Final = "America/Guayaquil"

_MONTHS: Final = {"month": 1, "quarter": 3, "year": 12}
_SECONDS: Final = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800}
_A_MONDAY: Final = datetime(2024, 1, 1)


@dataclass(frozen=True, slots=True)
class Season:
    """From `starts` up to, but not including, `ends`."""

    id: str
    starts: datetime
    ends: datetime


@dataclass(frozen=True, slots=True)
class SeasonLength:
    count: int = 1
    unit: str = "month"

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a length such as ``month`` or ``2 weeks``."""
        found = re.fullmatch(r"([1-9][0-9]{0,2})?\s*([a-z]+?)s?", text.strip().lower())
        if found is None or found[2] not in _MONTHS | _SECONDS:
            units = ", ".join(_SECONDS | _MONTHS)
            raise ValueError(f"expected a count (1 to 999) and a unit ({units}), as in '2 weeks'")
        return cls(int(found[1] or 1), found[2])


def season_at(instant: datetime, length: SeasonLength, zone: tzinfo) -> Season:
    """Months count from January and weeks from Monday, by the wall clock in `zone`.

    >>> from datetime import timezone
    >>> quito = timezone(timedelta(hours=-5))
    >>> season_at(datetime(2027, 1, 1, 4, 59, tzinfo=UTC), SeasonLength(), quito).id
    '2026-12'
    """
    if length.unit in _MONTHS:
        local, months = instant.astimezone(zone), length.count * _MONTHS[length.unit]
        first = (local.year * 12 + local.month - 1) // months * months
        starts, ends = (
            datetime(month // 12, month % 12 + 1, 1, tzinfo=zone)
            for month in (first, first + months)
        )
        return Season(f"{starts:%Y-%m}", starts, ends)
    span = timedelta(seconds=length.count * _SECONDS[length.unit])
    whole_days = length.unit in ("day", "week")
    # Shorter seasons go by UTC, where no hour comes twice.
    clock = zone if whole_days else UTC
    wall = instant.astimezone(clock).replace(tzinfo=None)
    starts = (_A_MONDAY + (wall - _A_MONDAY) // span * span).replace(tzinfo=clock)
    name = f"{starts:%Y-%m-%d}" if whole_days else f"{starts:%Y-%m-%dT%H%M%SZ}"
    return Season(name, starts, starts + span)
