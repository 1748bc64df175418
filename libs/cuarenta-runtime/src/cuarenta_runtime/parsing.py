"""FastStream's parser and decoders: from a batch of records to a handler's typed messages."""

from collections.abc import Sequence
from typing import Any, cast

from faststream import StreamMessage

from .bus import Batch, Decoder, RawRecord, Subscription


async def parse(records: Sequence[RawRecord]) -> Batch:
    """As FastStream's own parser does, except that a header that isn't text fails nothing.

    An error in a parser comes before any middleware, so it could not be dead-lettered.
    """
    return StreamMessage(
        records,
        [record.value or b"" for record in records],
        batch_headers=[
            {name: value.decode(errors="replace") for name, value in record.headers if value}
            for record in records
        ],
    )


def decoder_for(subscription: Subscription[Any]) -> Decoder:
    """The subscription's own, or else one that checks each message against the topic's contract."""

    async def decode(batch: Batch) -> list[Any]:
        return list(map(subscription.topic.decode, cast("list[bytes]", batch.body)))

    return subscription.decoder or decode
