"""Sending a command to the match service and waiting for its answer."""

import asyncio
import logging
import time
from collections.abc import Callable
from itertools import takewhile
from typing import Final, TypeAlias

from msgspec import Struct
from prometheus_client import Histogram

from cuarenta_contracts.announcements import MatchUpdate, SeatUpdate
from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_contracts.commands import PlayCard, PlayerCommand
from cuarenta_contracts.topics import COMMANDS
from cuarenta_runtime.bus import Bus, Headers, Outgoing
from cuarenta_runtime.interest import Interest
from cuarenta_runtime.service import Clock

from .congestion import Congestion

log = logging.getLogger(__name__)

# A command lapses before its sender is told 503, so that it can't take effect long afterwards.
DEADLINE_SECONDS: Final = 7
ANSWER_SECONDS: Final = 9
_ASTRAY_SECONDS: Final = 3
_LONGEST_GATHERING: Final = 0.06

PLAY_SECONDS = Histogram(
    "cuarenta_play_seconds",
    "From a play's arrival until it is known to be stored or refused",
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5),
)


Outcome: TypeAlias = SeatUpdate | RefusedError | UnavailableError
"""The sender's seat once the command is stored, or why there is none."""


class _Waiting(Struct):
    command: PlayerCommand
    sent_at: float
    senders: list[Callable[[Outcome], None]]


class Dispatcher:
    def __init__(
        self,
        bus: Bus,
        interest: Interest,
        congestion: Congestion,
        clock: Clock,
        followed: Callable[[], int],
    ) -> None:
        self._bus, self._interest, self._congestion = bus, interest, congestion
        self._clock, self._followed = clock, followed
        self._outbox: list[PlayerCommand] = []
        self._posting: asyncio.Task[None] | None = None
        self._waiting: dict[tuple[str, str], _Waiting] = {}

    def deadline(self) -> float:
        return self._clock() + DEADLINE_SECONDS

    def send(self, command: PlayerCommand, tell: Callable[[Outcome], None]) -> None:
        """`tell` is called once, and later. It must not raise: every other match is behind it."""
        if not self._bus.connected:
            raise UnavailableError("the bus is down")
        command.reply_to = self._interest.address
        # There is one already if an Idempotency-Key has come twice at once.
        waiting = _Waiting(command, time.monotonic(), [])
        self._waiting.setdefault((command.match_id, command.id), waiting).senders.append(tell)
        self._post(command)

    async def ask(self, command: PlayerCommand) -> SeatUpdate:
        answer: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        self.send(command, lambda outcome: None if answer.done() else answer.set_result(outcome))
        if isinstance(outcome := await answer, Exception):
            raise outcome
        return outcome

    def hear(self, update: MatchUpdate) -> None:
        if (waiting := self._waiting.get((update.match_id, update.command_id))) is None:
            return
        command, seconds = waiting.command, time.monotonic() - waiting.sent_at
        self._congestion.note(seconds)
        if isinstance(command, PlayCard):
            PLAY_SECONDS.observe(seconds)
        if log.isEnabledFor(logging.DEBUG):
            fields = {"match_id": command.match_id, "command_id": command.id}
            log.debug("command answered", extra=fields)
        if update.refusal:
            self._settle(command, RefusedError(update.refusal.code, update.refusal.message))
        for seat in update.seats:
            if seat.player == command.player.id:
                self._settle(command, seat)

    async def expire(self) -> None:
        """One look at the oldest now and then costs less than a timer for each."""
        first = next(iter(self._waiting.values()), None)
        if first and time.monotonic() - first.sent_at > _ASTRAY_SECONDS:
            self._interest.doubt()  # A replica that this one has no link to may have answered.
        oldest = time.monotonic() - ANSWER_SECONDS
        for waiting in [*takewhile(lambda each: each.sent_at <= oldest, self._waiting.values())]:
            late = UnavailableError("the match service didn't answer in time")
            self._settle(waiting.command, late)

    def _settle(self, command: PlayerCommand, outcome: Outcome) -> None:
        if waiting := self._waiting.pop((command.match_id, command.id), None):
            for tell in waiting.senders:
                tell(outcome)

    def _post(self, command: PlayerCommand) -> None:
        self._outbox.append(command)
        if self._posting is None or self._posting.done():
            self._posting = asyncio.create_task(self._empty_outbox())

    def _headers(self, command: PlayerCommand) -> Headers:
        """`TracedDispatcher` has one for a sampled command."""
        return ()

    async def _empty_outbox(self) -> None:
        """A batch costs every hop about the same, large or small, so a busy gateway gathers."""
        while self._outbox:
            batch, self._outbox = self._outbox, []
            try:
                await self._bus.publish(
                    [Outgoing(COMMANDS, c.match_id, c, None, self._headers(c)) for c in batch]
                )
            except UnavailableError as error:
                for command in batch:
                    self._settle(command, UnavailableError(str(error)))
            await asyncio.sleep(pause := gathering_seconds(len(batch), self._followed()))
            unanswered = len(self._waiting) - len(self._outbox)
            await asyncio.sleep(min(queueing_seconds(unanswered), _LONGEST_GATHERING - pause))


def gathering_seconds(last_batch: int, matches_followed: int) -> float:
    """Nothing for a lone player, up to 20 ms while commands come together, and more for a crowd."""
    busy = min(0.005 * (last_batch - 1), 0.02)
    return min(max(busy, 40e-6 * matches_followed), _LONGEST_GATHERING)


def queueing_seconds(unanswered: int) -> float:
    """Commands that would only queue behind those already sent lose nothing by waiting here."""
    return 0.0008 * max(unanswered - 1, 0)
