"""Season's subscribers. On Kafka, FastStream calls each with its decoded batch."""

from collections.abc import Sequence
from typing import Any

from cuarenta_contracts.announcements import AccountDeleted, AccountForgotten, AccountNews
from cuarenta_contracts.topics import ACCOUNTS
from cuarenta_runtime.bus import Bus, Delivery, Outgoing, Subscription
from cuarenta_runtime.feed.messages import FeedMessage, in_order
from cuarenta_runtime.projections import Projector, subscription_for
from cuarenta_runtime.tracing.batch import step

from .accounts import AccountProjection


def subscriptions(projectors: Sequence[Projector], bus: Bus) -> list[Subscription[Any]]:
    async def on_events(batch: list[Delivery[FeedMessage]]) -> None:
        # Merged once here, so that each projector has only a few messages to put in order.
        messages = in_order([message for message, _ in batch])
        for projector in projectors:
            with step(f"project {projector.projection.name}"):
                await projector.receive(messages)

    async def on_account_news(batch: list[Delivery[AccountNews]]) -> None:
        if not (players := [news.player for news, _ in batch if isinstance(news, AccountDeleted)]):
            return
        for projector in projectors:
            if isinstance(projector.projection, AccountProjection):
                async with projector.writing() as transaction:
                    await projector.projection.forget(transaction, players)
        await bus.publish([Outgoing(ACCOUNTS, id, AccountForgotten(player=id)) for id in players])

    return [
        subscription_for("season", projectors, on_events),
        Subscription("season", ACCOUNTS, on_account_news, gathering_seconds=1),
    ]
