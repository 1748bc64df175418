"""Sending the rivals their turns, apart from the batch, so that no command waits for Kafka."""

import asyncio

from cuarenta_contracts.topics import TURNS
from cuarenta_runtime.bus import Bus, Outgoing
from cuarenta_runtime.tracing.batch import as_headers, traceparent_for

from ..domain.match import Match
from ..views import turn_of


class Turns:
    """It holds one turn for each match at most. The sweep makes up for any that a crash loses."""

    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._unsent: dict[str, Outgoing] = {}
        self._has_unsent = asyncio.Event()

    def announce(self, match: Match, command_id: str) -> None:
        """Send the match's turn if it is a rival's, in place of any earlier one still unsent."""
        self._unsent.pop(match.id, None)
        if match.rival_on_turn:
            headers = as_headers(traceparent_for(match.id, command_id))
            turn = turn_of(match, command_id)
            self._unsent[match.id] = Outgoing(TURNS, match.id, turn, headers=headers)
            self._has_unsent.set()

    def is_unsent(self, match_id: str) -> bool:
        return match_id in self._unsent

    async def flush(self) -> None:
        """For a replica that stops. It waits a second at most, as Kafka may be down."""
        for _ in range(100):
            if self._unsent:
                await asyncio.sleep(0.01)

    async def run(self) -> None:
        """Publish until Kafka is out of reach. The host then runs it again."""
        while True:
            while not self._unsent:
                self._has_unsent.clear()
                await self._has_unsent.wait()
            batch = [*self._unsent.values()]
            await self._bus.publish(batch)
            for sent in batch:
                if self._unsent.get(sent.key) is sent:
                    del self._unsent[sent.key]
