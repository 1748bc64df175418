"""The notice that every page shows."""

import logging

from cuarenta_contracts.notice import NO_NOTICE, Notice
from cuarenta_match.notice import read_notice, write_notice

from ..target import Target
from .text import one_line

log = logging.getLogger(__name__)


async def current_notice(target: Target) -> Notice:
    async with target.database("match") as database:
        return await read_notice(database)


async def set_notice(target: Target, text: str, new_matches: bool = True) -> Notice:
    notice = Notice(one_line(text, "the notice"), new_matches)
    async with target.database("match") as database:
        await write_notice(database, notice)
    log.info("notice set", extra={"new_matches": new_matches})
    return notice


async def clear_notice(target: Target) -> None:
    async with target.database("match") as database:
        await write_notice(database, NO_NOTICE)
    log.info("notice cleared")
