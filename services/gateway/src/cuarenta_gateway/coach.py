"""Asking ai-rivals for reviews, one at a time for each player."""

import asyncio
from weakref import WeakValueDictionary

from cuarenta_contracts.queries import REVIEW, Review, ReviewQuestion
from cuarenta_runtime.queries import Peers


class Coach:
    """Few reviews may wait at ai-rivals, so one player's burst waits here and shuts nobody out."""

    def __init__(self, peers: Peers) -> None:
        self._peers = peers
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def review(self, player_id: str, question: ReviewQuestion) -> Review:
        async with self._turns.setdefault(player_id, asyncio.Lock()):
            return await self._peers.ask(REVIEW, question)
