"""Deletions and bans that season knows of, and an older copy of the gateway's database lacks.

Season only ever copies them from the gateway, so it can know more only if the gateway has gone
backwards. If season knows less, it is season that is older or new, and it catches up by itself.
"""

from typing import NamedTuple

from cuarenta_contracts.accounts import BanChange
from cuarenta_gateway.accounts.removals import change_ban, delete_again
from cuarenta_gateway.storage import accounts_among, missed_bans, undeleted_among
from cuarenta_runtime.database import chunks
from cuarenta_season.removals import forgotten_accounts, known_ban_changes

from ..console import say
from .stores import Databases, Stores


class Missed(NamedTuple):
    """`revived` counts the `deletions` whose accounts exist again.

    The others are no sign of a loss: release 1's gateway kept no record of a deletion.
    """

    deletions: list[str]
    revived: int
    bans: list[BanChange]

    def finding(self, stores: Stores) -> str | None:
        if not (self.revived or self.bans):
            return None
        return (
            f"{stores.name('gateway')} is an older copy: it lacks {self.revived} of the deletions"
            f" and {len(self.bans)} of the bans or lifted bans that season knows of"
        )


async def missed_by_gateway(databases: Databases) -> Missed:
    """Season is read first, so that what happens meanwhile is never taken for a loss."""
    season, gateway = databases["season"], databases["gateway"]
    deletions, revived = list[str](), 0
    async for page in forgotten_accounts(season):
        if missed := await undeleted_among(gateway, page):
            deletions += missed
            revived += len(await accounts_among(gateway, missed))
    return Missed(deletions, revived, await missed_bans(gateway, await known_ban_changes(season)))


async def apply_missed(stores: Stores, databases: Databases) -> None:
    gateway, missed = databases["gateway"], await missed_by_gateway(databases)
    for some in chunks(missed.deletions):
        await delete_again(gateway, some)
    for change in missed.bans:
        async with gateway.write() as connection:
            await change_ban(connection, change)
    if finding := missed.finding(stores):
        say(
            f"{finding}. They are applied again. Later sign-ups, sign-outs and changes of password"
            " are lost, since no other database has them."
        )
