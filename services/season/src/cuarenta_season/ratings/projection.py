"""The ratings, as a projection of the matches among strangers who all had accounts.

Each match builds on those before it, so this projection needs the log's one order. It also keeps a
deleted account's numbers under its opaque id, or a rebuild would rate its opponents otherwise. The
gateway shows no row that it has no name for.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from sqlalchemy import func, insert, select

from cuarenta_contracts.events import CloudEvent, MatchAbandoned, MatchFinished
from cuarenta_eventsourcing.projections import Projection, Transaction
from cuarenta_rules import side_of

from ..scoring import ContradictionError, Ending, winning_side
from . import tables
from .model import MEETINGS_REMEMBERED_SECONDS, Skill, rate


class RatedMatch(NamedTuple):
    """`players` go by seat, and `winner` is a side."""

    id: str
    at: float
    players: list[str]
    winner: int


class Ratings(Projection[Ending, list[RatedMatch]]):
    name = "ratings"
    handles = (MatchFinished, MatchAbandoned)
    tables = (tables.ratings, tables.history, tables.meetings)

    async def prepare(self, events: Sequence[CloudEvent[Ending]]) -> list[RatedMatch]:
        matches = []
        for event in events:
            players = event.data.players or []
            if event.data.strangers and all(who.kind == "account" for who in players):
                with suppress(ContradictionError):  # `cuarenta audit` names such a match.
                    ids, at = [who.id for who in players], event.time.timestamp()
                    matches.append(RatedMatch(event.subject, at, ids, winning_side(event)))
                await asyncio.sleep(0)  # A replay takes milliseconds, and reads are waiting.
        return matches

    async def store(self, transaction: Transaction, changes: list[RatedMatch]) -> None:
        for match in changes:
            await _rate(transaction, match, await _note_meeting(transaction, match))


async def _note_meeting(transaction: Transaction, match: RatedMatch) -> int:
    """Returns how often before any two of its opponents have lately met, at the most."""
    table, seats = transaction.table(tables.meetings), len(match.players)
    opponents = [" ".join(sorted(two)) for two in product(match.players[::2], match.players[1::2])]
    counts = await transaction.connection.scalars(
        select(func.count())
        .where(table.c.opponents.in_(opponents), table.c.seats == seats)
        .where(table.c.at > match.at - MEETINGS_REMEMBERED_SECONDS)
        .group_by(table.c.opponents)
    )
    earlier = max(counts, default=0)
    meeting = {"seats": seats, "at": match.at, "match_id": match.id}
    await transaction.connection.execute(
        insert(table), [meeting | {"opponents": two} for two in opponents]
    )
    return earlier


async def _rate(transaction: Transaction, match: RatedMatch, meetings: int) -> None:
    connection, table = transaction.connection, transaction.table(tables.ratings)
    seats = len(match.players)
    stored = select(table).where(table.c.player.in_(match.players), table.c.seats == seats)
    known = {row.player: row for row in await connection.execute(stored)}
    before = [
        Skill(known[id].mu, known[id].sigma) if id in known else Skill() for id in match.players
    ]
    ratings, history = [], []
    for seat, skill in enumerate(rate(before, match.winner, meetings)):
        player, won = match.players[seat], side_of(seat) == match.winner
        played = known[player].played + 1 if player in known else 1
        row = {"player": player, "seats": seats, "rating": skill.rating}
        ratings.append(row | skill._asdict() | {"played": played})
        history.append(row | {"number": played, "match_id": match.id, "at": match.at, "won": won})
    await connection.execute(transaction.database.overwrite(table), ratings)
    await connection.execute(insert(transaction.table(tables.history)), history)
