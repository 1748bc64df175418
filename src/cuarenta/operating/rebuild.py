"""`cuarenta season rebuild` and `cuarenta match rebuild`."""

from argparse import Namespace

from cuarenta_eventsourcing.projections.rebuild import rebuild
from cuarenta_match.operations import every_match
from cuarenta_match.projections import rebuild as directory
from cuarenta_match.settings import MatchSettings
from cuarenta_match.tournaments import rebuild as tournaments
from cuarenta_season.standings.audit import summary_of
from cuarenta_season.standings.projection import Standings

from ..console import CommandError, plain, say
from ..folder import database_setting
from ..progress import feed_progress, progress
from .projections import knows_accounts, only_in_season, season_projectors
from .target import Target, operate


def season(args: Namespace) -> int:
    return operate(lambda target: _season(target, args), args)


def match(args: Namespace) -> int:
    return operate(_match, args)


async def _season(target: Target, args: Namespace) -> int:
    names = list(dict.fromkeys(name.strip().lower() for name in args.names))
    if "tournaments" in names:  # They were once among season's projections.
        names.remove("tournaments")
        if (failed := await _tournaments(target)) or not names:
            return failed
    async with season_projectors(target) as projectors:
        chosen = names or list(projectors)
        if unknown := [name for name in chosen if name not in projectors]:
            known = " or ".join(projectors)
            raise CommandError(f"there is no projection {plain(unknown[0])!r}: choose {known}.")
        if not knows_accounts(target):
            say(
                f"{database_setting('gateway')} is not set, so an account is left out only if"
                " season's own database knows that it was deleted or banned."
            )
        if not args.erase_unbacked and (lacks := await only_in_season(target)):
            raise CommandError(
                f"{'; '.join(lacks)}. A rebuild would erase what season still has of them, so"
                " nothing was changed. Put the lost data back, or restore a backup. To erase it"
                " all the same: --erase-unbacked."
            )
        with feed_progress("Rebuilding") as show:
            rebuilt = await rebuild(
                [projectors[each] for each in chosen], args.skip_unreadable, show
            )
        for match_id in sorted(rebuilt.unreadable):
            say(f"{match_id} is unreadable: `cuarenta events {match_id}` shows it.")
        if not rebuilt.tables:
            raise CommandError(
                f"the {', '.join(chosen)} are left as they were, since a rebuild might lose those"
                " matches. Restore their rows, or rebuild without them: --skip-unreadable."
            )
        for name in chosen:
            if name == Standings.name:
                print(await summary_of(rebuilt, projectors[name].database))
            else:
                mended = sum(
                    rebuilt.tables[each].mended for each in projectors[name].projection.tables
                )
                print(f"{mended} rows of the {name} mended.")
    return 0


async def _match(target: Target) -> int:
    async with target.database("match") as database:
        with progress("Rebuilding", await every_match(database).count()) as bar:
            rebuilt = await directory.rebuild(database, target.settings(MatchSettings), bar.update)
    for match_id, fault in rebuilt.unreadable.items():
        say(f"{match_id} is left as it was: {fault}")
    made = rebuilt.matches - len(rebuilt.unreadable)
    print(f"The directory, seats and timers of {made} matches are made again.")
    return await _tournaments(target) or int(bool(rebuilt.unreadable))


async def _tournaments(target: Target) -> int:
    async with target.database("match") as database:
        rebuilt = await tournaments.rebuild(database)
    for fault in rebuilt.unreadable.values():
        say(f"{fault}. It is left as it was.")
    print(f"The directory of {rebuilt.tournaments} tournaments is made again.")
    return int(bool(rebuilt.unreadable))
