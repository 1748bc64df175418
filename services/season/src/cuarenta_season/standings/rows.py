"""A player's row in a season's table, and how results add up to it."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import Row, RowMapping

from cuarenta_contracts.ladder import strongest
from cuarenta_rules import Outcome, Standing

Key: TypeAlias = tuple[str, str]
"""A season and a player."""


class TableRow(NamedTuple):
    """`standing` alone decides its place. `strongest_beaten` is a rival's id."""

    standing: Standing = Standing()
    strongest_beaten: str | None = None

    def after(self, outcome: Outcome, points: int, rival: str | None) -> "TableRow":
        met = self.having_met(rival, outcome)
        return met._replace(standing=self.standing.after(outcome, points))

    def having_met(self, rival: str | None, outcome: Outcome) -> "TableRow":
        if outcome != "win":
            return self
        return self._replace(strongest_beaten=strongest(self.strongest_beaten, rival))


def as_stored(row: RowMapping) -> TableRow:
    standing = Standing(row["points"], row["wins"], row["losses"], row["abandoned"])
    return TableRow(standing, row["strongest_beaten"])


def added_up(results: Iterable[Row[*tuple[Any, ...]]]) -> dict[Key, TableRow]:
    rows: dict[Key, TableRow] = defaultdict(TableRow)
    for result in results:
        key = (result.season, result.player)
        rows[key] = rows[key].after(result.outcome, result.points, result.rival)
    return rows
