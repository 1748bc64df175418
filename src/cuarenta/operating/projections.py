"""Season's projectors, run in the command's own process on the services' databases."""

import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from cuarenta_contracts.queries import BANNED_ACCOUNTS, EXISTING_ACCOUNTS, Players
from cuarenta_eventsourcing.projections import Projector
from cuarenta_gateway.accounts.names import Names
from cuarenta_match.feed.history import History
from cuarenta_runtime.queries import LocalPeers, QueryHandler
from cuarenta_season.service import projectors_for
from cuarenta_season.settings import SeasonSettings
from cuarenta_season.standings.bans import known_bans

from ..data.unbacked import unbacked
from ..folder import database_setting
from .target import Target


def knows_accounts(target: Target) -> bool:
    """Without the gateway's database, only season's own list of deleted accounts is used."""
    return target.embedded or bool(os.environ.get(database_setting("gateway")))


async def only_in_season(target: Target) -> list[str]:
    """What the log or the gateway has lost, of all that season's tables were made from."""
    stores = target.stores("match", "season", *["gateway"] * knows_accounts(target))
    async with stores.opened() as databases:
        return await unbacked(stores, databases)


async def _all_exist(asked: Players) -> Players:
    return asked


@asynccontextmanager
async def season_projectors(target: Target) -> AsyncIterator[dict[str, Projector]]:
    async with AsyncExitStack() as opened:
        log = await opened.enter_async_context(target.database("match"))
        season = await opened.enter_async_context(target.database("season"))
        handlers = History(log).handlers()
        if knows_accounts(target):
            accounts = await opened.enter_async_context(target.database("gateway"))
            names = Names(accounts)
            handlers.append(QueryHandler(EXISTING_ACCOUNTS, names.existing))
            handlers.append(QueryHandler(BANNED_ACCOUNTS, names.banned))
        else:
            handlers.append(QueryHandler(EXISTING_ACCOUNTS, _all_exist))
            handlers.append(QueryHandler(BANNED_ACCOUNTS, lambda _: known_bans(season)))
        yield projectors_for(season, LocalPeers(handlers), target.settings(SeasonSettings))
