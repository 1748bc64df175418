"""`cuarenta dead-letters`."""

from argparse import Namespace

from aiokafka.errors import KafkaError

from cuarenta_contracts.base import UnavailableError
from cuarenta_runtime.kafka.admin import read_dead_letters
from cuarenta_runtime.logs import describe
from cuarenta_runtime.settings import Settings

from ..console import CommandError, say
from .target import Target, operate


def run(args: Namespace) -> int:
    return operate(_list, args)


async def _list(target: Target) -> int:
    if target.embedded:
        raise CommandError(
            'the embedded mode keeps none: its log has a "dead letter" line for each.'
        )
    settings, count = target.settings(Settings), 0
    settings.require("kafka_servers")
    try:
        async for letter in read_dead_letters(settings):
            count += 1
            print(letter.model_dump_json(ensure_ascii=True))
    except KafkaError as error:
        raise UnavailableError(f"Kafka: {describe(error)}") from None
    say(f"{count} dead letters.")
    return 0
