"""`cuarenta tournaments`."""

import json
from argparse import Namespace
from collections.abc import Awaitable, Callable

from cuarenta_match.tournaments import moderation
from cuarenta_runtime.database import Database

from ..console import plain
from .target import Target, operate


def everything(args: Namespace) -> int:
    async def work(target: Target) -> int:
        async with target.database("match") as database:
            async for tournament in moderation.every_tournament(database):
                print(json.dumps(tournament, ensure_ascii=False))
        return 0

    return operate(work, args)


def remove_name(args: Namespace) -> int:
    return _moderate(args, moderation.remove_name)


def cancel(args: Namespace) -> int:
    return _moderate(args, moderation.cancel)


def _moderate(args: Namespace, change: Callable[[Database, str], Awaitable[None]]) -> int:
    id = args.id.strip().rstrip("/").rpartition("/")[2].lower()

    async def work(target: Target) -> int:
        async with target.database("match") as database:
            await change(database, plain(id))
        return 0

    return operate(work, args)
