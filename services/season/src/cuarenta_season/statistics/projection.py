"""The statistics, as a projection of every match that an account has won, lost or abandoned."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from sqlalchemy import delete

from cuarenta_contracts.events import CloudEvent
from cuarenta_eventsourcing.projections import Transaction

from ..accounts import AccountProjection, AccountSeat, account_seats, forgotten_among
from ..scoring import ContradictionError, Ending, replay_ending, replay_until_leaving, results_in
from .tables import FRIENDS, awards, tallies


@dataclass
class Counts:
    """What a batch adds: `tallies` by player and rival, and `awards` by player and kind."""

    tallies: dict[tuple[str, str], Counter[str]] = field(
        default_factory=lambda: defaultdict(Counter)
    )
    awards: Counter[tuple[str, str]] = field(default_factory=Counter)

    def add(self, seat: AccountSeat) -> None:
        result = results_in(seat.event)[seat.seat] if seat.left_after is None else "abandoned"
        if result == "none":
            return
        if seat.left_after is None:
            state, granted = replay_ending(seat.event)
        else:
            state, granted = replay_until_leaving(seat.event, seat.seat, seat.left_after)
        self.tallies[seat.player, seat.rival or FRIENDS].update(
            matches=1,
            wins=int(result == "won"),
            losses=int(result == "lost"),
            abandoned=int(result == "abandoned"),
            zapateros=int(result == "won" and state.zapatero),
        )
        for (earner, kind), times in granted.items():
            if earner == seat.seat:
                self.awards[seat.player, kind] += times


class Statistics(AccountProjection[Counts]):
    name = "statistics"
    tables = (tallies, awards)

    async def prepare(self, events: Sequence[CloudEvent[Ending]]) -> Counts:
        counts = Counts()
        for seat in await account_seats(events, self.peers):
            with suppress(ContradictionError):  # `cuarenta audit` names such a match.
                counts.add(seat)
            await asyncio.sleep(0)  # A replay takes milliseconds, and reads are waiting.
        return counts

    async def store(self, transaction: Transaction, changes: Counts) -> None:
        if not changes.tallies:
            return
        gone = await forgotten_among(transaction, {player for player, _ in changes.tallies})
        await transaction.add(
            tallies,
            [
                {"player": player, "rival": rival, **counts}
                for (player, rival), counts in changes.tallies.items()
                if player not in gone
            ],
        )
        await transaction.add(
            awards,
            [
                {"player": player, "kind": kind, "granted": times}
                for (player, kind), times in changes.awards.items()
                if player not in gone
            ],
        )

    async def remove(self, transaction: Transaction, players: Sequence[str]) -> None:
        for table in map(transaction.table, self.tables):
            await transaction.connection.execute(delete(table).where(table.c.player.in_(players)))
