"""A consumer that fetches nothing, but can at any moment go on from a few seconds back."""

import asyncio
from collections import deque
from contextlib import suppress
from typing import Final

from aiokafka import AIOKafkaConsumer, TopicPartition
from aiokafka.errors import KafkaError

_LOOK_SECONDS: Final = 2
_LOOKS_BEHIND: Final = 3


async def stand_by(consumer: AIOKafkaConsumer) -> None:
    """Until cancelled. Its position trails each partition's end by 6 to 8 seconds."""
    partitions = [*consumer.assignment()]
    ends: deque[dict[TopicPartition, int]] = deque()
    consumer.pause(*partitions)
    try:
        while True:
            with suppress(KafkaError, OSError):
                ends.append(await consumer.end_offsets(partitions))
            if len(ends) > _LOOKS_BEHIND:
                for partition, offset in ends.popleft().items():
                    consumer.seek(partition, offset)
            await asyncio.sleep(_LOOK_SECONDS)
    finally:
        consumer.resume(*partitions)
