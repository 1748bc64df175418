"""Where every trace begins: a command, from its dispatch until the gateway has its outcome."""

from collections.abc import Callable

from opentelemetry.context import Context
from opentelemetry.trace import SpanKind, Tracer

from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.commands import PlayerCommand
from cuarenta_runtime.bus import Bus, Headers
from cuarenta_runtime.interest import Interest
from cuarenta_runtime.service import Clock
from cuarenta_runtime.tracing.batch import as_headers
from cuarenta_runtime.tracing.spans import end, traceparent_of

from .congestion import Congestion
from .dispatch import Dispatcher, Outcome


class TracedDispatcher(Dispatcher):
    """A request's own `traceparent` is never read: any stranger could force sampling with it."""

    def __init__(
        self,
        bus: Bus,
        interest: Interest,
        congestion: Congestion,
        clock: Clock,
        followed: Callable[[], int],
        tracer: Tracer,
    ) -> None:
        super().__init__(bus, interest, congestion, clock, followed)
        self._tracer = tracer
        self._traceparents: dict[tuple[str, str], str] = {}

    def send(self, command: PlayerCommand, tell: Callable[[Outcome], None]) -> None:
        span = self._tracer.start_span(type(command).__name__, Context(), SpanKind.SERVER)
        if not span.is_recording():
            super().send(command, tell)
            return
        span.set_attribute("cuarenta.match_id", command.match_id)
        span.set_attribute("cuarenta.command_id", command.id)

        def end_and_tell(outcome: Outcome) -> None:
            end(span, outcome if isinstance(outcome, Exception) else None)
            tell(outcome)

        try:
            super().send(command, end_and_tell)
        except UnavailableError as error:
            end(span, error)
            raise
        self._traceparents[command.match_id, command.id] = traceparent_of(span)

    def _headers(self, command: PlayerCommand) -> Headers:
        return as_headers(self._traceparents.pop((command.match_id, command.id), None))
