"""The standings held to the feed, without changing either.

It may run while matches end. Each check reads an effect before its cause, or both at one instant,
so that a result which arrives meanwhile is never taken for a fault.
"""

from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from typing import cast

from sqlalchemy import func, select

from cuarenta_contracts.events import CloudEvent
from cuarenta_eventsourcing.feed.cursor import Cursor
from cuarenta_eventsourcing.feed.history import history
from cuarenta_eventsourcing.projections import Projector
from cuarenta_eventsourcing.projections.rebuild import Rebuilt
from cuarenta_runtime.database import Database, pages

from ..accounts import account_seats, forgotten
from ..scoring import Ending
from .daily_limit import verdicts_on
from .places import GRAINS, coarse, place_of
from .results import Result, results_as_told
from .rows import added_up, as_stored
from .tables import banned, headcounts, results, standings


async def faults(
    projector: Projector, on_page: Callable[[Cursor, Cursor], object]
) -> AsyncIterator[str]:
    database = projector.database
    counting = _wrong_results(projector, on_page)
    for check in (counting, _wrong_rows(database), _wrong_ranks(database)):
        async for fault in check:
            yield fault


async def summary_of(rebuilt: Rebuilt, database: Database) -> str:
    """What a rebuild found wrong."""
    async with database.snapshot(patience=None) as connection:
        set_aside = await connection.scalar(select(func.count(results.c.set_aside)))
    found = rebuilt.tables[results]
    return (
        f"{found.rows} results in the log: {found.added} added, {found.removed} removed,"
        f" {set_aside} set aside, {len(rebuilt.unreadable)} unreadable."
        f" {rebuilt.tables[standings].mended} rows of the table mended."
    )


async def _wrong_results(
    projector: Projector, on_page: Callable[[Cursor, Cursor], object]
) -> AsyncIterator[str]:
    database = projector.database
    unlogged = {id async for page in pages(database, results.c.match_id) for id in page}
    checkpoint = await projector.checkpoint()
    async for page in history(projector.peers, Cursor(), projector.types):
        unlogged.difference_update(page.unreadable, [event.subject for event in page.events])
        due = [event for event in page.events if Cursor.parse(event.cursor or "") <= checkpoint]
        seats = await account_seats(cast("list[CloudEvent[Ending]]", due), projector.peers)
        async for fault in _miscounted(database, results_as_told(seats)):
            yield fault
        on_page(page.end, page.head)
    for id in sorted(unlogged):
        yield f"match {id}: it is counted, and the log has no such result"


async def _miscounted(database: Database, due: Sequence[Result]) -> AsyncIterator[str]:
    ids, players = [each.match_id for each in due], [each.player for each in due]
    async with database.snapshot() as connection:
        rows = await connection.execute(select(results).where(results.c.match_id.in_(ids)))
        gone = set(
            await connection.scalars(select(forgotten).where(forgotten.c.player.in_(players)))
        )
        verdicts = await verdicts_on(connection, ids)
    counted = {row.match_id: row for row in rows}
    for each in due:
        id, right = each.match_id, (each.player, each.outcome, each.points)
        if (row := counted.get(id)) is None:
            if each.player not in gone and verdicts.get(id, True):
                yield f"match {id}: its result is not counted"
        elif row.set_aside is not None:
            yield f"match {id}: its result was set aside ({row.set_aside})"
        elif (found := (row.player, row.outcome, row.points)) != right:
            yield f"match {id}: it is counted as {found}, and the log gives {right}"
        elif row.rival not in (None, each.rival):
            yield f"match {id}: it is counted against {row.rival}, and the log gives {each.rival}"


async def _wrong_rows(database: Database) -> AsyncIterator[str]:
    unranked = ~select(standings).where(standings.c.player == results.c.player).exists()
    for players in (
        pages(database, standings.c.player),
        pages(database, results.c.player, unranked),
    ):
        async for page in players:
            async with database.snapshot() as connection:
                counted = await connection.execute(
                    select(results).where(
                        results.c.player.in_(page),
                        results.c.set_aside.is_(None),
                        results.c.player.not_in(select(banned)),
                    )
                )
                rows = await connection.execute(
                    select(standings).where(standings.c.player.in_(page))
                )
            right = added_up(counted)
            shown = {(row["season"], row["player"]): row for row in rows.mappings()}
            for key in sorted(right.keys() | shown.keys()):
                found = as_stored(shown[key]) if key in shown else None
                if found != right[key] or shown[key]["place"] != place_of(right[key].standing):
                    yield (
                        f"season {key[0]}, player {key[1]}: the results give {right[key]},"
                        f" and the row is {found if found != right[key] else 'out of its place'}"
                    )


async def _wrong_ranks(database: Database) -> AsyncIterator[str]:
    row = standings.c
    async with database.snapshot(patience=None) as connection:
        places = await connection.execute(
            select(row.season, row.place, func.count()).group_by(row.season, row.place)
        )
        stored = await connection.execute(select(headcounts))
    excess = Counter({(each.season, each.grain, each.place): each.players for each in stored})
    for name, place, players in places:
        for grain in GRAINS:
            excess[name, grain, coarse(place, grain)] -= players
    for name in sorted({key[0] for key, players in excess.items() if players}):
        yield f"season {name}: the headcounts behind the ranks don't fit the rows"
