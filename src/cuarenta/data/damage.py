"""Noticing that a database is lost or damaged, and saying what to do without losing more."""

from collections.abc import Mapping, Sequence
from typing import Final, Literal, NamedTuple

from cuarenta_eventsourcing.feed.cursor import Cursor
from cuarenta_gateway.storage import knows_anybody
from cuarenta_match.storage import has_given_out, log_end
from cuarenta_season.storage import checkpoints_of, counts_anybody

from ..console import CommandError
from ..folder import up_command
from .condition import Condition, condition_of
from .stores import STORES, Databases, Stores

_HELD_TOURNAMENTS: Final = "1.1 kept any tournaments there, and only a backup has them now"
_HOLDS: Final = {"match": "the matches", "gateway": "the accounts"}


class Damage(NamedTuple):
    """A database is `gone` if it holds nothing, and `behind` if another shows that it held more."""

    service: str
    kind: Literal["gone", "broken", "behind"]
    text: str

    @property
    def stops_a_start(self) -> bool:
        """Season fills itself again, and new accounts overwrite nothing of the lost ones."""
        return (self.service, self.kind) not in (("season", "gone"), ("gateway", "behind"))


async def survey(
    stores: Stores, databases: Databases, every_page: bool = True
) -> dict[str, Condition]:
    return {name: await condition_of(stores, databases, name, every_page) for name in STORES}


def damage_in(stores: Stores, conditions: Mapping[str, Condition]) -> list[Damage]:
    """A database that holds nothing is no damage until the first start has made all three."""
    was_in_use = stores.folder is not None and stores.folder.was_in_use(stores.mode)
    was_in_use |= any(each.has_data or each.fault for each in conditions.values())
    damages = [
        damage
        for service, found in conditions.items()
        if (found.fault or was_in_use) and (damage := damage_of(stores, service, found))
    ]
    is_of_1x = conditions["match"].has_data and not conditions["match"].is_current
    return [
        each._replace(text=f"{each.text}. {_HELD_TOURNAMENTS}")
        if is_of_1x and each.service == "season"
        else each
        for each in damages
    ]


def damage_of(stores: Stores, service: str, found: Condition) -> Damage | None:
    if what := found.fault or found.absence:
        return Damage(
            service, "broken" if found.fault else "gone", f"{stores.name(service)} {what}"
        )
    return None


async def disagreements(stores: Stores, databases: Databases) -> list[Damage]:
    """What season shows the others to have lost. It is read first, as it trails behind them."""
    season, found = databases["season"], await losses_of_the_log(stores, databases)
    if (
        await counts_anybody(season)
        and not await knows_anybody(databases["gateway"])
        and await counts_anybody(season)
    ):
        text = f"{stores.name('gateway')} has no accounts, though season counts matches of some"
        found.append(Damage("gateway", "behind", text))
    return found


async def losses_of_the_log(stores: Stores, databases: Databases) -> list[Damage]:
    has_counted = await counts_anybody(databases["season"])
    end = await log_end(databases["match"])
    if end is None or (
        has_counted and end == Cursor() and not await _has_matches(stores, databases)
    ):
        return [Damage("match", "behind", f"{stores.name('match')} has been emptied")]
    if undone := await undone_checkpoints(databases):
        text = f"{stores.name('match')} has lost its latest matches, or is an older copy"
        cursors = f"season has read up to cursor {max(undone.values())}, which its log doesn't have"
        return [Damage("match", "behind", f"{text}: {cursors}")]
    return []


async def undone_checkpoints(databases: Databases) -> dict[str, Cursor]:
    """Those of the projections that have read events which the log no longer holds."""
    return {
        name: cursor
        for name, cursor in (await checkpoints_of(databases["season"])).items()
        if not await has_given_out(databases["match"], cursor)
    }


async def _has_matches(stores: Stores, databases: Databases) -> bool:
    """The first release's season counts a match before its commits have any position."""
    return (await condition_of(stores, databases, "match")).has_data


async def find_damage(stores: Stores, databases: Databases) -> list[Damage]:
    conditions = await survey(stores, databases)
    if all(each.is_current for each in conditions.values()):
        return await disagreements(stores, databases)
    return damage_in(stores, conditions)


def remedy_for(stores: Stores, damage: Damage) -> str:
    accept, file = stores.command("accept-loss"), stores.file(damage.service)
    if damage.service == "season":
        remade = "its tables again from the log"
        if damage.kind == "gone":
            return f"When it next starts, season makes {remade}."
        return f"Season can make {remade}: stop it, and run {accept}."
    if stores.folder:
        restore = f"into a new folder: `{up_command(stores.mode)} --restore FILE --data NEW`"
    else:
        restore = "into three new databases: `cuarenta restore FILE`"
    salvage = ""
    if file and damage.kind == "broken" and file.exists() and file.stat().st_size:
        salvage = " Without one, docs/data.md tells how to salvage the rows that are left."
    return (
        f"Put it back as it was, or restore a backup {restore}.{salvage} As a last resort, {accept}"
        f" goes on without {_HOLDS[damage.service]} that are lost, and keeps everything else."
    )


def refusal(stores: Stores, damages: Sequence[Damage]) -> CommandError:
    return CommandError("\n".join(f"{each.text}. {remedy_for(stores, each)}" for each in damages))
