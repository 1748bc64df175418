"""The lobby: who waits, who plays and what can be entered, gathered from those who know."""

import asyncio
import math
from contextlib import suppress
from typing import Final

from msgspec import Raw
from msgspec.structs import replace

from cuarenta_contracts import lobby as q
from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_contracts.queries import OUTLINE, MatchQuestion, Nothing
from cuarenta_contracts.wire import encode
from cuarenta_runtime.queries import Peers
from cuarenta_runtime.service import Clock

from .accounts.names import Names
from .strangers.tickets import Tickets

_FRESH_SECONDS: Final = 1
_SEASON_SECONDS: Final = 2


class KnownLobby:
    """However many ask, it is gathered once a second at most, and not at all while nobody does."""

    def __init__(self, peers: Peers, tickets: Tickets, names: Names, clock: Clock) -> None:
        self._peers, self._tickets, self._names, self._clock = peers, tickets, names, clock
        self._gathering = asyncio.Lock()
        self._latest: Raw | UnavailableError = Raw()  # The answer, or else why there is none.
        self._gathered_at = -math.inf

    async def encoded(self) -> Raw:
        async with self._gathering:
            if not 0 <= self._clock() - self._gathered_at < _FRESH_SECONDS:
                try:
                    self._latest = Raw(encode(await self._gather()))
                except UnavailableError as error:
                    self._latest = error
                self._gathered_at = self._clock()
        if isinstance(self._latest, UnavailableError):
            # A new error for each request, or one traceback would grow with them all.
            raise UnavailableError(str(self._latest), self._latest.cause)
        return self._latest

    async def _gather(self) -> q.Lobby:
        tournaments = (await self._peers.ask(q.LISTED_TOURNAMENTS, Nothing())).tournaments
        tables = await self._tables([each.id for each in tournaments])
        players = [id for table in tables or () for id in table.players if id]
        names = await self._names.of([*players, *(each.organiser for each in tournaments)])
        # A banned or deleted account's match is about to end, and it must not pass for a guest.
        removed = set(await self._names.removed_among(players))
        return q.Lobby(
            waiting=await self._waiting(),
            tables=[
                replace(table, players=[*map(names.get, table.players)])
                for table in tables or ()
                if removed.isdisjoint(table.players)
            ],
            tournaments=[replace(t, organiser=names.get(t.organiser)) for t in tournaments],
            unavailable=["tables"] if tables is None else [],
        )

    async def _tables(self, tournaments: list[str]) -> list[q.LiveTable] | None:
        """`None` while season is away, which stops nobody from playing or entering."""
        with suppress(UnavailableError, TimeoutError):
            async with asyncio.timeout(_SEASON_SECONDS):
                question = q.LiveTablesQuestion(tournaments)
                return (await self._peers.ask(q.LIVE_TABLES, question)).tables
        return None

    async def _waiting(self) -> list[q.Waiting]:
        """Those at the tables to which a newcomer would be sent."""
        room, waiting = await self._tickets.waiting_room(), []
        for game in sorted(room.games):
            players = set[str]()
            for match_id, expected in room.open_tables(game).items():
                players |= expected.keys() & await self._waiting_at(match_id)
            if players:
                waiting.append(q.Waiting(game.ruleset, game.seats, len(players)))
        return waiting

    async def _waiting_at(self, match_id: str) -> set[str]:
        """The tickets don't hear of a table that match has ended, nor of a banned player's seat."""
        with suppress(RefusedError):  # It isn't made yet.
            outline = await self._peers.ask(OUTLINE, MatchQuestion(match_id))
            if outline.status == "waiting":
                return {who.id for who in outline.seats if who}
        return set()
