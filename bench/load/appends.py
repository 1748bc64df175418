"""How many plays one PostgreSQL can store, with no service in the way."""

import asyncio
import json
import secrets
import time
from itertools import count
from typing import Final

from cuarenta_eventsourcing.feed.order import FeedOrder
from cuarenta_eventsourcing.tables import commits
from cuarenta_match.log import codec
from cuarenta_match.projections.tables import timers
from cuarenta_rules import CardPlayed
from cuarenta_runtime.bulk import Rows, Step, write_rows

from ..deployment import SERVICES, Deployment
from .meter import Figures, Meter, cost

_WRITERS: Final = 4
_PLAYS_A_MATCH: Final = 150
_NUMBERING_SECONDS: Final = 0.4
_PLAY: Final = json.dumps(codec.encode((CardPlayed(0, "7H", ("7C", "JD")),)), separators=(",", ":"))


async def flat_out(deployment: Deployment, batch: int, seconds: float) -> Figures:
    """Match's own statements: each writer appends and sets timers, and one more gives positions.

    The services are down, since the rows are no real matches. A play counts once it has a position.
    """
    database = deployment.database("match")
    order = FeedOrder(database)
    meter = Meter({"postgres-0": await deployment.process("postgres-0")})

    async def write() -> None:
        ids: list[str] = []
        for n in count():
            if time.monotonic() > began + seconds:
                return
            if (seq := n % _PLAYS_A_MATCH + 1) == 1:
                ids = [secrets.token_hex(16) for _ in range(batch)]
            await write_rows(database, _plays(ids, seq))

    try:
        async with deployment.down(*(f"{service}-0" for service in SERVICES)):
            first, began, cpu = await order.number(), time.monotonic(), meter.cpu()
            writing = asyncio.gather(*(write() for _ in range(_WRITERS)))
            while not writing.done():
                await asyncio.sleep(_NUMBERING_SECONDS)
                await order.number()
            await writing
            plays = await order.number() - first
            return cost(plays, time.monotonic() - began, meter.cpu_since(cpu))
    finally:
        await database.close()


def _plays(match_ids: list[str], seq: int) -> Rows:
    now = time.time()
    return {
        Step("insert", commits): [
            (id, seq, codec.FORMAT, secrets.token_hex(8), now, _PLAY) for id in match_ids
        ],
        Step("overwrite", timers): [(id, seq, "player", now) for id in match_ids],
    }
