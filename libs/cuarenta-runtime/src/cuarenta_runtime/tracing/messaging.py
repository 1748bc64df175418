"""Carrying a trace over the bus, in a `traceparent` header that only sampled messages have."""

import asyncio
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace
from opentelemetry.trace import Span, SpanKind, Tracer, get_current_span

from cuarenta_contracts.topics import Topic

from ..bus import Batch, Bus, Headers, Outgoing, Subscription
from ..middleware import Middleware, Next
from .batch import TRACEPARENT, as_headers, traceparent_for
from .handling import Handled, handling
from .spans import context_of, ending, traceparent_of


class TracedBus:
    """A message goes on with the trace in its header, or else that of the message it answers."""

    def __init__(self, bus: Bus, tracer: Tracer) -> None:
        self._bus, self._tracer = bus, tracer

    @property
    def connected(self) -> bool:
        return self._bus.connected

    @property
    def consuming(self) -> bool:
        return self._bus.consuming

    def partitions(self, topic: Topic[Any]) -> int:
        return self._bus.partitions(topic)

    async def run(self, subscriptions: Sequence[Subscription[Any]], stop: asyncio.Event) -> None:
        await self._bus.run(subscriptions, stop)

    async def publish(self, messages: Iterable[Outgoing]) -> None:
        # A commit's several events share a span.
        spans: dict[tuple[str, Topic[Any]], Span | None] = {}

        def traced(outgoing: Outgoing) -> Outgoing:
            command_id = getattr(outgoing.message, "command_id", None)
            parent = _header(outgoing.headers) or traceparent_for(outgoing.key, command_id)
            if parent is None:
                return outgoing
            if (key := (parent, outgoing.topic)) not in spans:
                spans[key] = _start(self._tracer, "send", outgoing.topic, parent)
            headers = [header for header in outgoing.headers if header[0] != TRACEPARENT]
            if span := spans[key]:
                headers += as_headers(traceparent_of(span))
            return replace(outgoing, headers=headers)

        messages = list(map(traced, messages))
        with ending([span for span in spans.values() if span]):
            await self._bus.publish(messages)


class Traces(Middleware):
    """Give each sampled message a span that lasts while its batch is handled."""

    async def consume_scope(self, call_next: Next, msg: Batch) -> None:
        subscription = self.context.get("subscription")
        parents = [headers.get(TRACEPARENT) for headers in msg.batch_headers]
        if (tracer := subscription.tracer) is None or not any(parents):
            await call_next(msg)
            return
        sampled = []
        for parent, message in dict(zip(parents, await msg.decode() or [], strict=True)).items():
            if parent and (span := _start(tracer, "process", subscription.topic, parent)):
                command_id = getattr(message, "command_id", None) or getattr(message, "id", "")
                sampled.append(Handled(span, getattr(message, "match_id", None), str(command_id)))
        with handling(tracer, sampled, len(parents)):
            await call_next(msg)


def _header(headers: Headers) -> str | None:
    for name, value in headers:
        if name == TRACEPARENT and value:
            return value.decode(errors="replace")
    return None


def _start(tracer: Tracer, operation: str, topic: Topic[Any], parent: str) -> Span | None:
    """Only the gateway begins a trace, so a malformed or unsampled parent gives no span."""
    context = context_of(parent)
    if not get_current_span(context).get_span_context().trace_flags.sampled:
        return None
    span = tracer.start_span(
        f"{operation} {topic.name}",
        context,
        SpanKind.PRODUCER if operation == "send" else SpanKind.CONSUMER,
        {"messaging.operation.type": operation, "messaging.destination.name": topic.name},
    )
    return span if span.is_recording() else None
