"""`doctor` warns while the disk still has days of room."""

import math
import time

import pytest

from cuarenta.operating.doctor.disk import daily_growth, forecast
from tests.support import run_cuarenta
from tests.support.stores import execute, filled, on_postgresql, settings_of, with_databases

DAY = 86_400


@pytest.mark.parametrize(
    ("free", "daily", "level", "words"),
    [
        (50e9, 1e9, "ok", "50.00 GB are free"),
        (9.5e9, 1e9, "warning", "room for 9 more days"),
        (1e6, 0, "ok", "0.0 MB a day"),
        (-1e9, 0, "warning", "room for 0 more days"),
        (None, 1e9, "ok", "Set CUARENTA_DATABASE_DISK_GB"),
    ],
)
def test_the_room_is_told_in_days(free, daily, level, words):
    found = forecast(free, daily)
    assert (found.level, words in found.text) == (level, True)


def test_growth_follows_the_last_week(stores):
    filled(stores)

    async def measure(databases):
        log = databases["match"]
        assert math.isnan(await log.free_bytes(None)) != log.is_sqlite
        return await daily_growth(log) / await log.size()

    for days_ago, share in ((0, 1), (4, 1 / 4), (30, 0)):
        execute(stores, "match", f"UPDATE match_commits SET at = {time.time() - days_ago * DAY}")
        assert with_databases(stores, measure) == pytest.approx(share, rel=0.05)


@pytest.mark.server
def test_the_doctor_warns_of_a_postgresql_that_nears_the_size_it_was_given():
    stores = filled(on_postgresql())
    execute(stores, "match", f"UPDATE match_commits SET at = {time.time()}")
    for gigabytes, level in (("0.05", "warning"), ("50", "ok")):
        env = {"CUARENTA_SECRET": "-" * 32, "CUARENTA_DATABASE_DISK_GB": gigabytes}
        assert f"{level:8}disk: " in run_cuarenta("doctor", env=settings_of(stores) | env).stdout
