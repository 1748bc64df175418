"""What a player can do at a table, each as one command. HTTP and the socket share these."""

from contextlib import suppress
from typing import Any

from cuarenta_contracts.base import Json, Occupant, RefusedError, UnavailableError
from cuarenta_contracts.commands import (
    AbandonMatch,
    CutDeck,
    JoinMatch,
    PlayCard,
    PlayerCommand,
    StartMatch,
)

from ..ids import Ids
from ..rates import Rates
from .congestion import Congestion
from .dispatch import Dispatcher


class Actions:
    """Each returns the player's view. `key` is the request's Idempotency-Key."""

    def __init__(
        self, dispatcher: Dispatcher, ids: Ids, rates: Rates, congestion: Congestion
    ) -> None:
        self._dispatcher, self._ids, self._rates = dispatcher, ids, rates
        self._congestion = congestion

    async def start(self, player: Occupant, rival: str | None, cut: bool, key: str | None) -> Json:
        self._admit(player)
        id = self._ids.match(player.id, key)
        invite = None if rival else self._ids.invite(id)
        return await self._ask(StartMatch, id, player, key, rival=rival, invite=invite, cut=cut)

    async def rematch(self, match_id: str, player: Occupant, other: str, cut: bool) -> Json:
        """Whoever asks first starts it, and the other's same command joins it."""
        self._admit(player)
        id = self._ids.rematch(match_id)
        fields = {"reserved_for": other, "cut": cut, "keyed": False}  # A refusal may not last.
        return await self._ask(StartMatch, id, player, "rematch", **fields)

    async def join(self, match_id: str, player: Occupant, key: str | None) -> Json:
        self._rates.spend("matches", player.id)
        return await self._ask(JoinMatch, match_id, player, key)

    async def cut(self, match_id: str, player: Occupant, text: str, key: str | None) -> Json:
        self._rates.spend("plays", player.id)
        return await self._ask(CutDeck, match_id, player, key, text=text)

    async def play(
        self,
        match_id: str,
        player: Occupant,
        card: str,
        take: list[str] | None,
        seq: int,
        key: str | None = None,
    ) -> Json:
        self._rates.spend("plays", player.id)
        return await self._ask(PlayCard, match_id, player, key, card=card, take=take, seq=seq)

    async def abandon(self, match_id: str, player: Occupant, key: str | None) -> Json:
        self._rates.spend("plays", player.id)
        return await self._ask(AbandonMatch, match_id, player, key)

    async def abandon_if_possible(self, match_id: str, player: Occupant) -> None:
        with suppress(RefusedError, UnavailableError):
            await self._ask(AbandonMatch, match_id, player, None)

    def _admit(self, player: Occupant) -> None:
        self._rates.spend("matches", player.id)
        if self._congestion.standing:
            raise RefusedError("unavailable", "All tables are taken: try again in a moment.")

    async def _ask(
        self,
        kind: type[PlayerCommand],
        match_id: str,
        player: Occupant,
        key: str | None,
        **fields: Any,
    ) -> Json:
        fields.setdefault("keyed", key is not None)
        command = kind(
            id=self._ids.command(player.id, kind.__name__, key),
            match_id=match_id,
            player=player,
            deadline=self._dispatcher.deadline(),
            **fields,
        )
        return (await self._dispatcher.ask(command)).view
