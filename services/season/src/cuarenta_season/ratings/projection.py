"""The ratings, as a projection of the matches among strangers who all sat down with an account.

Each match builds on those before it, so this projection needs the log's one order. It also keeps a
deleted account's numbers under its opaque id, or a rebuild would rate its opponents otherwise. The
gateway shows no row that it has no name for.
"""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from sqlalchemy import insert, select

from cuarenta_contracts.events import CloudEvent, MatchAbandoned, MatchFinished
from cuarenta_eventsourcing.projections import Projection, Transaction
from cuarenta_rules import side_of
from cuarenta_runtime.database import chunks

from ..scoring import ContradictionError, Ending, replay_ending, results_in
from . import tables
from .model import MEETINGS_REMEMBERED_SECONDS, Skill, rate


class RatedMatch(NamedTuple):
    """`players` go by seat, and `winner` is a side."""

    id: str
    at: float
    players: list[str]
    winner: int

    @property
    def opponents(self) -> list[str]:
        """Each two who face each other, as `meetings` names them."""
        return [" ".join(sorted(two)) for two in product(self.players[::2], self.players[1::2])]


class _Rated(NamedTuple):
    skill: Skill = Skill()
    played: int = 0


class Ratings(Projection[Ending, list[RatedMatch]]):
    name = "ratings"
    handles = (MatchFinished, MatchAbandoned)
    tables = (tables.ratings, tables.history, tables.meetings)

    async def prepare(self, events: Sequence[CloudEvent[Ending]]) -> list[RatedMatch]:
        matches = []
        for event in events:
            players = event.data.players or []
            accounts = [
                who.id for who in players if who.kind == "account" and not who.began_as_guest
            ]
            is_ratable = event.data.strangers and len(accounts) == len(players)
            if is_ratable and "won" in (results := results_in(event)):
                with suppress(ContradictionError):  # `cuarenta audit` names such a match.
                    replay_ending(event)
                    at, winner = event.time.timestamp(), side_of(results.index("won"))
                    matches.append(RatedMatch(event.subject, at, accounts, winner))
                await asyncio.sleep(0)  # A replay takes milliseconds, and reads are waiting.
        return matches

    async def store(self, transaction: Transaction, changes: list[RatedMatch]) -> None:
        """The batch is rated in memory, so the statements don't grow in number with it."""
        met, known = (
            await _meetings_of(transaction, changes),
            await _ratings_of(transaction, changes),
        )
        meetings, history = [], []
        for match in changes:
            seats, about = len(match.players), {"match_id": match.id, "at": match.at}
            since = match.at - MEETINGS_REMEMBERED_SECONDS
            earlier = max(sum(at > since for at in met[two, seats]) for two in match.opponents)
            for two in match.opponents:
                met[two, seats].append(match.at)
                meetings.append(about | {"opponents": two, "seats": seats})
            before = [known.get((player, seats), _Rated()) for player in match.players]
            after = rate([each.skill for each in before], match.winner, earlier)
            for seat, (player, skill) in enumerate(zip(match.players, after, strict=True)):
                known[player, seats] = _Rated(skill, number := before[seat].played + 1)
                row = {"player": player, "seats": seats, "number": number, "rating": skill.rating}
                history.append(about | row | {"won": side_of(seat) == match.winner})
        ratings = [
            {"player": player, "seats": seats, "rating": skill.rating, "played": played}
            | skill._asdict()
            for (player, seats), (skill, played) in known.items()
        ]
        execute, table = transaction.connection.execute, transaction.table
        await execute(insert(table(tables.meetings)), meetings)
        await execute(insert(table(tables.history)), history)
        await execute(transaction.database.overwrite(table(tables.ratings)), ratings)


async def _meetings_of(
    transaction: Transaction, matches: Sequence[RatedMatch]
) -> defaultdict[tuple[str, int], list[float]]:
    """When the matches' opponents have lately met, by the two of them and the table's size."""
    row, met = transaction.table(tables.meetings).c, defaultdict(list)
    since = min(match.at for match in matches) - MEETINGS_REMEMBERED_SECONDS
    for some in chunks(sorted({two for match in matches for two in match.opponents})):
        recent = select(row.opponents, row.seats, row.at).where(
            row.opponents.in_(some), row.at > since
        )
        for two, seats, at in await transaction.connection.execute(recent):
            met[two, seats].append(at)
    return met


async def _ratings_of(
    transaction: Transaction, matches: Sequence[RatedMatch]
) -> dict[tuple[str, int], _Rated]:
    """By player and table's size."""
    table, known = transaction.table(tables.ratings), {}
    for some in chunks(sorted({player for match in matches for player in match.players})):
        for row in await transaction.connection.execute(
            select(table).where(table.c.player.in_(some))
        ):
            known[row.player, row.seats] = _Rated(Skill(row.mu, row.sigma), row.played)
    return known
