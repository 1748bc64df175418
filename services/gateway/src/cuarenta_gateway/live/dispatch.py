"""Sending a command to the match service and waiting for its answer."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Final

from prometheus_client import Histogram

from cuarenta_contracts.announcements import MatchUpdate, SeatUpdate
from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_contracts.commands import PlayCard, PlayerCommand
from cuarenta_contracts.topics import COMMANDS
from cuarenta_runtime.bus import Bus, Outgoing
from cuarenta_runtime.service import Clock

from ..readiness import Readiness
from .congestion import Congestion

log = logging.getLogger(__name__)

# A command lapses before its sender is told 503, so that it can't take effect long afterwards.
DEADLINE_SECONDS: Final = 7
ANSWER_SECONDS: Final = 9

PLAY_SECONDS = Histogram(
    "cuarenta_play_seconds",
    "From a play's arrival until it is known to be stored or refused",
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5),
)


class Dispatcher:
    def __init__(
        self,
        bus: Bus,
        readiness: Readiness,
        congestion: Congestion,
        clock: Clock,
        followed: Callable[[], int],
    ) -> None:
        self._bus, self._readiness, self._congestion = bus, readiness, congestion
        self._clock, self._followed = clock, followed
        self._outbox: list[Outgoing] = []
        self._posting: asyncio.Task[None] | None = None
        self._waiting: dict[tuple[str, str], tuple[float, asyncio.Future[MatchUpdate | str]]] = {}

    def deadline(self) -> float:
        return self._clock() + DEADLINE_SECONDS

    async def ask(self, command: PlayerCommand) -> SeatUpdate:
        """The sender's seat once the command is stored."""
        if self._readiness.log_is_down or not self._bus.connected:
            raise UnavailableError("the event log or the bus is down")
        key, sent_at = (command.match_id, command.id), time.monotonic()
        if key in self._waiting:
            answer = self._waiting[key][1]  # The same Idempotency-Key, twice at once.
        else:
            answer = asyncio.get_running_loop().create_future()
            self._waiting[key] = (sent_at, answer)
        self._post(command)
        # Shielding keeps one sender's leaving from cancelling the answer of the other.
        update = await (
            answer
            if isinstance(command, PlayCard) and not command.keyed
            else asyncio.shield(answer)
        )
        if isinstance(update, str):
            raise UnavailableError(update)
        if isinstance(command, PlayCard):
            PLAY_SECONDS.observe(time.monotonic() - sent_at)
        if log.isEnabledFor(logging.DEBUG):
            log.debug("command answered", extra={"match_id": key[0], "command_id": key[1]})
        if update.refusal:
            raise RefusedError(update.refusal.code, update.refusal.message)
        return next(seat for seat in update.seats if seat.player == command.player.id)

    def hear(self, update: MatchUpdate) -> None:
        self._settle((update.match_id, update.command_id), update)

    async def expire(self) -> None:
        """One look at the oldest now and then costs less than a timer for each."""
        oldest = time.monotonic() - ANSWER_SECONDS
        while self._waiting:
            key = next(iter(self._waiting))
            if self._waiting[key][0] > oldest:
                return
            self._settle(key, "the match service didn't answer in time")

    def _settle(self, key: tuple[str, str], outcome: MatchUpdate | str) -> None:
        if waiting := self._waiting.pop(key, None):
            sent_at, answer = waiting
            if not isinstance(outcome, str):
                self._congestion.note(time.monotonic() - sent_at)
            if not answer.done():
                answer.set_result(outcome)

    def _post(self, command: PlayerCommand) -> None:
        self._outbox.append(Outgoing(COMMANDS, command.match_id, command))
        if self._posting is None or self._posting.done():
            self._posting = asyncio.create_task(self._empty_outbox())

    async def _empty_outbox(self) -> None:
        """A batch costs every hop about the same, large or small, so a busy gateway gathers."""
        while self._outbox:
            batch, self._outbox = self._outbox, []
            try:
                await self._bus.publish(batch)
            except UnavailableError as error:
                for outgoing in batch:
                    assert isinstance(outgoing.message, PlayerCommand)
                    self._settle((outgoing.key, outgoing.message.id), str(error))
            if len(batch) > 1:
                await asyncio.sleep(_gathering_seconds(len(batch), self._followed()))


def _gathering_seconds(last_batch: int, matches_followed: int) -> float:
    """5 ms for each command of the last batch: up to 20 ms, or to 80 ms for a great crowd."""
    return min(0.005 * last_batch, max(0.02, 15e-6 * matches_followed), 0.08)
