"""A service's typed handler as a FastStream subscriber.

FastStream's other acknowledgement policies move past a batch whose handler raised. NACK_ON_ERROR
doesn't, but retries with no pause, and for ever if one record won't decode. So one middleware
decodes, dead-letters and backs off, and the handler sees only what it declares.
"""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

from aiokafka import AIOKafkaConsumer
from faststream import AckPolicy, BaseMiddleware, StreamMessage, security
from faststream.kafka import KafkaBroker
from faststream.kafka.message import KafkaAckableMessage

from ..bus import Delivery, Handler, Subscription
from ..settings import Settings
from .connection import running, tls_context, topic_name


@asynccontextmanager
async def subscribed(
    subscription: Subscription[Any],
    settings: Settings,
    deliver: Callable[[list[Any], Handler[Any]], Awaitable[None]],
    options: dict[str, Any],
) -> AsyncIterator[AIOKafkaConsumer]:
    """`deliver` gets each batch of records, and the way on to the subscription's handler."""

    class DeadLettersAndBackoff(BaseMiddleware[Any, Any]):
        async def consume_scope(
            self, call_next: Callable[[Any], Awaitable[Any]], message: StreamMessage[Any]
        ) -> None:
            async def call_handler(batch: list[Delivery[Any]]) -> None:
                message.body = batch
                message.clear_cache()
                await call_next(message)

            await deliver(list(message.raw_message), call_handler)
            # FastStream keeps the message in a context variable, and every timer that the handler
            # set has a copy of that. asyncpg's would hold each batch for five minutes.
            message.body, message.raw_message = b"", ()
            message.clear_cache()

    # FastStream takes this one for all of a broker's consumers.
    request_timeout_ms = options.pop("request_timeout_ms")

    async def parse(records: Any) -> KafkaAckableMessage:
        # FastStream's own parser fails the whole batch on one header that isn't text.
        return KafkaAckableMessage(records, b"", consumer=subscriber.consumer)

    async def decoded(message: StreamMessage[Any]) -> Any:
        return message.body

    broker = KafkaBroker(
        settings.kafka_servers,
        security=_security(settings),
        middlewares=[DeadLettersAndBackoff],
        request_timeout_ms=request_timeout_ms,
        consumer_only=True,
        allow_auto_create_topics=False,
        apply_types=False,
        graceful_timeout=1,
        logger=None,
    )
    subscriber: Any = broker.subscriber(
        topic_name(settings, subscription.topic),
        batch=True,
        batch_timeout_ms=250,
        ack_policy=AckPolicy.NACK_ON_ERROR,
        parser=parse,
        decoder=decoded,
        **options,
    )
    subscriber(subscription.handle)
    async with running(broker.start, broker.stop):
        yield subscriber.consumer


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
