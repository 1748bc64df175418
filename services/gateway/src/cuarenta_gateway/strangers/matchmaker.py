"""A request to play with anybody, from its ticket to its seat."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Final

from msgspec import Raw

from cuarenta_contracts.base import Occupant, RefusedError, UnavailableError
from cuarenta_contracts.ratings import FIRST_RATING, OWN_RATINGS, OwnRatingsQuestion
from cuarenta_contracts.views import Progress
from cuarenta_runtime.queries import Peers

from ..live.actions import Actions
from ..live.dispatch import Dispatcher, read_view
from ..settings import GatewaySettings
from .attendance import Attendance
from .tickets import Placement, Tickets
from .waiting_room import Game

MERGE_SECONDS: Final = 2
_TABLES_TRIED: Final = 5
_RATING_SECONDS: Final = 1


class HungUpError(Exception):
    """The player stopped waiting, so nobody was turned away."""


class Matchmaker:
    def __init__(
        self,
        tickets: Tickets,
        attendance: Attendance,
        actions: Actions,
        dispatcher: Dispatcher,
        peers: Peers,
        settings: GatewaySettings,
    ) -> None:
        self._tickets, self._attendance, self._actions = tickets, attendance, actions
        self._dispatcher, self._peers, self._settings = dispatcher, peers, settings

    async def seat(
        self, ticket: str, player: Occupant, game: Game, gone: Callable[[], Awaitable[object]]
    ) -> Raw:
        """The player's view. `gone` returns when the client has hung up.

        The answer names a match, so pairing by rating must come before it. That is why a request
        first waits a moment for others, unless its player has a seat already.
        """
        self._actions.admit(player)
        await self._forget_past_seats(player.id)
        await self._tickets.take(ticket, player, game, await self._rating_of(player, game))
        if await self._tickets.placement(ticket) is None:
            with suppress(TimeoutError):
                await asyncio.wait_for(gone(), self._settings.pairing_seconds)
                await self._take_back(ticket, player.id, game)
                raise HungUpError
        placement = await self._find_seat(ticket, game)
        if placement.players and await self._tickets.is_gone(ticket):
            await self._attendance.leave(placement.match_id, player.id)  # Another game began.
        # This read is the gateway's and not the player's, so they have not turned up by it.
        return (await self._dispatcher.read(placement.match_id, player.id)).view

    async def merge_tables(self) -> None:
        """Where two tables wait for one game, the newer ends and its players are seated again.

        Two come to wait when somebody leaves a table that was full as the newer one opened.
        """
        room = await self._tickets.waiting_room()
        for game in room.games:
            tables = [(id, min(players)) for id, players in room.open_tables(game).items()]
            if len(tables) > 1:
                with suppress(RefusedError):  # One isn't made yet, or another gateway came first.
                    if await self._all_have_come(*tables[0]) and await self._all_have_come(
                        *tables[-1]
                    ):
                        await self._dissolve(*tables[-1], game)

    async def _all_have_come(self, match_id: str, player: str) -> bool:
        view = await self._view(match_id, player)
        return view.status == "waiting" and not view.absent

    async def _dissolve(self, match_id: str, player: str, game: Game) -> None:
        await self._actions.give_up_seat(match_id, player, "expired")
        for ticket in await self._tickets.requeue_table(match_id):
            await self._find_seat(ticket, game)

    async def _forget_past_seats(self, player: str) -> None:
        """Match ends a table that somebody never came to, and the tickets don't hear of it."""
        for match_id in dict.fromkeys((await self._tickets.waiting_room()).seats_of(player)):
            with suppress(RefusedError):  # It isn't made yet.
                if (await self._view(match_id, player)).status != "waiting":
                    await self._attendance.leave(match_id, player)

    async def _take_back(self, ticket: str, player: str, game: Game) -> None:
        """Its client has gone, perhaps after somebody else's request had paired it."""
        await self._tickets.drop(ticket)
        placement = await self._tickets.placement(ticket)
        # The group's command may be on its way, so the seat must be taken before it can be left.
        if placement and placement.players and await self._sit_down(placement, game):
            seats = (await self._tickets.waiting_room()).seats_of(player)
            if seats.count(placement.match_id) == 1:  # Otherwise another tab waits there too.
                await self._attendance.leave(placement.match_id, player)
        await self._tickets.drop(ticket)

    async def _find_seat(self, ticket: str, game: Game) -> Placement:
        for _ in range(_TABLES_TRIED):
            if (placement := await self._tickets.placement(ticket)) is None:
                await self._attendance.free_lapsed_seats()
                placement = await self._tickets.place(ticket, game)
            if placement and await self._sit_down(placement, game):
                return placement
        raise UnavailableError("no table had room", "overload")

    async def _view(self, match_id: str, player: str) -> Progress:
        return read_view((await self._dispatcher.read(match_id, player)).view)

    async def _sit_down(self, placement: Placement, game: Game) -> bool:
        """Each of a group sends the same command, so that none depends on another's gateway."""
        if not placement.players:
            return True
        try:
            view = await self._actions.seat_strangers(*placement, *game)
        except RefusedError as refusal:
            if refusal.code == "unavailable":
                raise
            await self._tickets.requeue(placement)
            return False
        if read_view(view).status not in ("waiting", "abandoned"):
            await self._tickets.close_table(placement.match_id)
        return True

    async def _rating_of(self, player: Occupant, game: Game) -> int:
        """Play goes on while season is away, as if everybody were new."""
        with suppress(UnavailableError, TimeoutError):
            async with asyncio.timeout(_RATING_SECONDS):
                own = await self._peers.ask(OWN_RATINGS, OwnRatingsQuestion(player=player.id))
            return {each.seats: each.rating for each in own.ratings}.get(game.seats, FIRST_RATING)
        return FIRST_RATING
