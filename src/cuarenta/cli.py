"""The `cuarenta` command. A subcommand's module is imported only when it runs."""

import atexit
import gc
import io
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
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


def _load(handler: str) -> Callable[[Namespace], int]:
    """Imports make many objects and no garbage, and scanning them took a third of a command."""
    module, name = handler.split(":")
    gc.disable()
    function: Callable[[Namespace], int] = getattr(import_module(module), name)
    gc.freeze()
    gc.set_threshold(50_000)  # A page of the log is thousands of objects, and has no cycles.
    gc.enable()
    atexit.register(gc.freeze)  # Python scans once more as it exits.
    return function


def _run(args: Namespace) -> int:
    try:
        status = _load(args.handler)(args)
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
    up.add_argument(
        "--restore", type=Path, metavar="FILE", help="first fill the empty folder from a backup"
    )
    _add_resume_matches(up)

    replay = _command(commands, "replay", "cuarenta.replay:run", "tell a match, play by play")
    replay.add_argument(
        "sources",
        nargs="+",
        metavar="FILE",
        help="a record, a match's URL, what `export`, `events` or `feed` printed, or - for"
        " standard input",
    )
    replay.add_argument("--at", type=_whole(0, 10**6), metavar="N", help="stop after N plays")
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
        parser.add_argument(
            "--mode",
            choices=("embedded", "cluster"),
            help="which mode's data in that folder (default: the mode that ran last)",
        )
        return parser

    doctor = add("doctor", "doctor:run", "say what is unreachable or set wrong, and what to do")
    doctor.add_argument("--url", help="the address that players use, to check that too")
    summary = "serve the operator's pages on loopback, and print their link"
    add("console", "web_console:run", summary).add_argument(
        "--port", type=_whole(1, 65535), default=8140, help="port to bind (default: %(default)s)"
    )
    events = add("events", "log:events", "print a match's stored events, as JSON Lines")
    events.add_argument("match", help="the match's id")
    events.add_argument("--reveal", action="store_true", help="show a live match's seed and cards")
    feed = add("feed", "feed:run", "print every match's public events in order, as JSON Lines")
    feed.add_argument("--after", default="", metavar="CURSOR", help="go on from that event")
    feed.add_argument("--follow", action="store_true", help="keep printing new events")
    feed.add_argument("--token", action="store_true", help="print the token for /feed instead")
    export = add("export", "log:export", "print the record of every kept match, as JSON Lines")
    export.add_argument(
        "--since",
        type=_instant,
        default=0,
        metavar="WHEN",
        help="only those that ended then or later: a date or time as 2026-12-06T21:04, in UTC"
        " unless it says otherwise, or seconds since 1970",
    )
    add("audit", "audit:run", "check the whole log against the rules and the season's table")
    add("dead-letters", "dead_letters:run", "print the messages that were set aside as unusable")
    backup = add("backup", "backup:run", "write all stored data to one file, even during play")
    backup.add_argument("file", type=Path, metavar="FILE", help="or - for standard output")
    restore = add("restore", "restore:run", "fill an empty deployment from a backup")
    restore.add_argument("file", type=Path, metavar="FILE", help="or - for standard input")
    _add_resume_matches(restore)
    add("migrate", "migrate:run", "bring all three databases and the topics to this release")
    add("accept-loss", "loss:run", "go on without what a damaged database lost, and keep the rest")

    def group(name: str, summary: str) -> Any:
        parser = commands.add_parser(name, help=summary)
        return parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    season = group("season", "work on the season's table and the other projections")
    summary = "make the projections again from the log, while they are served"
    rebuild = add("rebuild", "rebuild:season", summary, season)
    rebuild.add_argument("names", nargs="*", metavar="PROJECTION", help="default: all")
    rebuild.add_argument(
        "--skip-unreadable", action="store_true", help="go on without matches whose log is damaged"
    )
    rebuild.add_argument(
        "--erase-unbacked",
        action="store_true",
        help="go on even if that erases results whose match or account is lost",
    )
    match = group("match", "work on the match service's own tables")
    add(
        "rebuild", "rebuild:match", "make the directory, seats and timers again from the log", match
    )
    summary = "end every live match for nobody, as after PostgreSQL's own restore"
    add("void-live", "restore:void", summary, match)
    matches = group("matches", "see the live matches, or end one")
    live = add("list", "matches:live", "print the live matches, as JSON Lines", matches)
    live.add_argument("--player", metavar="NAME", help="only this account's")
    void = add("void", "matches:void", "end a live match, for nobody", matches)
    void.add_argument("id", metavar="ID", help="its id, or its link")
    notice = add("notice", "notice:run", "show a notice on every page, or print the one that is up")
    either = notice.add_mutually_exclusive_group()
    either.add_argument("text", nargs="?", metavar="TEXT", help="500 characters at most")
    either.add_argument("--clear", action="store_true", help="take it down, and allow new matches")
    notice.add_argument(
        "--no-new-matches", action="store_true", help="let no match begin, while live ones finish"
    )
    accounts = group("accounts", "work on the accounts")
    name = add("name", "accounts:name", "print the username behind each opaque id", accounts)
    name.add_argument("ids", nargs="+", metavar="ID", help="as in `feed` and `export`")
    add("list", "accounts:everybody", "print every account, as JSON Lines", accounts)
    for verb, summary in {
        "reset": "print a new recovery code for an account, in place of its old one",
        "rename": "give an account another username",
        "ban": "keep an account from signing in, and out of every table",
        "unban": "lift a ban, and give the account its rows back",
        "export": "print all that is kept about an account, as one JSON document",
        "delete": "delete an account for good, even a banned one",
    }.items():
        change = add(verb, f"accounts:{verb}", summary, accounts)
        change.add_argument("name", metavar="NAME", help="after --, if it begins with a dash")
        if verb == "rename":
            change.add_argument("new", metavar="NEW")
        elif verb == "ban":
            change.add_argument("--reason", metavar="TEXT", help="shown to its owner on signing in")
        elif verb == "delete":
            change.add_argument("--yes", action="store_true", help="don't ask first")
    tournaments = group("tournaments", "work on the tournaments")
    add("list", "tournaments:everything", "print every tournament, as JSON Lines", tournaments)
    for verb, summary in {
        "remove-name": "erase a tournament's name; the tournament goes on",
        "cancel": "cancel a tournament, as its organiser could",
    }.items():
        change = add(verb, f"tournaments:{verb.replace('-', '_')}", summary, tournaments)
        change.add_argument("id", metavar="ID", help="its id, or its link")


def _add_resume_matches(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--resume-matches",
        action="store_true",
        help="let the backup's live matches go on, as when a stopped platform is moved"
        " (default: void them, since their cards may have been shown since)",
    )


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


def _instant(text: str) -> float:
    with suppress(ValueError):
        when = datetime.fromisoformat(text.strip().upper())
        return when.replace(tzinfo=when.tzinfo or UTC).timestamp()
    with suppress(ValueError):
        if 0 <= (seconds := float(text)) < 1e11:
            return seconds
    raise ArgumentTypeError(
        f"expected a date or time such as 2026-12-06T21:04, or seconds since 1970, not {text!r}"
    )
