"""Keeping the live matches of a guest who has made an account."""

import asyncio
import logging
from contextlib import suppress
from typing import Final

from cuarenta_contracts import queries as q
from cuarenta_contracts.base import Occupant, RefusedError, UnavailableError
from cuarenta_runtime.queries import Peers

from .actions import Actions

log = logging.getLogger(__name__)

_PATIENCE_SECONDS: Final = 3


class Keeping:
    """Should this replica stop before match is back, the player's next command tells match."""

    def __init__(self, peers: Peers, actions: Actions) -> None:
        self._peers, self._actions = peers, actions
        self._untold: set[Occupant] = set()

    async def keep_live_matches(self, player: Occupant) -> None:
        """The account exists by now, so an outage of match must not make the sign-up fail."""
        if not await self._tell(player):
            log.warning("a new account's matches are yet to be told", extra={"player": player.id})
            self._untold.add(player)

    async def try_again(self) -> None:
        for player in list(self._untold):
            if await self._tell(player):
                self._untold.discard(player)

    async def _tell(self, player: Occupant) -> bool:
        """Whether all of the player's live matches know now."""
        with suppress(UnavailableError, TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                question = q.MatchesQuestion(player=player.id, status="live", limit=100)
                live = (await self._peers.ask(q.MATCHES, question)).matches
                return all([await self._tell_match(match.id, player) for match in live])
        return False

    async def _tell_match(self, match_id: str, player: Occupant) -> bool:
        try:
            await self._actions.note_sign_up(match_id, player)
        except RefusedError as refusal:
            return refusal.code != "unavailable"  # Otherwise it has just ended, or knows already.
        return True
