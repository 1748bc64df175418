"""The doctor's forecast of when the databases' disk will be full."""

import shutil
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Final

from sqlalchemy import func, select
from sqlalchemy.exc import DBAPIError

from cuarenta_contracts.base import UnavailableError
from cuarenta_eventsourcing.tables import commits
from cuarenta_runtime.database import Database
from cuarenta_runtime.settings import PREFIX, Settings, load_settings
from cuarenta_runtime.storage.copying import allow_long_work

from ...console import CommandError
from ...folder import given
from ..target import Target
from .findings import Finding, fine, warning

_DAY: Final = 86_400
_RECENT_DAYS: Final = 7
_WARNING_DAYS: Final = 14
_SETTING: Final = f"{PREFIX}DATABASE_DISK_GB"


async def check_disk(target: Target) -> AsyncIterator[Finding]:
    with suppress(CommandError, UnavailableError, DBAPIError):  # Other checks name the cause.
        async with target.database("match", as_found=True) as log:
            daily = await daily_growth(log)
            if target.embedded or (target.folder and not given(f"{PREFIX}POSTGRES_URL")):
                assert target.folder
                free: float | None = shutil.disk_usage(target.folder.path).free
            else:
                disk_gb = load_settings(Settings).database_disk_gb
                free = await log.free_bytes(disk_gb) if disk_gb else None
        yield forecast(free, daily)


def forecast(free: float | None, daily: float) -> Finding:
    growth = f"the log grows by {daily / 1e6:,.1f} MB a day"
    if free is None:
        return fine("disk", f"{growth}. Set {_SETTING} to be warned before it is full")
    text = f"{max(free, 0) / 1e9:,.2f} GB are free, and {growth}"
    if free >= _WARNING_DAYS * daily:
        return fine("disk", text)
    days = free // daily if free > 0 else 0
    remedy = "Make room, or enlarge the disk. Once it is full, no play can be stored."
    return warning("disk", f"{text}: that is room for {days:.0f} more days", remedy)


async def daily_growth(log: Database) -> float:
    """In bytes: the last week's share of the commits is taken for its share of the size."""
    now = time.time()
    is_recent = commits.c.at > now - _RECENT_DAYS * _DAY
    counts = select(func.count(), func.count().filter(is_recent), func.min(commits.c.at))
    async with log.snapshot(patience=None) as connection:
        await allow_long_work(connection)
        total, recent, first_at = (await connection.execute(counts)).one()
    if not recent:
        return 0
    days = min(max((now - first_at) / _DAY, 1), _RECENT_DAYS)
    return float(await log.size() * recent / total / days)
