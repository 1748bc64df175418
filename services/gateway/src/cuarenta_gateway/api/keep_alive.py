"""Finding the sockets whose clients have gone without a word, with one timer for them all."""

import asyncio
from collections.abc import Iterable
from typing import Final

from .wire import Wire

PING_SECONDS: Final = 25.0
_GROUPS: Final = 23  # A prime, since the objects' addresses that choose a group are evenly spaced.


async def keep_alive(connections: Iterable[object], every: float = PING_SECONDS) -> None:
    """Look at each wire once in `every` seconds, a group at a time so that no pause is long."""
    while True:
        groups: list[list[Wire]] = [[] for _ in range(_GROUPS)]
        for each in connections:
            if isinstance(each, Wire):
                groups[id(each) % _GROUPS].append(each)
        for group in groups:
            await asyncio.sleep(every / _GROUPS)
            while group:
                group.pop().keep_alive()
