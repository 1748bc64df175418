"""Carrying a trace over the bus, in a `traceparent` header that only sampled messages have."""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from msgspec.structs import replace
from opentelemetry.trace import Span, SpanKind, Tracer, get_current_span, set_span_in_context

from cuarenta_contracts.topics import Topic

from ..bus import Bus, Delivery, Headers, Outgoing, RawRecord, Subscription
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


class _Traced(NamedTuple):
    """A decoded message on the way to its handler, which gets it bare."""

    message: Any
    parent: str


def trace_deliveries(subscription: Subscription[Any], tracer: Tracer) -> None:
    """Give each sampled message a span that lasts while its batch is handled."""
    topic, decode, handle = subscription.topic, subscription.decoder(), subscription.handle

    def decode_with_context(record: RawRecord) -> Any:
        message = decode(record)
        return _Traced(message, parent) if (parent := _header(record.headers)) else message

    async def handle_in_spans(batch: list[Delivery[Any]]) -> None:
        if not (traced := {m.parent: m.message for m, _ in batch if isinstance(m, _Traced)}):
            return await handle(batch)
        spans: list[Span] = []
        traceparents: dict[str, dict[str, str]] = {}
        for parent, message in traced.items():
            if span := _start(tracer, "process", topic, parent):
                spans.append(span)
                span.set_attribute("messaging.batch.message_count", len(batch))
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
                await handle(list(map(_bare, batch)))
        finally:
            IN_HAND.reset(before)
            traceparents.clear()  # A task that the handler started has a copy of `IN_HAND`.

    subscription.decode, subscription.handle = decode_with_context, handle_in_spans


def _bare(delivery: Delivery[Any]) -> Delivery[Any]:
    message, partition = delivery
    return (message.message, partition) if isinstance(message, _Traced) else delivery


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
