"""Calling a match's owner, with a command or a read, and waiting for its answer."""

import asyncio
import logging
import time
from collections.abc import Callable
from itertools import takewhile
from typing import Final

from msgspec import Raw
from opentelemetry.context import Context
from opentelemetry.trace import SpanKind, Tracer
from prometheus_client import Histogram

from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_contracts.commands import PlayCard, PlayerCommand
from cuarenta_contracts.link import Answer, Execute, Read, Refused, ToMatch, Unavailable, Update
from cuarenta_contracts.views import Progress
from cuarenta_contracts.wire import decoder_of, encode
from cuarenta_runtime.service import Clock
from cuarenta_runtime.tracing.spans import ending, traceparent_of

from .congestion import Congestion
from .gathering import Gathering
from .owners import Owners, Request

log = logging.getLogger(__name__)

# Match decides no command past its deadline, so none takes effect long after its sender's 503.
DEADLINE_SECONDS: Final = 7
_ANSWER_SECONDS: Final = 9

read_view: Final = decoder_of(Progress)

PLAY_SECONDS = Histogram(
    "cuarenta_play_seconds",
    "From a play's arrival until it is known to be stored or refused",
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5),
)


class Dispatcher:
    def __init__(
        self,
        owners: Owners,
        gathering: Gathering,
        congestion: Congestion,
        clock: Clock,
        tracer: Tracer | None,
    ) -> None:
        self._owners, self._gathering, self._congestion = owners, gathering, congestion
        self._clock, self._tracer = clock, tracer
        self._asked_at: dict[Request, float] = {}

    def deadline(self) -> float:
        return self._clock() + DEADLINE_SECONDS

    async def read(self, match_id: str, player: str | None, after: int | None = None) -> Update:
        """The player's view, or a spectator's, and the events past `after` if it is given."""
        answer = await self._call(match_id, lambda n: Read(n, match_id, player, after), reads=True)
        return _update_in(answer)

    async def execute(self, command: PlayerCommand) -> Raw:
        """The sender's view, once the command is stored."""
        if self._tracer is None:
            return await self._execute(command, None)
        # A request's own `traceparent` is never read: any stranger could force sampling with it.
        about = {"cuarenta.match_id": command.match_id, "cuarenta.command_id": command.id}
        span = self._tracer.start_span(type(command).__name__, Context(), SpanKind.SERVER, about)
        with ending([span]):
            traceparent = traceparent_of(span) if span.is_recording() else None
            return await self._execute(command, traceparent)

    async def expire(self) -> None:
        """Give up on the oldest calls. Looking now and then costs less than a timer for each."""
        oldest = time.monotonic() - _ANSWER_SECONDS
        for request, _ in takewhile(lambda asked: asked[1] <= oldest, self._asked_at.items()):
            request.hear(Unavailable(0, "no answer in time", "timeout"))

    async def _execute(self, command: PlayerCommand, traceparent: str | None) -> Raw:
        began, encoded = time.monotonic(), Raw(encode(command))
        answer = await self._call(command.match_id, lambda n: Execute(n, encoded, traceparent))
        if not isinstance(answer, Unavailable):
            self._congestion.note(seconds := time.monotonic() - began)
            if isinstance(command, PlayCard):
                PLAY_SECONDS.observe(seconds)
        if log.isEnabledFor(logging.DEBUG):
            fields = {"match_id": command.match_id, "command_id": command.id}
            log.debug("command answered", extra=fields)
        return _update_in(answer).view

    async def _call(
        self, match_id: str, frame: Callable[[int], ToMatch], reads: bool = False
    ) -> Answer:
        answered: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()

        def hear(answer: Answer) -> None:
            if not answered.done():
                answered.set_result(answer)

        def send() -> None:
            if not answered.done():  # The caller may have been cancelled meanwhile.
                self._owners.open(request)

        request = Request(match_id, frame, hear, reads=reads)
        self._asked_at[request] = time.monotonic()
        try:
            if reads:
                send()
            else:
                self._gathering.add(match_id, send)
            return await answered
        finally:
            del self._asked_at[request]
            self._owners.close(request)


def error_in(answer: Refused | Unavailable) -> RefusedError | UnavailableError:
    if isinstance(answer, Refused):
        return RefusedError(answer.refusal.code, answer.refusal.message, answer.cause)
    return UnavailableError(f"match: {answer.reason}", answer.cause)


def _update_in(answer: Answer) -> Update:
    if isinstance(answer, Refused | Unavailable):
        raise error_in(answer)
    assert isinstance(answer, Update)
    return answer
