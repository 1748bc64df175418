"""Bots play a whole tournament, flat out, and learn of their tables as any client would."""

import asyncio
import random
import time
from collections import Counter

from cuarenta_client import Client
from cuarenta_client.runner import play_match

from ..deployment import Deployment
from .meter import Figures
from .players import Tally, accounts


async def whole_tournament(deployment: Deployment, format: str, entries: int) -> Figures:
    async def take_part(client: Client, id: str) -> None:
        async for view in client.tournament_matches(id):
            await play_match(client, view, lambda view, _: random.choice(view["legal"]))

    async with accounts(deployment, entries, tally := Tally()) as bots:
        terms = {"name": "Copa", "format": format, "ruleset": "quito"}
        id = (await bots[0].request("POST", "/v1/tournaments", terms))["id"]
        await asyncio.gather(*(bot.enter(id) for bot in bots))
        began = time.monotonic()
        await bots[0].request("POST", f"/v1/tournaments/{id}/start")
        await asyncio.gather(*(take_part(bot, id) for bot in bots))
        seconds, finished = time.monotonic() - began, await bots[0].tournament(id)
    return {
        "seconds": seconds,
        "rounds": finished["round"],
        "matches": dict(Counter(table["decided_by"] for table in finished["tables"])),
        "different_meetings": len({frozenset(table["players"]) for table in finished["tables"]}),
        "errors": dict(tally.errors),
    }
