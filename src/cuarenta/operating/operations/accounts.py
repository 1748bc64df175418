"""Moderating accounts, and answering requests for their data. Each is found by its username."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from cuarenta_contracts.base import Json
from cuarenta_contracts.personal import PERSONAL_RESULTS
from cuarenta_gateway.accounts.export import Exports
from cuarenta_gateway.accounts.moderation import Listing, Moderation
from cuarenta_gateway.accounts.names import Account
from cuarenta_runtime.queries import LocalPeers, QueryHandler

from ..target import Target
from .text import one_line


async def every_account(target: Target) -> AsyncIterator[Listing]:
    async with target.database("gateway") as database:
        async for account in Moderation(database).everybody():
            yield account


async def find_account(target: Target, username: str) -> Account:
    async with _moderating(target, username) as (_, account):
        return account


async def reset_recovery_code(target: Target, username: str) -> str:
    async with _moderating(target, username) as (moderation, account):
        return await moderation.reset(account)


async def rename_account(target: Target, username: str, new: str) -> str:
    """Returns the new name as it is stored."""
    from cuarenta_rivals.roster import ROSTER

    async with _moderating(target, username) as (moderation, account):
        return await moderation.rename(account, new, [rival.name for rival in ROSTER])


async def ban_account(target: Target, username: str, reason: str | None = None) -> None:
    """Its owner is shown the `reason` on signing in."""
    shown = one_line(reason, "the reason") if reason else None
    async with _moderating(target, username) as (moderation, account):
        await moderation.ban(account, shown)


async def unban_account(target: Target, username: str) -> None:
    async with _moderating(target, username) as (moderation, account):
        await moderation.unban(account)


async def delete_account(target: Target, username: str) -> None:
    async with _moderating(target, username) as (moderation, account):
        await moderation.delete(account)


async def export_account(target: Target, username: str) -> Json:
    """The document that its owner gets. The services' own handlers answer, in this process."""
    from cuarenta_match.personal import PersonalData
    from cuarenta_match.settings import MatchSettings
    from cuarenta_season.personal import personal_results

    async with (
        target.database("gateway") as gateway,
        target.database("match") as match,
        target.database("season") as season,
    ):
        account = await Moderation(gateway).find(username)
        peers = LocalPeers(PersonalData(match, target.settings(MatchSettings)).handlers())
        peers.add([QueryHandler(PERSONAL_RESULTS, partial(personal_results, season))])
        pieces = [each async for each in await Exports(gateway, peers).document(account.id)]
    document: Json = json.loads(b"".join(pieces))
    return document


@asynccontextmanager
async def _moderating(target: Target, username: str) -> AsyncIterator[tuple[Moderation, Account]]:
    async with target.database("gateway") as database:
        moderation = Moderation(database)
        yield moderation, await moderation.find(username)
