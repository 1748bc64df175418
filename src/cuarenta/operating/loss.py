"""`cuarenta accept-loss`: going on without what is lost. It deletes nothing that was left."""

import asyncio
from argparse import Namespace

from cuarenta_eventsourcing.feed.cursor import Cursor
from cuarenta_match.storage import go_on_after
from cuarenta_season.storage import move_checkpoints

from ..console import CommandError
from ..data.condition import files_of
from ..data.damage import Damage, damage_in, disagreements, survey, undone_checkpoints
from ..data.start import make_tables
from ..data.stores import STORES, Stores
from ..data.voiding import void_live
from .target import targeted

_OUTCOMES = {
    "match": "The accounts, the table and the statistics are kept, and new matches add to them.",
    "gateway": "The matches are kept, and players sign up again.",
    "season": "Season makes its tables again from the log.",
}


def run(args: Namespace) -> int:
    with targeted(args) as target, target.served(alone=True) as stores:
        accepted = asyncio.run(_accept(stores))
    for damage in accepted:
        print(f"{damage.text}. {_OUTCOMES[damage.service]}")
    print("The platform can be started." if accepted else "No loss stands in the way of a start.")
    return 0


async def _accept(stores: Stores) -> list[Damage]:
    async with stores.opened() as databases:
        damages = damage_in(stores, await survey(stores, databases))
    _set_aside(stores, [each for each in damages if each.kind == "broken"])
    lost = {each.service for each in damages}
    async with stores.opened() as databases:
        for service in STORES:
            await make_tables(databases, service, anew=service in lost)
        if "match" not in lost:
            damages += [
                each for each in await disagreements(stores, databases) if each.stops_a_start
            ]
        if any(each.service == "match" for each in damages):
            undone = await undone_checkpoints(databases)
            end = await go_on_after(databases["match"], max(undone.values(), default=Cursor()))
            await move_checkpoints(databases["season"], undone, end)
            print(await void_live(databases["match"]))  # What was lost may have shown their cards.
    return damages


def _set_aside(stores: Stores, broken: list[Damage]) -> None:
    for damage in broken:
        if not (stores.folder and (file := stores.file(damage.service))):
            raise CommandError(
                f"{damage.text}, but has other rows, so nothing was changed. Keep those with"
                " pg_dump, put an empty database in its place, and run this again."
            )
        print(f"What is left of {file} is now in {stores.folder.set_aside(files_of(file))}.")
