"""Players, who play real matches over WebSockets through the client library."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import AsyncIterator, Coroutine, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any, Final

import aiohttp

from cuarenta_client import Client, Event

from ..deployment import Deployment
from .stores import add_accounts, sign_in

OWN_PLAYS_A_MATCH: Final = 55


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

    def count(self, events: list[Event]) -> None:
        self.plays += sum(event["type"] == "card_played" for event in events)


@asynccontextmanager
async def accounts(
    deployment: Deployment,
    count: int,
    tally: Tally,
    gateways: int | None = None,
    socket: type[aiohttp.ClientWebSocketResponse] = aiohttp.ClientWebSocketResponse,
) -> AsyncIterator[list[Client]]:
    """Spread over all the gateways, as a load balancer would, or over so many."""
    tokens = await sign_in(deployment, await add_accounts(deployment, count))
    urls = deployment.layout.urls[:gateways]
    connector = aiohttp.TCPConnector(limit=0)
    async with aiohttp.ClientSession(connector=connector, ws_response_class=socket) as session:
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


async def friends_flat_out(
    host: Client, friend: Client, tally: Tally, delay: float, first_match_plays: int = -1
) -> None:
    """The host leaves the first match after so many plays, unless that is negative."""
    await asyncio.sleep(delay)
    while True:
        view = await host.invite()
        await friend.join(view["invite"] or "")
        await asyncio.gather(
            _flat_out(host, view["id"], tally, first_match_plays),
            _flat_out(friend, view["id"], tally),
        )
        tally.matches, first_match_plays = tally.matches + 1, -1


async def rival_flat_out(client: Client, rival: str, tally: Tally, delay: float) -> None:
    await asyncio.sleep(delay)
    while True:
        await _flat_out(client, (await client.start(rival))["id"], tally)
        tally.matches += 1


async def _flat_out(client: Client, match_id: str, tally: Tally, plays_left: int = -1) -> None:
    """The span runs from a play's sending until it is shown to its player."""
    sent_at = None
    async with client.table(match_id) as table:
        async for events, view in table:
            if view["seat"] == 0:
                tally.count(events)
            if sent_at:
                tally.spans.append(time.monotonic() - sent_at)
            if view["legal"] and not plays_left:
                await client.abandon(match_id)
                return
            if sent_at := view["legal"] and time.monotonic():
                plays_left -= 1
                await table.play(random.choice(view["legal"]))
