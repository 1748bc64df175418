"""The one queue in which commands wait, whether from a link, from Kafka or from the sweep.

Whatever has arrived is the next batch, since a batch costs little more than one command. Only one
batch is handled at a time, so a match's commands are decided in order and need no lock.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from typing import Final, TypeAlias

from msgspec import Raw, Struct

from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.commands import Command
from cuarenta_contracts.link import Heartbeat
from cuarenta_rules import Refusal
from cuarenta_runtime.service import Clock
from cuarenta_runtime.tracing.batch import traceparent_for

log = logging.getLogger(__name__)

_LARGEST_BATCH: Final = 500

Outcome: TypeAlias = Raw | Refusal | Exception | None
"""The sender's view once the command is stored, its refusal, a failure, or nothing to tell."""


class Received(Struct):
    """`tell` is called once, with the outcome. Heartbeats queue too, so that a backlog shows."""

    message: Command | Heartbeat
    tell: Callable[[Outcome], None] = lambda outcome: None
    traceparent: str | None = None


class Inbox:
    def __init__(
        self, handle: Callable[[Sequence[Received]], Awaitable[list[Outcome]]], clock: Clock
    ) -> None:
        self._handle, self._clock = handle, clock
        self._waiting: deque[Received] = deque()
        self._has_mail, self._is_in_outage = asyncio.Event(), False

    def put(self, received: Received) -> None:
        self._waiting.append(received)
        self._has_mail.set()

    async def take_from_topic(self, batch: list[Command]) -> None:
        """Return once all are handled, so that Kafka's offset never passes one that is not."""
        outcomes = asyncio.Queue[Outcome]()
        for command in batch:
            traceparent = traceparent_for(command.match_id, command.id)
            self.put(Received(command, outcomes.put_nowait, traceparent))
        for outcome in [await outcomes.get() for _ in batch]:
            if isinstance(outcome, Exception):
                raise outcome

    async def run(self) -> None:
        """Handle batches until the database is out of reach. The host then runs it again."""
        while True:
            while not self._waiting:
                self._has_mail.clear()
                await self._has_mail.wait()
            size = min(len(self._waiting), _LARGEST_BATCH)
            await self._handle_or_halve([self._waiting.popleft() for _ in range(size)])

    async def _handle_or_halve(self, batch: list[Received]) -> None:
        """Halving finds a command that makes the handler fail, and lets the others through."""
        parts = [batch]
        while parts:
            part = parts.pop(0)
            try:
                outcomes = await self._handle(part)
            except UnavailableError as outage:
                if not self._is_in_outage:
                    log.warning("commands wait for an outage to end", extra={"cause": str(outage)})
                self._is_in_outage = True
                self._keep_for_later([each for some in (part, *parts) for each in some], outage)
                raise
            except Exception as error:
                if len(part) > 1:
                    parts[:0] = part[: len(part) // 2], part[len(part) // 2 :]
                    continue
                log.exception("a command failed")
                outcomes = [error]
            self._is_in_outage = False
            for received, outcome in zip(part, outcomes, strict=True):
                received.tell(outcome)

    def _keep_for_later(self, batch: list[Received], outage: UnavailableError) -> None:
        """A player's command is tried until its deadline. Other senders try again themselves."""
        now, kept = self._clock(), []
        for received in batch:
            message = received.message
            if not isinstance(message, Heartbeat) and (message.deadline or 0) > now:
                kept.append(received)
            else:
                received.tell(outage)
        self._waiting.extendleft(reversed(kept))
