"""Declaring a service's FastStream subscribers."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Literal, TypeVar

from faststream.kafka import KafkaRouter

from cuarenta_contracts.topics import Topic

from ..bus import Decoder, Subscription
from ..settings import Settings
from .consumers import Reader

H = TypeVar("H", bound=Callable[[Any], Awaitable[None]])


class ServiceRouter(KafkaRouter):
    """A `KafkaRouter` that fills in the deployment's topic prefix, consumer group and time-outs.

    Give its `subscriptions` to the `Service`. On Kafka, a `KafkaBroker` then includes this router.
    The embedded mode calls the same handlers from its queues, through the same middleware.
    """

    def __init__(self, service: str, settings: Settings) -> None:
        super().__init__()
        self.readers: dict[Subscription[Any], Reader] = {}
        self._service, self._settings = service, settings

    @property
    def subscriptions(self) -> list[Subscription[Any]]:
        return list(self.readers)

    def subscriber(  # type: ignore[override]
        self,
        topic: Topic[Any],
        *,
        batch: Literal[True],
        max_records: int,
        decoder: Decoder | None = None,
        exclusive: bool = False,
    ) -> Callable[[H], H]:
        """The handler gets a list of the topic's messages, or of what `decoder` makes of them."""

        def declare(handler: H) -> H:
            subscription = Subscription[Any](
                self._service,
                topic,
                handler,
                exclusive=exclusive,
                max_records=max_records,
                decoder=decoder,
                router=self,
            )
            self.add(subscription, handler)
            return handler

        return declare

    def add(self, subscription: Subscription[Any], handler: H) -> None:
        reader = self.readers[subscription] = Reader(subscription, self._settings, self)
        reader.subscriber(handler)


def readers_of(subscriptions: Sequence[Subscription[Any]], settings: Settings) -> list[Reader]:
    """A subscription that was declared on no router gets one here."""

    def reader_of(subscription: Subscription[Any]) -> Reader:
        # FastStream passes a batch to a handler's one parameter, so this one has no others.
        async def handle(messages: Any) -> None:
            await subscription.handle(messages)

        if (router := subscription.router) is None:
            router = ServiceRouter(subscription.reader, settings)
            router.add(subscription, handle)
        return router.readers[subscription]

    return list(map(reader_of, subscriptions))
