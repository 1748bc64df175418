"""Seeing who is playing, and ending a match."""

import logging

from cuarenta_contracts.base import Json
from cuarenta_gateway.accounts.moderation import Moderation
from cuarenta_gateway.accounts.names import Names
from cuarenta_match import live, voiding
from cuarenta_match.settings import MatchSettings
from cuarenta_runtime.database import chunks

from ..target import Target

log = logging.getLogger(__name__)


async def live_matches(target: Target, username: str | None = None) -> list[Json]:
    """The oldest first. `players` has `{id, kind, username}` by seat, or None for a free one."""
    async with target.database("gateway") as accounts, target.database("match") as database:
        player = None if username is None else (await Moderation(accounts).find(username)).id
        found = await live.live_matches(database, player)
        for some in chunks([who for match in found for who in match["players"] if who]):
            names = await Names(accounts).of((who["id"] for who in some), banned_too=True)
            for who in some:
                who["username"] = names.get(who["id"])
    return found


async def void_match(target: Target, match_id: str) -> None:
    async with target.database("match") as database:
        await voiding.void_match(database, match_id, target.settings(MatchSettings))
    log.info("match voided", extra={"match_id": match_id})
