"""The standings. A result's effect and the memory of it share a transaction: so, exactly once."""

from collections import Counter
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import asdict
from typing import Any, TypeAlias

from sqlalchemy import RowMapping, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from cuarenta_rules import Standing
from cuarenta_runtime.database import PATIENCE_SECONDS, Database
from cuarenta_runtime.service import Clock

from .calendar import Calendar
from .places import GRAINS, coarse, place_of
from .tables import forgotten, headcounts, results, standings
from .verdicts import Verdict

Key: TypeAlias = tuple[str, str]
"""A season and a player."""


def standing_in(row: RowMapping) -> Standing:
    return Standing(row["points"], row["wins"], row["losses"], row["abandoned"])


class Projection:
    def __init__(self, database: Database, calendar: Calendar, clock: Clock) -> None:
        self.database, self.clock, self._calendar = database, clock, calendar

    @asynccontextmanager
    async def writing(
        self, patience: float | None = PATIENCE_SECONDS
    ) -> AsyncIterator[AsyncConnection]:
        """Writers take turns: their batches would otherwise deadlock on the headcounts."""
        async with self.database.write(patience) as connection:
            await self.database.lock(connection, "season standings")
            yield connection

    async def take_in(self, verdicts: Sequence[Verdict]) -> list[Verdict]:
        """Count the results not seen before, and return those."""
        async with self.writing() as connection:
            fresh = await self._unseen(connection, verdicts)
            if not fresh:
                return []
            seasons = await self._calendar.fix(connection, [v.result.ended_at for v in fresh])
            await connection.execute(
                insert(results),
                [
                    {"match_id": verdict.result.match_id, "season": season, **self.entry(verdict)}
                    for verdict, season in zip(fresh, seasons, strict=True)
                ],
            )
            before = await self.standings_of(connection, {v.result.player for v in fresh})
            after = dict(before)
            for (result, points, set_aside), season in zip(fresh, seasons, strict=True):
                if set_aside is None:
                    key = (season, result.player)
                    after[key] = after.get(key, Standing()).after(result.outcome, points)
            await self.move(connection, before, after)
        return fresh

    async def forget(self, players: Sequence[str]) -> None:
        """Take deleted accounts out of every season, and keep their results from coming back."""
        async with self.writing() as connection:
            await connection.execute(
                self.database.upsert(forgotten).on_conflict_do_nothing(),
                [{"player": player} for player in players],
            )
            await connection.execute(delete(results).where(results.c.player.in_(players)))
            await self.move(connection, await self.standings_of(connection, players), {})

    def entry(self, verdict: Verdict) -> dict[str, Any]:
        """What a verdict decides of a stored result. Its season isn't among that."""
        return {
            "player": verdict.result.player,
            "outcome": verdict.result.outcome,
            "points": verdict.points,
            "set_aside": verdict.set_aside,
            "checked_at": self.clock(),
        }

    async def standings_of(
        self, connection: AsyncConnection, players: Iterable[str]
    ) -> dict[Key, Standing]:
        rows = await connection.execute(select(standings).where(standings.c.player.in_(players)))
        return {(row["season"], row["player"]): standing_in(row) for row in rows.mappings()}

    async def move(
        self,
        connection: AsyncConnection,
        before: dict[Key, Standing],
        after: dict[Key, Standing],
        *,
        rewrite: bool = False,
    ) -> None:
        """Take the stored rows from `before` to `after`, and the headcounts with them.

        With `rewrite`, rows that seem unchanged are written too.
        """
        for season, player in before.keys() - after.keys():
            await connection.execute(
                delete(standings).where(standings.c.season == season, standings.c.player == player)
            )
        if changed := [
            {"season": season, "player": player, "place": place_of(standing), **asdict(standing)}
            for (season, player), standing in after.items()
            if rewrite or standing != before.get((season, player))
        ]:
            await connection.execute(self.database.overwrite(standings), changed)

        moves: Counter[tuple[str, int, int]] = Counter()
        for rows, step in ((before, -1), (after, 1)):
            for (season, _), standing in rows.items():
                for grain in GRAINS:
                    moves[season, grain, coarse(place_of(standing), grain)] += step
        if steps := [
            {"season": season, "grain": grain, "place": place, "players": step}
            for (season, grain, place), step in moves.items()
            if step
        ]:
            add = self.database.upsert(headcounts)
            await connection.execute(
                add.on_conflict_do_update(
                    index_elements=headcounts.primary_key,
                    set_={"players": headcounts.c.players + add.excluded.players},
                ),
                steps,
            )

    async def _unseen(
        self, connection: AsyncConnection, verdicts: Sequence[Verdict]
    ) -> list[Verdict]:
        by_match = {verdict.result.match_id: verdict for verdict in verdicts}
        players = {verdict.result.player for verdict in verdicts}
        seen = set(
            await connection.scalars(
                select(results.c.match_id).where(results.c.match_id.in_(by_match))
            )
        )
        gone = set(
            await connection.scalars(
                select(forgotten.c.player).where(forgotten.c.player.in_(players))
            )
        )
        return [v for id, v in by_match.items() if id not in seen and v.result.player not in gone]
