"""The FastStream broker that runs a process's subscribers, for as long as one connection lasts."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from fast_depends.msgspec import MsgSpecSerializer
from faststream import security
from faststream.context import ContextRepo
from faststream.kafka import KafkaBroker

from ..bus import Batch, Bus
from ..middleware import Middleware, Next, middleware_for
from ..settings import Settings
from .connection import tls_context
from .consumers import Reader, meanwhile


async def read(
    readers: Sequence[Reader], settings: Settings, bus: Bus, stop: asyncio.Event
) -> None:
    """Until `stop`. It raises when a consumer fails, so that the bus connects again."""
    failures = _Failures()
    broker = KafkaBroker(
        settings.kafka_servers,
        security=_security(settings),
        routers=list({reader.router for reader in readers}),
        middlewares=[_Progress, *middleware_for(reader.subscription for reader in readers)],
        # FastStream's own errors quote the message, which may hold a hand.
        serializer=MsgSpecSerializer(use_fastdepends_errors=False),
        context=ContextRepo({"bus": bus, "readers": {each.topic: each for each in readers}}),
        # Above the session, since joining a group may wait that long for the other members.
        request_timeout_ms=int(settings.kafka_session_seconds * 1000) + 4000,
        consumer_only=True,
        allow_auto_create_topics=False,
        graceful_timeout=None,  # A reader itself waits for the batch in hand.
        logger=failures,
    )
    await broker.connect()
    # Each reader starts its own subscriber, since it may have to wait or to pause.
    async with meanwhile(failures.raise_first()), asyncio.TaskGroup() as tasks:
        for reader in readers:
            tasks.create_task(reader.run(bus.partitions(reader.subscription.topic), stop))


class _Progress(Middleware):
    """Tell the topic's reader how far it has got, and the other middleware whose batch it is."""

    async def consume_scope(self, call_next: Next, msg: Batch) -> None:
        reader: Reader = self.context.get("readers")[self.msg[0].topic]
        with self.context.scope("subscription", reader.subscription):
            async with reader.handling(msg.raw_message):
                await call_next(msg)
        # FastStream keeps the message in a context variable, and every timer that the handler
        # set has a copy of that. asyncpg's would hold each batch for five minutes.
        msg.raw_message, msg.body, msg.batch_headers = (), [], []
        msg.clear_cache()


class _Failures:
    """FastStream's logger, which is the only place where it reports that a consumer has failed.

    FastStream would then wait 5 s and poll the same consumer, which may never work again.
    """

    def __init__(self) -> None:
        self._errors = asyncio.Queue[Exception]()

    def log(
        self,
        level: int,
        msg: Any,
        /,
        *,
        exc_info: Any = None,
        extra: Mapping[str, Any] | None = None,
    ) -> None:
        if isinstance(exc_info, Exception):
            self._errors.put_nowait(exc_info)

    async def raise_first(self) -> None:
        raise await self._errors.get()


def _security(settings: Settings) -> security.BaseSecurity:
    tls = tls_context(settings)
    if not settings.kafka_security_protocol.startswith("SASL") or not settings.kafka_password:
        return security.BaseSecurity(ssl_context=tls, use_ssl=tls is not None)
    mechanisms: dict[str, Callable[..., security.BaseSecurity]] = {
        "PLAIN": security.SASLPlaintext,
        "SCRAM-SHA-256": security.SASLScram256,
        "SCRAM-SHA-512": security.SASLScram512,
    }
    return mechanisms[settings.kafka_sasl_mechanism](
        settings.kafka_username,
        settings.kafka_password.get_secret_value(),
        ssl_context=tls,
        use_ssl=tls is not None,
    )
