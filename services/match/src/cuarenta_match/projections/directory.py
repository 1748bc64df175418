"""Finding matches: by invite, by player, and those that are live."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence

from sqlalchemy import RowMapping, bindparam, exists, func, literal, select, tuple_, union_all

from cuarenta_contracts import queries as q
from cuarenta_contracts.challenges import Acquaintance, TwoPlayers
from cuarenta_contracts.outcomes import Outcome
from cuarenta_runtime.cursors import read_cursor, write_cursor
from cuarenta_runtime.database import Database, chunks
from cuarenta_runtime.prepared import Prepared

from ..log.tables import deleted_rematches
from .tables import matches, seats, timers


class Directory:
    def __init__(self, database: Database) -> None:
        self._database = database
        by_invite = select(matches.c.id).where(matches.c.invite == bindparam("invite"))
        heads = select(timers.c.match_id, timers.c.seq)
        live = select(seats.c.player, func.count()).where(seats.c.live).group_by(seats.c.player)
        self._by_invite = Prepared(database, by_invite)
        self._heads = Prepared(database, heads.where(database.among(timers.c.match_id, "ids")))
        self._live_counts = Prepared(database, live.where(database.among(seats.c.player, "ids")))

    async def by_invite(self, invite: str) -> str | None:
        return next((row[0] for row in await self._by_invite.rows(invite=invite)), None)

    async def live_counts(self, players: Sequence[str]) -> dict[str, int]:
        return {row[0]: row[1] for row in await self._live_counts.rows(ids=players)}

    async def heads(self, match_ids: Sequence[str]) -> dict[str, int]:
        """The last `seq` of each match that has a timer, as every live one does."""
        seqs: dict[str, int] = {}
        for some in chunks(match_ids):
            seqs |= {row[0]: row[1] for row in await self._heads.rows(ids=some)}
        return seqs

    async def matches(self, question: q.MatchesQuestion) -> q.Matches:
        live = {"live": [True], "ended": [False], None: [True, False]}[question.status]
        page = (
            select(matches, seats)
            .join(seats, seats.c.match_id == matches.c.id)
            .where(seats.c.player == question.player, seats.c.live.in_(live))
            .order_by(seats.c.started_us.desc(), seats.c.match_id.desc())
            .limit(question.limit + 1)
        )
        if question.cursor:
            place = read_cursor(question.cursor)
            page = page.where(tuple_(seats.c.started_us, seats.c.match_id) < place)
        async with self._database.read() as connection:
            rows = (await connection.execute(page)).mappings().all()
        shown = rows[: question.limit]
        return q.Matches(
            matches=list(map(_summary, shown)),
            next=write_cursor(shown[-1]["started_us"], shown[-1]["id"]) if rows != shown else None,
        )

    async def matches_among(self, player: str, match_ids: Sequence[str]) -> list[q.MatchSummary]:
        """The player's own of these. They are found by id, however many others the player has."""
        some = select(matches, seats).join(seats, seats.c.match_id == matches.c.id)
        async with self._database.read() as connection:
            rows = await connection.execute(some.where(matches.c.id.in_(match_ids)))
        return [_summary(row) for row in rows.mappings() if row["player"] == player]

    async def latest_results(self, player: str, limit: int) -> list[q.PublicResult]:
        latest = (
            select(seats.c.result, matches.c.rival)
            .join(matches, matches.c.id == seats.c.match_id)
            .where(seats.c.player == player, seats.c.live.in_([False]), seats.c.result != "none")
            .order_by(seats.c.started_us.desc(), seats.c.match_id.desc())
            .limit(limit)
        )
        async with self._database.read() as connection:
            return [q.PublicResult(*row) for row in await connection.execute(latest)]

    async def acquaintance(self, question: TwoPlayers) -> Acquaintance:
        one, other = seats.alias().c, seats.alias().c
        at_one_table = exists().where(
            one.player == question.one,
            other.player == question.other,
            one.match_id == other.match_id,
        )
        async with self._database.read() as connection:
            return Acquaintance(have_met=bool(await connection.scalar(select(at_one_table))))

    async def tallies(self, question: q.PlayerQuestion) -> q.RivalTallies:
        async with self._database.read() as connection:
            rows = await connection.execute(
                select(matches.c.rival, seats.c.outcome, func.count())
                .join(seats, seats.c.match_id == matches.c.id)
                .where(seats.c.player == question.player, ~seats.c.live)
                .where(matches.c.rival.is_not(None))
                .group_by(matches.c.rival, seats.c.outcome)
            )
        by_rival: dict[str, Counter[str]] = defaultdict(Counter)
        for rival, outcome, count in rows:
            by_rival[rival][outcome] = count
        return q.RivalTallies(
            rivals=[
                q.RivalTally(id=rival, wins=n["win"], losses=n["loss"], abandoned=n["abandoned"])
                for rival, n in sorted(by_rival.items())
            ]
        )

    async def statuses(self, match_ids: Sequence[str]) -> dict[str, str]:
        """Of those that exist, and `deleted` for a rematch that once did."""
        found = select(matches.c.id, matches.c.status).where(matches.c.id.in_(match_ids))
        gone = deleted_rematches.c.match_id
        deleted = select(gone, literal("deleted")).where(gone.in_(match_ids))
        async with self._database.read() as connection:
            return {row[0]: row[1] for row in await connection.execute(union_all(found, deleted))}

    async def rivals_met(self, question: q.MatchIds) -> q.RivalsMet:
        found = select(matches.c.id, matches.c.rival).where(
            matches.c.id.in_(question.match_ids), matches.c.rival.is_not(None)
        )
        async with self._database.read() as connection:
            return q.RivalsMet(by_match=dict((await connection.execute(found)).all()))

    async def offers(self, question: q.PlayerQuestion) -> q.MatchIds:
        """The rematches that wait for this player. Only live matches are searched."""
        waiting = select(timers.c.match_id).where(
            exists().where(
                seats.c.match_id == timers.c.match_id, seats.c.opponent == question.player
            ),
            exists().where(matches.c.id == timers.c.match_id, matches.c.status == "waiting"),
        )
        async with self._database.read() as connection:
            return q.MatchIds(match_ids=list(await connection.scalars(waiting)))


def _summary(row: RowMapping) -> q.MatchSummary:
    fields = {name: row[name] for name in q.MatchSummary.__struct_fields__ if name in row}
    fields["scores"] = row["scores"] and tuple(json.loads(row["scores"]))
    fields["absent"] = tuple(json.loads(row["absent"] or "[]"))
    fields["outcome"] = row["cause"] and Outcome(
        cause=row["cause"], winner=row["winning_side"], result=row["result"]
    )
    return q.MatchSummary(**fields)
