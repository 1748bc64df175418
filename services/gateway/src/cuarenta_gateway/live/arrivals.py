"""Turning up: among strangers and in tournaments, the deal waits for each player's first read."""

from collections.abc import Awaitable, Callable

from cuarenta_contracts.base import Occupant, RefusedError
from cuarenta_contracts.link import Update
from cuarenta_contracts.views import Progress

from .actions import Actions
from .dispatch import Dispatcher, read_view


class Arrivals:
    def __init__(
        self,
        dispatcher: Dispatcher,
        actions: Actions,
        on_strangers_met: Callable[[str], Awaitable[None]],
    ) -> None:
        self._dispatcher, self._actions = dispatcher, actions
        self._on_strangers_met = on_strangers_met

    async def read(
        self, match_id: str, player: Occupant, after: int | None = None
    ) -> tuple[Update, Progress]:
        """The player's own read, and its view decoded. If it is their first, they turn up by it."""
        update = await self._dispatcher.read(match_id, player.id, after)
        view = read_view(update.view)
        if view.over or view.seat not in view.absent:
            return update, view
        try:
            await self._actions.turn_up(match_id, player)
        except RefusedError as refusal:
            # Any other refusal means that another read came first, or that the match has ended.
            if refusal.code == "unavailable":
                raise
        update = await self._dispatcher.read(match_id, player.id, after)
        view = read_view(update.view)
        if view.strangers and view.status == "playing":
            await self._on_strangers_met(match_id)
        return update, view
