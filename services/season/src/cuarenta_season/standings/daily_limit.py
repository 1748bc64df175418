"""Whether a result is within the most that count in a day. Each verdict is given once."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import insert, select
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
    unjudged = [result for result in results if result.match_id not in verdicts]
    counted = await _counted_by_day(transaction, unjudged, calendar)
    new = []
    for result in results:
        id, day = result.match_id, (result.player, *calendar.day_of(result.ended_at))
        if id not in verdicts:
            verdicts[id] = (
                calendar.daily_limit is None
                or result.set_aside is not None
                or counted[day] < calendar.daily_limit
            )
            new.append({"match_id": id, "player": result.player, "counted": verdicts[id]})
        counted[day] += verdicts[id] and result.set_aside is None
    if new:
        await connection.execute(insert(tables.verdicts), new)
    return [result for result in results if verdicts[result.match_id]]


async def _counted_by_day(
    transaction: Transaction, results: Sequence[Result], calendar: Calendar
) -> Counter[tuple[str, float, float]]:
    """How many each of their players has had counted so far, on each of their days."""
    if not results or calendar.daily_limit is None:
        return Counter()
    row, times = transaction.table(tables.results).c, [result.ended_at for result in results]
    stored = select(row.player, row.checked_at).where(
        row.player.in_({result.player for result in results}),
        row.set_aside.is_(None),
        row.checked_at >= calendar.day_of(min(times))[0],
        row.checked_at < calendar.day_of(max(times))[1],
    )
    rows = await transaction.connection.execute(stored)
    return Counter((player, *calendar.day_of(at)) for player, at in rows)
