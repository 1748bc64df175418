"""The faults, and the order in which a seed deals them."""

import asyncio
import random
import shutil
import signal
from collections.abc import Awaitable, Callable, Iterator
from itertools import islice
from typing import Any, Final, Literal, NamedTuple, TypeAlias, assert_never, get_args

from aiokafka import AIOKafkaConsumer, TopicPartition
from aiokafka.errors import KafkaError

from cuarenta_contracts.topics import COMMANDS, EVENTS, TURNS, Topic
from cuarenta_runtime.kafka.connection import client_options, group_name, running, topic_name

from ..deployment import REPLICAS, SERVICES, Deployment, replicas_of, until

Kind: TypeAlias = Literal["freeze", "roll", "rewind", "hang", "kill", "outage", "wipe"]

_ORDER: Final = get_args(Kind)
_STORES: Final = ("postgres", "kafka")
_READS: Final[dict[str, Topic[Any]]] = {"match": COMMANDS, "ai-rivals": TURNS, "season": EVENTS}
_IN_A_BURST: Final = 4
_HANG_SECONDS: Final = 12  # Longer than a client may be kept waiting.


class Fault(NamedTuple):
    kind: Kind
    target: str
    replica: int = 0

    def __str__(self) -> str:
        return f"{self.kind} {self.target}"


KAFKA_ALONE: Final = [[Fault("hang", "kafka")], [Fault("outage", "kafka")]]
"""Bursts that harm nothing but Kafka, so that matches between people must go on through them."""


def schedule(seed: int, count: int) -> list[list[Fault]]:
    """Bursts of faults. In each, those that need a working platform come first."""
    faults = list(islice(_decks(random.Random(seed)), count))
    return [
        sorted(
            faults[start : start + _IN_A_BURST],
            key=lambda fault: (_ORDER.index(fault.kind), fault.target in _STORES),
        )
        for start in range(0, count, _IN_A_BURST)
    ]


def _decks(dice: random.Random) -> Iterator[Fault]:
    """Each deck of 20 has every kind, and the decks take the targets in turn."""
    turn = dice.randrange(12)
    while True:
        turn += 1
        killed = ["gateway", "match"] * 4 + ["ai-rivals", "season"] * 2
        deck = [Fault("kill", service, dice.randrange(REPLICAS)) for service in killed]
        deck += [
            Fault("hang", _STORES[turn % 2]),
            Fault("kill", "postgres"),
            Fault("kill", "kafka"),
            Fault("wipe", "kafka"),
            Fault("freeze", "match", dice.randrange(REPLICAS)),
            Fault("roll", SERVICES[turn % len(SERVICES)]),
            Fault("rewind", list(_READS)[turn % len(_READS)]),
            Fault("outage", ("gateway", *_STORES)[turn % 3]),
        ]
        dice.shuffle(deck)
        yield from deck


async def inflict(
    fault: Fault, on: Deployment, outage_seconds: float, meanwhile: Callable[[], Awaitable[object]]
) -> None:
    """Returns when the harm is done, not mended. A frozen replica wakes after `meanwhile`."""
    part = f"{fault.target}-{fault.replica}"
    match fault.kind:
        case "kill":
            await on.end(part)
        case "freeze":
            async with on.frozen(part):
                await asyncio.sleep(on.settings.kafka_session_seconds)
                await meanwhile()
        case "hang":
            async with on.frozen(part):
                await asyncio.sleep(_HANG_SECONDS)
        case "roll":
            first, second = replicas_of(fault.target)
            await on.end(first, signal.SIGTERM)
            await on.wait_ready(first)
            await on.end(second, signal.SIGTERM)
        case "rewind":
            # Kafka lets nobody move the offsets of a group that has members.
            async with on.down(*replicas_of(fault.target), how=signal.SIGTERM):
                await until(lambda: _rewound(on, fault.target), "the offsets to be rewound")
        case "outage":
            async with on.down(*([part] if fault.target in _STORES else replicas_of(fault.target))):
                await asyncio.sleep(outage_seconds)
        case "wipe":
            async with on.down(part):
                shutil.rmtree(on.data / "kafka")
        case _:
            assert_never(fault.kind)


async def _rewound(on: Deployment, service: str) -> bool:
    """Set the service's group back to the oldest message that Kafka has."""
    settings, topic = on.settings, _READS[service]
    consumer = AIOKafkaConsumer(
        **client_options(settings),
        group_id=group_name(settings, service, topic),
        enable_auto_commit=False,
    )
    name = topic_name(settings, topic)
    partitions = [TopicPartition(name, number) for number in range(settings.kafka_partitions)]
    try:
        async with running(consumer.start, consumer.stop):
            consumer.assign(partitions)
            await consumer.commit(await consumer.beginning_offsets(partitions))
    except KafkaError:
        return False
    return True
