"""The standings, as a projection of the matches that accounts end against rivals."""

import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from functools import partial

import prometheus_client
from sqlalchemy import delete, insert, select

from cuarenta_contracts.events import CloudEvent
from cuarenta_contracts.queries import BANNED_ACCOUNTS, Nothing
from cuarenta_eventsourcing.projections import Transaction
from cuarenta_runtime.database import chunks
from cuarenta_runtime.queries import Peers

from ..accounts import AccountProjection, account_seats, forgotten_among
from ..scoring import Ending
from . import tables
from .calendar import Calendar
from .daily_limit import within_limit
from .places import GRAINS, coarse, place_of
from .results import Result, results_of
from .rows import Key, TableRow, added_up, as_stored

log = logging.getLogger(__name__)

COUNTED = prometheus_client.Counter("cuarenta_results_counted", "Results added to the standings")
SET_ASIDE = prometheus_client.Counter(
    "cuarenta_results_set_aside", "Results that their own record contradicts"
)


class Standings(AccountProjection[list[Result]]):
    name = "standings"
    tables = (tables.results, tables.standings, tables.headcounts)

    def __init__(self, peers: Peers, calendar: Calendar) -> None:
        super().__init__(peers)
        self._calendar = calendar
        self._banned_at_swap: set[str] = set()

    async def prepare(self, events: Sequence[CloudEvent[Ending]]) -> list[Result]:
        return await results_of(await account_seats(events, self.peers))

    async def store(self, transaction: Transaction, changes: list[Result]) -> None:
        results = await _uncounted(transaction, changes)
        if not (results := await within_limit(transaction, results, self._calendar)):
            return
        connection = transaction.connection
        seasons = await self._calendar.fix(connection, [result.ended_at for result in results])
        before = await rows_of(transaction, {result.player for result in results})
        hidden: set[str] = set()
        # A rebuild ranks everybody until its swap, since a ban may be lifted while it runs.
        if transaction.table(tables.standings) is tables.standings:
            among = tables.banned.c.player.in_({result.player for result in results})
            hidden.update(await connection.scalars(select(tables.banned).where(among)))
        after, rows = dict(before), []
        for result, season in zip(results, seasons, strict=True):
            row = result._asdict() | {"season": season}
            row["checked_at"] = row.pop("ended_at")
            rows.append(row)
            if result.set_aside is None and result.player not in hidden:
                key = (season, result.player)
                so_far = after.get(key, TableRow())
                after[key] = so_far.after(result.outcome, result.points, result.rival)
        await connection.execute(insert(transaction.table(tables.results)), rows)
        await write_rows(transaction, before, after)
        transaction.after_commit.append(partial(_report, results))

    async def remove(self, transaction: Transaction, players: Sequence[str]) -> None:
        for table in (transaction.table(tables.results), tables.verdicts):
            await transaction.connection.execute(delete(table).where(table.c.player.in_(players)))
        await write_rows(transaction, await rows_of(transaction, players), {})

    async def prepare_swap(self) -> None:
        self._banned_at_swap = set((await self.peers.ask(BANNED_ACCOUNTS, Nothing())).players)

    async def before_swap(self, transaction: Transaction) -> None:
        await super().before_swap(transaction)
        await apply_bans(transaction, self._banned_at_swap)


async def apply_bans(transaction: Transaction, players: set[str]) -> None:
    """Take out these accounts' rows, and add up again those of the accounts no longer banned."""
    connection, banned = transaction.connection, tables.banned
    known = set(await connection.scalars(select(banned)))
    if new := players - known:
        await connection.execute(insert(banned), [{"player": id} for id in sorted(new)])
    for some in chunks(sorted(players)):
        await write_rows(transaction, await rows_of(transaction, some), {})
    results = transaction.table(tables.results)
    for some in chunks(sorted(known - players)):
        await connection.execute(delete(banned).where(banned.c.player.in_(some)))
        counted = select(results).where(results.c.player.in_(some), results.c.set_aside.is_(None))
        rows = added_up(await connection.execute(counted))
        await write_rows(transaction, await rows_of(transaction, some), rows)


async def _uncounted(transaction: Transaction, results: Sequence[Result]) -> list[Result]:
    """A database from 1.0 has results and no checkpoint, so the feed brings those again."""
    if not results:
        return []
    match_id = transaction.table(tables.results).c.match_id
    among = select(match_id).where(match_id.in_([result.match_id for result in results]))
    counted = set(await transaction.connection.scalars(among))
    gone = await forgotten_among(transaction, {result.player for result in results})
    return [each for each in results if each.match_id not in counted and each.player not in gone]


async def rows_of(transaction: Transaction, players: Iterable[str]) -> dict[Key, TableRow]:
    table = transaction.table(tables.standings)
    rows = await transaction.connection.execute(select(table).where(table.c.player.in_(players)))
    return {(row["season"], row["player"]): as_stored(row) for row in rows.mappings()}


async def write_rows(
    transaction: Transaction, before: dict[Key, TableRow], after: dict[Key, TableRow]
) -> None:
    """Take the stored rows from `before` to `after`, and the headcounts with them."""
    connection, table = transaction.connection, transaction.table(tables.standings)
    for season, player in before.keys() - after.keys():
        await connection.execute(
            delete(table).where(table.c.season == season, table.c.player == player)
        )
    if changed := [
        {
            "season": season,
            "player": player,
            "place": place_of(row.standing),
            "strongest_beaten": row.strongest_beaten,
            **asdict(row.standing),
        }
        for (season, player), row in after.items()
        if row != before.get((season, player))
    ]:
        await connection.execute(transaction.database.overwrite(table), changed)

    moves: Counter[tuple[str, int, int]] = Counter()
    for rows, step in ((before, -1), (after, 1)):
        for (season, _), (standing, _) in rows.items():
            for grain in GRAINS:
                moves[season, grain, coarse(place_of(standing), grain)] += step
    await transaction.add(
        tables.headcounts,
        [
            {"season": season, "grain": grain, "place": place, "players": step}
            for (season, grain, place), step in moves.items()
            if step
        ],
    )


def _report(results: Iterable[Result]) -> None:
    for result in results:
        fields = {"match_id": result.match_id}
        if result.set_aside:
            SET_ASIDE.inc()
            log.error("result set aside", extra={**fields, "cause": result.set_aside})
        else:
            COUNTED.inc()
            log.info("result counted", extra={**fields, "points": result.points})
