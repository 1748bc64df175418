"""Acting on bans and deletions, which an operator's command writes to the database alone."""

from collections.abc import Awaitable, Callable, Collection

from cuarenta_contracts.base import Occupant


class Expulsions:
    def __init__(self, expel: Callable[[Occupant], Awaitable[None]]) -> None:
        self._expel = expel
        self._expelled: set[str] = set()

    async def keep_out(self, players: Collection[str]) -> None:
        """Each is expelled once, however long it stays among `players`."""
        self._expelled.intersection_update(players)
        for player in sorted(set(players) - self._expelled):
            await self._expel(Occupant(id=player, kind="account"))
            self._expelled.add(player)
