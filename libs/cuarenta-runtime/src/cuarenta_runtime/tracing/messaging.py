"""Carrying a trace over the bus, in a `traceparent` header that only sampled messages have."""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Any

from msgspec.structs import replace
from opentelemetry.trace import Span, SpanKind, Tracer, get_current_span, set_span_in_context

from cuarenta_contracts.topics import Topic

from ..bus import Batch, Bus, Headers, Outgoing, Subscription
from ..middleware import Middleware, Next
from .batch import IN_HAND, TRACEPARENT, TracedBatch, as_headers, traceparent_for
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
        spans: list[Span] = []
        traceparents: dict[str, dict[str, str]] = {}
        for parent, item in dict(zip(parents, await msg.decode() or [], strict=True)).items():
            if parent and (span := _start(tracer, "process", subscription.topic, parent)):
                spans.append(span)
                span.set_attribute("messaging.batch.message_count", len(parents))
                message = item if subscription.decoder else item[0]  # Of a `Delivery`.
                if match_id := getattr(message, "match_id", None):
                    command_id = getattr(message, "command_id", None) or getattr(message, "id", "")
                    span.set_attribute("cuarenta.match_id", match_id)
                    span.set_attribute("cuarenta.command_id", command_id)
                    traceparents.setdefault(match_id, {})[command_id] = traceparent_of(span)

        def step(name: str) -> AbstractContextManager[None]:
            return ending([tracer.start_span(name, set_span_in_context(each)) for each in spans])

        before = IN_HAND.set(TracedBatch(traceparents, step))
        try:
            with ending(spans):
                await call_next(msg)
        finally:
            IN_HAND.reset(before)
            traceparents.clear()  # A task that the handler started has a copy of `IN_HAND`.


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
