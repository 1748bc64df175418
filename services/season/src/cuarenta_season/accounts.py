"""What the projections about accounts share: a deleted account is in none of them.

Events hold opaque ids and are never rewritten, so the feed can't say who is gone. The gateway can,
for good, and is asked about every batch. It also announces each deletion, which `forgotten` keeps,
so that a batch which was prepared just before can't bring the account back.
"""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from typing import NamedTuple, TypeVar

from sqlalchemy import Column, MetaData, Table, Text, select, union

from cuarenta_contracts.events import CloudEvent, MatchAbandoned, MatchFinished, MatchStopped
from cuarenta_contracts.queries import EXISTING_ACCOUNTS, Players
from cuarenta_eventsourcing.projections import Projection, Projector, Transaction
from cuarenta_runtime.database import chunks
from cuarenta_runtime.queries import Peers

from .scoring import Ending

C = TypeVar("C")

metadata = MetaData()
forgotten = Table("season_forgotten", metadata, Column("player", Text, primary_key=True))


class AccountSeat(NamedTuple):
    """An account at a match that has ended. `rival` is its opponent at a table of two.

    `left_after` counts the match's plays before a rival took the seat over, if one did.
    """

    event: CloudEvent[Ending]
    seat: int
    player: str
    rival: str | None
    left_after: int | None = None
    began_as_guest: bool = False


async def account_seats(events: Sequence[CloudEvent[Ending]], peers: Peers) -> list[AccountSeat]:
    """Those whose accounts still exist."""
    seats = []
    for event in events:
        players = event.data.players or []
        rivals = [who.id for who in players if who.kind == "rival"]
        rival = rivals[0] if rivals and len(players) == 2 else None
        for seat, who in enumerate(players):
            if who.kind == "account":
                seats.append(
                    AccountSeat(event, seat, who.id, rival, None, bool(who.began_as_guest))
                )
            elif (leaver := who.took_over_from) and leaver.kind == "account":
                seats.append(AccountSeat(event, seat, leaver.id, rival, leaver.play))
    if not seats:
        return seats
    asked = Players(players=sorted({seat.player for seat in seats}))
    existing = set((await peers.ask(EXISTING_ACCOUNTS, asked)).players)
    return [seat for seat in seats if seat.player in existing]


async def forgotten_among(transaction: Transaction, players: Collection[str]) -> set[str]:
    among = select(forgotten.c.player).where(forgotten.c.player.in_(players))
    return set(await transaction.connection.scalars(among))


class AccountProjection(Projection[Ending, C]):
    """A projection of ended matches, whose tables name an account in the column `player`."""

    handles = (MatchFinished, MatchAbandoned, MatchStopped)

    def __init__(self, peers: Peers) -> None:
        self.peers = peers

    @abstractmethod
    async def remove(self, transaction: Transaction, players: Sequence[str]) -> None:
        """Take out all that it holds of these accounts."""

    async def before_swap(self, transaction: Transaction) -> None:
        """Take out those who were deleted while the rebuild ran."""
        columns = [transaction.table(t).c.player for t in self.tables if "player" in t.c]
        gone = union(*(select(c).where(c.in_(select(forgotten.c.player))) for c in columns))
        for some in chunks(list(await transaction.connection.scalars(gone))):
            await self.remove(transaction, some)


async def forget(projectors: Sequence[Projector], players: Sequence[str]) -> None:
    """One write notes and removes them, so neither a crash nor a batch can come in between."""
    async with projectors[0].writing() as transaction:
        for projector in projectors:
            if isinstance(projector.projection, AccountProjection):
                await projector.lock(transaction)
                await projector.projection.remove(transaction, players)
        remember = transaction.database.upsert(forgotten).on_conflict_do_nothing()
        await transaction.connection.execute(remember, [{"player": id} for id in players])
