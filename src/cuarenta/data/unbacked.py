"""What only season still knows, and so a rebuild of its tables would erase."""

from cuarenta_gateway.storage import unknown_among
from cuarenta_match.storage import unended_among
from cuarenta_season import storage as season

from .damage import undone_checkpoints
from .stores import Databases, Stores


async def unbacked(stores: Stores, databases: Databases) -> list[str]:
    """A sentence for each other database that lacks something. The gateway's may be left out."""
    found, matches, accounts = [], 0, set[str]()
    async for page in season.counted_matches(databases["season"]):
        matches += len(await unended_among(databases["match"], page))
    if matches:
        found.append(f"{stores.name('match')} lacks {matches} of the matches that season counts")
    elif await undone_checkpoints(databases):
        found.append(f"{stores.name('match')} lacks events that season has read")
    if "gateway" in databases:
        async for page in season.counted_accounts(databases["season"]):
            if unknown := await unknown_among(databases["gateway"], page):
                # One that was deleted a moment ago has left season's tables too by now.
                accounts |= await season.still_counted(databases["season"], unknown)
    if accounts:
        name = stores.name("gateway")
        found.append(f"{name} lacks {len(accounts)} of the accounts that season counts")
    return found
