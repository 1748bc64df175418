"""Whether a result is within the most that count in a day. Each verdict is given once."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cuarenta_eventsourcing.projections import Transaction

from . import tables
from .calendar import Calendar
from .results import Result


async def verdicts_on(connection: AsyncConnection, ids: Sequence[str]) -> dict[str, bool]:
    row = tables.verdicts.c
    found = await connection.execute(select(row.match_id, row.counted).where(row.match_id.in_(ids)))
    return dict(found.all())


async def within_limit(
    transaction: Transaction, results: Sequence[Result], calendar: Calendar
) -> list[Result]:
    """Those that count, storing the verdicts that are new."""
    connection, ids = transaction.connection, [result.match_id for result in results]
    verdicts = await verdicts_on(connection, ids)
    in_batch: Counter[tuple[str, float, float]] = Counter()
    new = []
    for result in results:
        id, day = result.match_id, (result.player, *calendar.day_of(result.ended_at))
        if id not in verdicts:
            verdicts[id] = (
                calendar.daily_limit is None
                or result.set_aside is not None
                or in_batch[day] + await _counted(transaction, *day) < calendar.daily_limit
            )
            new.append({"match_id": id, "player": result.player, "counted": verdicts[id]})
        in_batch[day] += verdicts[id] and result.set_aside is None
    if new:
        await connection.execute(insert(tables.verdicts), new)
    return [result for result in results if verdicts[result.match_id]]


async def _counted(transaction: Transaction, player: str, starts: float, ends: float) -> int:
    row = transaction.table(tables.results).c
    that_day = (row.checked_at >= starts, row.checked_at < ends)
    count = select(func.count()).where(row.player == player, row.set_aside.is_(None), *that_day)
    return await transaction.connection.scalar(count) or 0
