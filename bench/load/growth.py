"""What changes as the stores grow."""

import asyncio
import os
import random
import time

from cuarenta_client import Client

from ..deployment import Deployment
from . import flat_out, stores
from .meter import Figures, percentiles
from .players import Tally, accounts, playing, rival_flat_out


async def standings(deployment: Deployment, players: int) -> Figures:
    """Whole HTTP requests, for pages of 100 and own ranks from anywhere in the table."""
    async with Client(deployment.layout.urls[0]) as client:
        ids = await stores.add_accounts(deployment, players)
        season = (await client.standings())["season"]
        cursors = await stores.add_standings(deployment, season, ids)
        os.sync()  # Or else the pages would share the disk with the filling.
        pages, ranks = [], []
        for cursor in ["", *cursors]:
            began = time.monotonic()
            page = await client.standings(limit=100, cursor=cursor)
            pages.append(time.monotonic() - began)
        for client.token in await stores.sign_in(deployment, random.sample(ids, len(cursors))):
            began = time.monotonic()
            row = (await client.request("GET", "/v1/seasons/current/me"))["row"]
            ranks.append(time.monotonic() - began)
            assert 1 <= row["rank"] <= players
    return {"players": page["players"], "page": percentiles(pages), "own_rank": percentiles(ranks)}


async def history(deployment: Deployment, matches: int, seconds: float) -> Figures:
    """A play's cost and a rebuild's time, with so many stored matches and with ten times that."""
    tally, figures = Tally(), {}
    async with accounts(deployment, 10, tally) as clients:
        rival = (await clients[0].rivals())[0]["id"]
        async with playing(rival_flat_out(client, rival, tally, 0) for client in clients):
            while tally.matches < min(40, matches // 4):
                await asyncio.sleep(0.2)
    for count in (matches, matches * 10):
        await asyncio.sleep(2)  # For the last plays to be answered before their matches go.
        rows, began = await stores.keep_results(deployment, count), time.monotonic()
        await stores.until_projected(deployment)
        caught_up = time.monotonic()
        if (rebuild := await deployment.operate("season", "rebuild")).returncode:
            raise RuntimeError(f"the rebuild failed: {rebuild.stderr}")
        figures[f"{count} matches"] = {
            "log_rows": rows,
            "catch_up_seconds": caught_up - began,
            "rebuild_seconds": time.monotonic() - caught_up,
            "bytes_a_play": await stores.bytes_a_play(deployment),
            "cpu_ms_a_play": (await flat_out.friends(deployment, 50, seconds))["cpu_ms_a_play"],
        }
    return figures
