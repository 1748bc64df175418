"""Live plays come first: work that can wait holds back while one is on its way."""

import asyncio
import math
from typing import Final

# A play and the rival's answer take less than this on a calm server.
_SECONDS: Final = 0.04


class PlayPriority:
    """Other work gets at least half of the time, however many are playing."""

    def __init__(self) -> None:
        self._until = -math.inf

    def note_play(self) -> None:
        if (now := asyncio.get_running_loop().time()) >= self._until + _SECONDS:
            self._until = now + _SECONDS

    async def give_way(self) -> None:
        if (left := self._until - asyncio.get_running_loop().time()) > 0:
            await asyncio.sleep(left)
