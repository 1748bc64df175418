"""Which season holds an instant."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from cuarenta_rules import DEFAULT_ZONE, SeasonLength, season_at


@pytest.mark.parametrize(
    ("instant", "length", "id"),
    [
        ("2027-01-01T04:59:59Z", "month", "2026-12"),
        ("2027-01-01T05:00:00Z", "month", "2027-01"),
        ("2027-06-30T12:00:00Z", " Quarter ", "2027-04"),
        ("2026-12-28T04:00:00Z", "1 week", "2026-12-21"),
        ("2026-12-28T05:00:00Z", "1 week", "2026-12-28"),
        ("2026-12-28T05:44:00Z", "30 minutes", "2026-12-28T053000Z"),
    ],
)
def test_an_instant_belongs_by_the_clock_in_ecuador(instant, length, id):
    at = datetime.fromisoformat(instant)
    assert season_at(at, SeasonLength.parse(length), ZoneInfo(DEFAULT_ZONE)).id == id


@pytest.mark.parametrize("length", ["2 months", "week", "day", "5 hours"])
def test_seasons_leave_no_gap_where_clocks_change(length):
    zone, length = ZoneInfo("Europe/Madrid"), SeasonLength.parse(length)
    season = season_at(datetime.fromisoformat("2027-03-20T00:00:00Z"), length, zone)
    for _ in range(250):
        following = season_at(season.ends, length, zone)
        assert following.starts == season.ends and following.id != season.id
        assert season_at(season.ends - timedelta(seconds=1), length, zone) == season
        season = following


@pytest.mark.parametrize("text", ["", "0 days", "fortnight", "1.5 weeks"])
def test_a_bad_length_says_what_is_expected(text):
    with pytest.raises(ValueError, match="as in '2 weeks'"):
        SeasonLength.parse(text)
