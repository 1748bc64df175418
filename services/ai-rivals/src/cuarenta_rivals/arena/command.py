"""The arena's command line."""

import json
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from functools import partial

from cuarenta_client.bots import BotError
from cuarenta_rules import QUITO, RULESETS, TEMPORADA, Ruleset

from ..response import RESPONSES
from . import exploits, ladder, quito_ladder
from .contestants import proper_name
from .results import ratings
from .running import play_pairings
from .telling import table_of_pairings, tell


def add_arguments(parser: ArgumentParser) -> None:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    parser.add_argument(
        "contestants",
        nargs="*",
        metavar="CONTESTANT",
        help="two or four, in seat order, so that the first and third are partners. Each is a level"
        " (1 to 14), a rival's id, random, greedy, counter, sampler, sampling, one of those that"
        " --exploits measures, or your own bot as module:function, which gets (view) or"
        " (view, history) and returns one of view['legal']",
    )
    parser.add_argument(
        "--ruleset",
        type=_ruleset,
        default=TEMPORADA,
        metavar="ID",
        help=f"{' or '.join(RULESETS)} (default: {TEMPORADA.id})",
    )
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--ladder", action="store_true", help="measure the rivals' levels instead")
    instead.add_argument(
        "--exploits",
        action="store_true",
        help="measure tricks and a trained best response against level 14 instead",
    )
    parser.add_argument(
        "--matches",
        type=_count,
        default=1000,
        metavar="N",
        help="matches a pairing, rounded up to whole pairs (default: %(default)s)",
    )
    parser.add_argument(
        "--seed", default="arena", help="any text; picks the decks (default: %(default)s)"
    )
    parser.add_argument(
        "--jobs", type=_count, default=cores, metavar="N", help="processes (default: one a core)"
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def _count(text: str) -> int:
    if text.strip().isdecimal() and 0 < int(text) <= 10_000_000:
        return int(text)
    raise ArgumentTypeError(f"expected a whole number from 1 to 10000000, not {text!r}")


def _ruleset(text: str) -> Ruleset:
    if rules := RULESETS.get(text.strip().lower()):
        return rules
    raise ArgumentTypeError(f"there is no ruleset {text!r}. Give {' or '.join(RULESETS)}")


def _fault_in_seating(args: Namespace) -> str | None:
    seats = len(args.contestants)
    hosts = [rules.id for rules in RULESETS.values() if seats in rules.table_sizes]
    if args.exploits and args.ruleset != TEMPORADA:
        return f"--exploits is for {TEMPORADA.id} only."
    if (args.ladder or args.exploits) and not seats:
        return None
    if args.ladder or args.exploits or not hosts:
        return (
            "name two contestants, as in `14 greedy`, or four, as in"
            " `14 counter 14 counter --ruleset quito`, or else --ladder or --exploits."
        )
    if args.ruleset.id not in hosts:
        return f"{args.ruleset.id} is not played with {seats} seats. Add --ruleset {hosts[0]}."
    if seats > 2 and "sampling" in map(proper_name, args.contestants):
        return "sampling plays at two seats only. For four there is sampler."
    if args.ruleset != TEMPORADA and RESPONSES.keys() & map(proper_name, args.contestants):
        return f"a response plays {TEMPORADA.id} only."
    return None


def run(args: Namespace) -> int:
    try:
        if fault := _fault_in_seating(args):
            print(f"cuarenta arena: {fault}", file=sys.stderr)
            return 2
        print(_measure(args))
    except BotError as error:
        print(f"cuarenta arena: {error}", file=sys.stderr)
        return 1
    return 0


def _measure(args: Namespace) -> str:
    pairs, seed = (args.matches + 1) // 2, args.seed.encode(errors="replace").decode()
    play = partial(play_pairings, rules=args.ruleset, seed=seed, jobs=args.jobs)
    report = {"seed": seed, "ruleset": args.ruleset.id}
    if args.contestants:
        (result,) = play({tuple(map(proper_name, args.contestants)): pairs})
        return json.dumps(report | result) if args.json else tell(result)
    if args.exploits:
        report["pairings"] = play(exploits.pairings(pairs))
    elif args.ruleset == QUITO:
        report["pairings"] = play(quito_ladder.pairings(pairs))
    else:
        results = play(ladder.pairings(pairs))
        report |= {"ratings": ratings(results), "pairings": results}
    if args.json:
        return json.dumps(report, indent=1)
    return ladder.table(report) if "ratings" in report else table_of_pairings(report)
