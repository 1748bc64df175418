"""FastStream middleware that stands between any bus and a handler.

Each finds the `subscription` and the `bus` in FastStream's context.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, Final, TypeAlias

from faststream import BaseMiddleware

from cuarenta_contracts.announcements import DeadLetter
from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.topics import DEAD_LETTERS
from cuarenta_contracts.wire import MalformedError

from .bus import DEAD_LETTER_COUNT, Batch, Outgoing, RawRecord, Subscription
from .logs import describe
from .parsing import decoder_for, parse

log = logging.getLogger(__name__)

Middleware: TypeAlias = BaseMiddleware[Any, Any]
Next: TypeAlias = Callable[[Batch], Awaitable[Any]]

_LONGEST_PAUSE: Final = 1.0
_PAYLOAD_KEPT: Final = 64 * 1024


def payload_of(record: RawRecord) -> str:
    """As a dead letter keeps it."""
    return (record.value or b"")[:_PAYLOAD_KEPT].decode(errors="backslashreplace")


def middleware_for(subscriptions: Iterable[Subscription[Any]]) -> list[type[Middleware]]:
    """The outermost comes first. OpenTelemetry is imported only while tracing is on."""
    if not any(each.tracer for each in subscriptions):
        return [DeadLetters, BackOff]
    from .tracing.messaging import Traces

    return [DeadLetters, BackOff, Traces]


class DeadLetters(Middleware):
    """Set aside a message that won't decode or that fails its handler, and handle the rest."""

    async def consume_scope(self, call_next: Next, msg: Batch) -> None:
        subscription, records = self.context.get("subscription"), msg.raw_message
        try:
            await call_next(msg)
            return
        except MalformedError as error:
            reason = str(error)
        except Exception as error:
            reason = describe(error)
            if len(records) == 1:
                log.exception("a handler failed", extra={"topic": subscription.topic.name})
        if len(records) == 1:
            await self._set_aside(subscription, records[0], reason)
            return
        # Halving finds the message at fault, and lets the others through in order.
        middle = len(records) // 2
        for part in (records[:middle], records[middle:]):
            half = await parse(part)
            half.set_decoder(decoder_for(subscription))
            await self.consume_scope(call_next, half)

    async def _set_aside(
        self, subscription: Subscription[Any], record: RawRecord, reason: str
    ) -> None:
        topic, bus = subscription.topic.name, self.context.get("bus")
        letter = DeadLetter(
            at=time.time(),
            topic=topic,
            partition=record.partition,
            offset=record.offset,
            reader=subscription.reader,
            reason=reason,
            payload=payload_of(record),
        )
        await _outlast_outage(
            subscription, lambda: bus.publish([Outgoing(DEAD_LETTERS, topic, letter)])
        )
        DEAD_LETTER_COUNT.labels(topic).inc()
        log.error("dead letter", extra={"topic": topic, "offset": record.offset, "reason": reason})


class BackOff(Middleware):
    """Try a batch again, after longer and longer pauses, while it raises `UnavailableError`."""

    async def consume_scope(self, call_next: Next, msg: Batch) -> None:
        await _outlast_outage(self.context.get("subscription"), lambda: call_next(msg))


async def _outlast_outage(
    subscription: Subscription[Any], attempt: Callable[[], Awaitable[None]]
) -> None:
    pause = 0.0
    while True:
        subscription.busy_since = time.monotonic()
        try:
            return await attempt()
        except UnavailableError as error:
            if not pause:
                fields = {"topic": subscription.topic.name, "cause": str(error)}
                log.warning("a batch waits for an outage to end", extra=fields)
        finally:
            subscription.busy_since = None
        pause = min(pause * 2 or 0.05, _LONGEST_PAUSE)
        await asyncio.sleep(pause)
