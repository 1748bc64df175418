"""`cuarenta replay`: matches from files or a server, through the rules."""

import json
import sys
from argparse import Namespace
from dataclasses import replace

from cuarenta_rules import Record, RecordError, read_record, replay

from ..console import plain, say
from .sources import Found, records_in
from .telling import position, tell


def run(args: Namespace) -> int:
    failed = False
    for source in args.sources:
        for found in records_in(source):
            try:
                _show(found, found.at if args.at is None else args.at, args.json)
            except RecordError as error:
                failed = True
                if args.json:
                    print(json.dumps(_id_of(found) | {"error": error.to_json()}))
                else:
                    say(f"{_title(found)}: {plain(error.message)}")
            sys.stdout.flush()  # The next may be long in coming, as from `feed --follow`.
    return int(failed)


def _show(found: Found, at: int | None, as_json: bool) -> None:
    if isinstance(found.content, RecordError):
        raise found.content
    record = _first_plays(read_record(found.content), at)
    played = replay(record)
    if as_json:
        more = {} if at is None else {"position": played.steps[-1].to_json()}
        print(json.dumps(_id_of(found) | played.report() | more))
    else:
        names = _names(found.content, record.seats)
        story = [*tell(record, played, names), *position(played.state, names)]
        print(f"== {_title(found)}", *story, "", sep="\n")


def _first_plays(record: Record, count: int | None) -> Record:
    if count is None or count >= len(record.plays):
        return record
    return replace(record, plays=record.plays[:count], abandoned=None)


def _id_of(found: Found) -> dict[str, str]:
    return {"id": found.id} if found.id else {}


def _title(found: Found) -> str:
    names_it = not found.id or found.id in found.place
    return plain(found.place if names_it else f"{found.place}, match {found.id}")


def _names(content: bytes, seats: int) -> list[str]:
    """A record may name its players, which the rules have no use for."""
    players = json.loads(content).get("players")
    given = dict(enumerate(players if isinstance(players, list) else []))
    names = [_name_of(given.get(seat)) or f"Seat {seat}" for seat in range(seats)]
    # One rival may hold several seats.
    return [f"{name} (seat {n})" if names.count(name) > 1 else name for n, name in enumerate(names)]


def _name_of(player: object) -> str | None:
    if not isinstance(player, dict):
        return None
    rival = player.get("rival") or (player.get("kind") == "rival" and player.get("id"))
    name = player.get("username") or rival
    if not name or not isinstance(name, str):
        return None
    if isinstance(leaver := player.get("took_over_from"), dict):
        return f"{plain(str(leaver.get('username') or 'a player'))[:32]}, then {plain(name)[:32]}"
    return plain(name)[:32]
