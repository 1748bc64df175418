"""The bus and the peers of a cluster's process: Kafka and HTTP, with the links beside them."""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, Final, TypeVar

from cuarenta_contracts.base import Model
from cuarenta_contracts.queries import PUBLIC, SEAT, MatchQuestion, Query, SeatQuestion
from cuarenta_contracts.topics import COMMANDS
from cuarenta_contracts.wire import encode

from ..bus import Outgoing, Subscription
from ..http_peers import HttpPeers, read_answer
from ..kafka.bus import KafkaBus
from ..settings import Settings
from .gateways import Gateways
from .owners import Owners

Q = TypeVar("Q", bound=Model)
A = TypeVar("A", bound=Model)

_FROM_THE_CACHE: Final = (SEAT.name, PUBLIC.name)
_ANSWER_SECONDS: Final = 2


class RoutingBus(KafkaBus):
    """Match uses its `gateways`, and a gateway its `owners`."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.gateways, self.owners = Gateways(), Owners(settings, self)

    async def publish(self, messages: Iterable[Outgoing]) -> None:
        await super().publish(self.gateways.route(messages))

    async def run(self, subscriptions: Sequence[Subscription[Any]], stop: asyncio.Event) -> None:
        async with asyncio.TaskGroup() as tasks:
            linking = []
            for each in subscriptions:
                if each.topic is COMMANDS:
                    each.on_partitions = self.gateways.claim
                if each.interest:
                    linking.append(tasks.create_task(self.owners.run(each, each.interest)))
            await super().run(subscriptions, stop)
            for task in linking:
                task.cancel()


class RoutingPeers(HttpPeers):
    """A match's owner has its state at hand. Any other replica can answer too, by a replay."""

    def __init__(self, settings: Settings, owners: Owners) -> None:
        super().__init__(settings)
        self._owners = owners

    async def ask(self, query: Query[Q, A], question: Q) -> A:
        if (
            query.name in _FROM_THE_CACHE
            and isinstance(question, SeatQuestion | MatchQuestion)
            and (owner := self._owners.of(question.match_id))
        ):
            with suppress(TimeoutError):
                async with asyncio.timeout(_ANSWER_SECONDS):
                    given = await owner.ask(query.name, encode(question))
                if given and (answer := read_answer(query, given.status, given.body)):
                    return answer
        return await super().ask(query, question)
