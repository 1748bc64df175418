"""Finding the sockets whose clients have gone without a word, with one timer for them all."""

import asyncio
from collections.abc import Iterable
from itertools import cycle
from typing import Final

from .wire import Wire

PING_SECONDS: Final = 25.0
_GROUPS: Final = 23  # A prime, since the objects' addresses that choose a group are evenly spaced.


async def keep_alive(connections: Iterable[object], every: float = PING_SECONDS) -> None:
    """Look at each wire once in `every` seconds, a group at a time so that no pause is long."""
    for group in cycle(range(_GROUPS)):
        await asyncio.sleep(every / _GROUPS)
        for connection in [each for each in connections if id(each) % _GROUPS == group]:
            if isinstance(connection, Wire):
                connection.keep_alive()
