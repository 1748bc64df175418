"""Making the table again from the match log, while it is served and results keep coming.

Each step is a short transaction that leaves the table whole, so a rebuild may be stopped or run
twice at once. A table that was right never changes.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Final

from sqlalchemy import Text, bindparam, delete, func, insert, literal, select, union, update

from cuarenta_contracts.queries import LOGGED_RESULTS, ResultsQuestion
from cuarenta_rules import Standing
from cuarenta_runtime.queries import Peers

from .places import GRAINS
from .projection import Key, Projection
from .tables import headcounts, results, standings
from .verdicts import score

_PLAYERS_AT_ONCE: Final = 500


@dataclass
class Rebuilt:
    results: int = 0
    added: int = 0
    removed: int = 0
    set_aside: int = 0
    skipped: int = 0
    rows_mended: int = 0

    def __str__(self) -> str:
        return (
            f"{self.results} results in the log: {self.added} added, {self.removed} removed, "
            f"{self.set_aside} set aside, {self.skipped} unreadable and left as they were. "
            f"{self.rows_mended} rows of the table mended."
        )


async def rebuild(
    projection: Projection, peers: Peers, progress: Callable[[int], object] = lambda _: None
) -> Rebuilt:
    """`progress` is told how many more results have been read."""
    report, started = Rebuilt(), projection.clock()
    question: ResultsQuestion | None = ResultsQuestion()
    while question:
        page = await peers.ask(LOGGED_RESULTS, question)
        scored = {result.match_id: score(result) for result in page.results}
        verdicts = [verdict for verdict in scored.values() if verdict]
        skipped = page.unreadable + [id for id, verdict in scored.items() if verdict is None]
        report.results += len(verdicts) + len(skipped)
        report.skipped += len(skipped)
        report.set_aside += sum(verdict.set_aside is not None for verdict in verdicts)
        report.added += len(await projection.take_in(verdicts))
        async with projection.writing() as connection:
            one = update(results).where(results.c.match_id == bindparam("id", type_=Text))
            if verdicts:
                rows = [{"id": v.result.match_id, **projection.entry(v)} for v in verdicts]
                await connection.execute(one, rows)
            if skipped:
                now = projection.clock()
                await connection.execute(one, [{"id": id, "checked_at": now} for id in skipped])
        progress(len(verdicts) + len(skipped))
        question = ResultsQuestion(after=page.next) if page.next else None

    async with projection.writing(patience=None) as connection:
        unlogged = await connection.execute(delete(results).where(results.c.checked_at < started))
        report.removed = unlogged.rowcount
    after = ""
    while players := await _next_players(projection, after):
        report.rows_mended += await _recount(projection, players)
        after = players[-1]
    await _recount_heads(projection)
    return report


async def _next_players(projection: Projection, after: str) -> Sequence[str]:
    firsts = (
        select(table.c.player)
        .distinct()
        .where(table.c.player > after)
        .order_by(table.c.player)
        .limit(_PLAYERS_AT_ONCE)
        .subquery()
        for table in (results, standings)
    )
    both = union(*map(select, firsts)).order_by("player").limit(_PLAYERS_AT_ONCE)
    async with projection.database.read() as connection:
        return (await connection.scalars(both)).all()


async def _recount(projection: Projection, players: Sequence[str]) -> int:
    entry = results.c
    async with projection.writing() as connection:
        right: dict[Key, Standing] = {}
        for season, player, outcome, points in await connection.execute(
            select(entry.season, entry.player, entry.outcome, entry.points).where(
                entry.player.in_(players), entry.set_aside.is_(None)
            )
        ):
            right[season, player] = right.get((season, player), Standing()).after(outcome, points)
        stored = await projection.standings_of(connection, players)
        await projection.move(connection, stored, right, rewrite=True)
    return sum(stored.get(key) != right.get(key) for key in stored | right)


async def _recount_heads(projection: Projection) -> None:
    async with projection.writing(patience=None) as connection:
        await connection.execute(delete(headcounts))
        for grain in GRAINS:
            place = (standings.c.place - standings.c.place % (1 << grain)).label("coarse")
            await connection.execute(
                insert(headcounts).from_select(
                    list(headcounts.c),
                    select(standings.c.season, literal(grain), place, func.count()).group_by(
                        standings.c.season, place
                    ),
                )
            )
