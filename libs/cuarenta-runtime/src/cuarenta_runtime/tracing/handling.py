"""Spans for a batch in which each message may belong to a trace of its own."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple

from opentelemetry.trace import Span, Tracer, set_span_in_context

from .batch import IN_HAND, TracedBatch
from .spans import ending, traceparent_of


class Handled(NamedTuple):
    """The span that has been started for a sampled message, and what that message is about."""

    span: Span
    match_id: str | None
    command_id: str


@contextmanager
def handling(tracer: Tracer, sampled: Iterable[Handled], batch_size: int) -> Iterator[None]:
    """The spans last as long as the block, in which `step` and `traceparent_for` know of them."""
    spans: list[Span] = []
    traceparents: dict[str, dict[str, str]] = {}
    for span, match_id, command_id in sampled:
        spans.append(span)
        span.set_attribute("messaging.batch.message_count", batch_size)
        if match_id:
            span.set_attribute("cuarenta.match_id", match_id)
            span.set_attribute("cuarenta.command_id", command_id)
            traceparents.setdefault(match_id, {})[command_id] = traceparent_of(span)

    def step(name: str) -> AbstractContextManager[None]:
        return ending([tracer.start_span(name, set_span_in_context(each)) for each in spans])

    before = IN_HAND.set(TracedBatch(traceparents, step))
    try:
        with ending(spans):
            yield
    finally:
        IN_HAND.reset(before)
        traceparents.clear()  # A task that the handler started has a copy of `IN_HAND`.
