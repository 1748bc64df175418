"""The `cuarenta` command. A subcommand's module is imported only when it runs."""

import io
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from .console import CommandError, say

INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = _parser(words)
    args = parser.parse_args(words)
    if args.version:
        from importlib.metadata import version

        print(f"cuarenta {version('cuarenta')}")
        return 0
    if "handler" not in args:
        parser.print_help()
        return 2
    return _run(args)


def _run(args: Namespace) -> int:
    module, function = args.handler.split(":")
    try:
        status: int = getattr(import_module(module), function)(args)
        sys.stdout.flush()
    except CommandError as error:
        say(f"cuarenta: {error}")
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # The reader, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status


def _parser(words: Sequence[str]) -> ArgumentParser:
    parser = ArgumentParser(prog="cuarenta", description="Cuarenta, Ecuador's card game.")
    parser.add_argument("--version", action="store_true", help="show the version")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    up = _command(commands, "up", "cuarenta.up:run", "run the platform until Ctrl-C")
    up.add_argument("--host", default="127.0.0.1", help="address to bind (default: %(default)s)")
    up.add_argument(
        "--port", type=_whole(1, 65535), default=8040, help="port to bind (default: %(default)s)"
    )
    up.add_argument(
        "--data",
        type=Path,
        metavar="DIR",
        help="where everything is kept (default: ~/.local/share/cuarenta)",
    )
    up.add_argument(
        "--cluster",
        action="store_true",
        help="run Kafka, PostgreSQL and each service as processes of their own",
    )
    up.add_argument(
        "--replicas",
        type=_whole(1, 32),
        default=1,
        metavar="N",
        help="with --cluster, N of each service; gateway n listens on --port + n",
    )

    replay = _command(commands, "replay", "cuarenta.replay:run", "tell a match from its record")
    replay.add_argument(
        "sources",
        nargs="+",
        metavar="FILE",
        help="a record, a match's URL, a file of records (JSON Lines), or - for standard input",
    )
    replay.add_argument("--json", action="store_true", help="print one report a line instead")

    arena = _command(
        commands, "arena", "cuarenta_rivals.arena.command:run", "play rivals against each other"
    )
    if words[:1] == ["arena"]:
        import_module("cuarenta_rivals.arena.command").add_arguments(arena)
    _add_operator_commands(commands)
    return parser


def _add_operator_commands(commands: Any) -> None:
    def add(name: str, handler: str, summary: str, among: Any = commands) -> ArgumentParser:
        parser = _command(among, name, f"cuarenta.operating.{handler}", summary)
        parser.add_argument(
            "--data",
            type=Path,
            metavar="DIR",
            help="the folder of a `cuarenta up` (default: the deployment that the CUARENTA_*"
            " settings describe, or else the default folder)",
        )
        return parser

    doctor = add("doctor", "doctor:run", "say what is unreachable or set wrong, and what to do")
    doctor.add_argument("--url", help="the address that players use, to check that too")
    events = add("events", "log:events", "print a match's stored events, as JSON Lines")
    events.add_argument("match", help="the match's id")
    events.add_argument("--reveal", action="store_true", help="show a live match's seed and cards")
    add("export", "log:export", "print the record of every kept match, as JSON Lines")
    add("audit", "audit:run", "check the whole log against the rules and the season's table")
    add("dead-letters", "dead_letters:run", "print the messages that were set aside as unusable")
    season = commands.add_parser("season", help="work on the season's table")
    tasks = season.add_subparsers(title="commands", metavar="COMMAND", required=True)
    add("rebuild", "rebuild:run", "make the table again from the log, while it is served", tasks)


def _command(commands: Any, name: str, handler: str, summary: str) -> ArgumentParser:
    description = f"{summary[0].upper()}{summary[1:]}."
    parser: ArgumentParser = commands.add_parser(name, help=summary, description=description)
    parser.set_defaults(handler=handler)
    return parser


def _whole(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if text.strip().isdecimal() and least <= int(text) <= most:
            return int(text)
        raise ArgumentTypeError(f"expected a whole number from {least} to {most}, not {text!r}")

    return read
