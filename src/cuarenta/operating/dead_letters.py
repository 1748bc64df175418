"""`cuarenta dead-letters`."""

import json
from argparse import Namespace
from collections.abc import AsyncIterator

from aiokafka.errors import KafkaError
from msgspec import to_builtins

from cuarenta_contracts.announcements import DeadLetter
from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.wire import MalformedError, decode
from cuarenta_runtime.kafka.admin import read_dead_letters
from cuarenta_runtime.logs import describe
from cuarenta_runtime.settings import Settings

from ..console import say
from ..embedded import DEAD_LETTERS_FILE
from .target import Target, operate


def run(args: Namespace) -> int:
    return operate(_list, args)


async def _list(target: Target) -> int:
    count = 0
    async for letter in dead_letters(target):
        count += 1
        print(json.dumps(to_builtins(letter)))
    say(f"Dead letters: {count}.")
    return 0


async def dead_letters(target: Target) -> AsyncIterator[DeadLetter]:
    """Oldest first."""
    if target.folder and target.embedded:
        file = target.folder.path / DEAD_LETTERS_FILE
        for number, line in enumerate(file.read_bytes().splitlines() if file.exists() else [], 1):
            try:
                yield decode(DeadLetter, line)
            except MalformedError:
                say(f"Line {number} of {file} is junk, and not a whole dead letter.")
        return
    settings = target.settings(Settings, "kafka_servers")
    try:
        async for letter in read_dead_letters(settings):
            yield letter
    except (KafkaError, OSError) as error:
        raise UnavailableError(f"Kafka: {describe(error)}") from None
