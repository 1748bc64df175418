"""Players, who play real matches over WebSockets through the client library."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import AsyncIterator, Coroutine, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

import aiohttp

from cuarenta_client import ApiError, Client, Json, UnreachableError

from ..deployment import Deployment
from .stores import add_accounts, sign_in


@dataclass
class Tally:
    """`errors` counts every refusal and retry, though the client hides those from a player."""

    plays: int = 0
    matches: int = 0
    seated: int = 0
    spans: list[float] = field(default_factory=list)
    errors: Counter[str] = field(default_factory=Counter)

    def restart(self) -> None:
        self.plays, self.matches, self.spans = 0, 0, []
        self.errors.clear()

    def count(self, events: list[Json]) -> None:
        self.plays += sum(event["type"] == "card_played" for event in events)


@asynccontextmanager
async def accounts(deployment: Deployment, count: int, tally: Tally) -> AsyncIterator[list[Client]]:
    """Spread over the gateways, as a load balancer would."""
    tokens = await sign_in(deployment, await add_accounts(deployment, count))
    urls = deployment.layout.urls
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        yield [
            Client(
                urls[n % len(urls)],
                token=token,
                session=session,
                on_retry=lambda cause: tally.errors.update([cause]),
            )
            for n, token in enumerate(tokens)
        ]


@asynccontextmanager
async def playing(players: Iterable[Coroutine[Any, Any, None]]) -> AsyncIterator[None]:
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(player) for player in players]
        yield
        for task in tasks:
            task.cancel()


async def friends_flat_out(host: Client, friend: Client, tally: Tally, delay: float) -> None:
    await asyncio.sleep(delay)
    while True:
        view = await host.invite()
        await friend.join(view["invite"] or "")
        await asyncio.gather(*(_flat_out(seat, view["id"], tally) for seat in (host, friend)))
        tally.matches += 1


async def rival_flat_out(client: Client, rival: str, tally: Tally, delay: float) -> None:
    await asyncio.sleep(delay)
    while True:
        await _flat_out(client, (await client.start(rival))["id"], tally)
        tally.matches += 1


async def _flat_out(client: Client, match_id: str, tally: Tally) -> None:
    """The span runs from a play's sending until it is shown to its player."""
    sent_at = None
    async with client.table(match_id) as table:
        async for events, view in table:
            if view["seat"] == 0:
                tally.count(events)
            if sent_at:
                tally.spans.append(time.monotonic() - sent_at)
            if sent_at := view["legal"] and time.monotonic():
                await table.play(random.choice(view["legal"]))


class PacedPlayer:
    """Plays by a timetable. A span starts when a play was due, so a stall shows in every one."""

    def __init__(self, client: Client, rival: str, tally: Tally, every: float) -> None:
        self._client, self._rival, self._tally, self._every = client, rival, tally, every
        self._due = 0.0

    async def play(self, delay: float, first_match_plays: int) -> None:
        """The first match is left early, so that a crowd's matches end at an even rate."""
        await asyncio.sleep(delay)
        most = first_match_plays
        while True:
            try:
                await self._play_match(most)
            except (ApiError, UnreachableError) as error:
                self._tally.errors[str(error)] += 1
                await asyncio.sleep(self._every)
            most = -1

    async def _play_match(self, plays_left: int) -> None:
        tally, waiting_since = self._tally, None
        match_id = (await self._client.start(self._rival))["id"]
        tally.seated += 1
        self._due = self._due or time.monotonic() + self._every * random.random()
        try:
            async with self._client.table(match_id) as table:
                async for events, view in table:
                    tally.count(events)
                    if waiting_since and any(_is_rivals_play(event) for event in events):
                        tally.spans.append(time.monotonic() - waiting_since)
                        waiting_since = None
                    if view["legal"]:
                        await asyncio.sleep(self._due - time.monotonic())
                        if not plays_left:
                            with suppress(ApiError):
                                await self._client.abandon(match_id)
                            break
                        waiting_since, plays_left = self._due, plays_left - 1
                        self._due += self._every
                        await table.play(random.choice(view["legal"]))
            tally.matches += 1
        finally:
            tally.seated -= 1


def _is_rivals_play(event: Json) -> bool:
    return bool(event["type"] == "card_played" and event["seat"] == 1)
