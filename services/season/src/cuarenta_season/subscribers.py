"""Season's FastStream subscribers: the public events, and news of accounts."""

from collections.abc import Sequence
from functools import partial

from cuarenta_contracts.announcements import AccountDeleted, AccountForgotten, AccountNews
from cuarenta_contracts.topics import ACCOUNTS, EVENTS
from cuarenta_eventsourcing.feed.messages import FeedMessage, in_order, incoming
from cuarenta_eventsourcing.projections import Projector
from cuarenta_runtime.bus import Batch, Bus, Outgoing
from cuarenta_runtime.kafka.router import ServiceRouter
from cuarenta_runtime.settings import Settings
from cuarenta_runtime.tracing.batch import step

from .accounts import AccountProjection


def create_router(projectors: Sequence[Projector], bus: Bus, settings: Settings) -> ServiceRouter:
    router = ServiceRouter("season", settings)
    wanted = {type for projector in projectors for type in projector.types}

    async def decode_events(batch: Batch) -> list[FeedMessage]:
        return list(map(partial(incoming, wanted), batch.body, batch.batch_headers))

    # Kafka orders only within a partition, so one replica reads them all and restores the order.
    @router.subscriber(
        EVENTS, batch=True, max_records=10_000, decoder=decode_events, exclusive=True
    )
    async def on_events(messages: list[FeedMessage]) -> None:
        # Merged once here, so that each projector has only a few messages to put in order.
        ordered = in_order(messages)
        for projector in projectors:
            with step(f"project {projector.projection.name}"):
                await projector.receive(ordered)

    @router.subscriber(ACCOUNTS, batch=True, max_records=500)
    async def on_account_news(news: list[AccountNews]) -> None:
        if not (players := [each.player for each in news if isinstance(each, AccountDeleted)]):
            return
        for projector in projectors:
            if isinstance(projector.projection, AccountProjection):
                async with projector.writing() as transaction:
                    await projector.projection.forget(transaction, players)
        await bus.publish([Outgoing(ACCOUNTS, id, AccountForgotten(player=id)) for id in players])

    return router
