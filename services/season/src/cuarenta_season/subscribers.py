"""Season's FastStream subscribers: the public events, and news of accounts."""

from functools import partial

from cuarenta_contracts.announcements import AccountDeleted, AccountForgotten, AccountNews
from cuarenta_contracts.topics import ACCOUNTS, EVENTS
from cuarenta_eventsourcing.feed.messages import FeedMessage, incoming
from cuarenta_eventsourcing.projections import Follower
from cuarenta_runtime.bus import Batch, Bus, Outgoing
from cuarenta_runtime.kafka.router import ServiceRouter
from cuarenta_runtime.settings import Settings

from .accounts import forget


def create_router(follower: Follower, bus: Bus, settings: Settings) -> ServiceRouter:
    router = ServiceRouter("season", settings)

    async def decode_events(batch: Batch) -> list[FeedMessage]:
        return list(map(partial(incoming, follower.types), batch.body, batch.batch_headers))

    # Kafka orders only within a partition, so one replica reads them all and restores the order.
    @router.subscriber(
        EVENTS, batch=True, max_records=10_000, decoder=decode_events, exclusive=True
    )
    async def on_events(messages: list[FeedMessage]) -> None:
        await follower.receive(messages)

    @router.subscriber(ACCOUNTS, batch=True, max_records=500)
    async def on_account_news(news: list[AccountNews]) -> None:
        if not (players := [each.player for each in news if isinstance(each, AccountDeleted)]):
            return
        await forget(follower.projectors, players)
        await bus.publish([Outgoing(ACCOUNTS, id, AccountForgotten(player=id)) for id in players])

    return router
