"""`cuarenta matches`."""

import json
from argparse import Namespace

from ..console import plain
from .operations.matches import live_matches, void_match
from .target import perform


def live(args: Namespace) -> int:
    for match in perform(lambda target: live_matches(target, args.player), args):
        print(json.dumps(match, ensure_ascii=False))
    return 0


def void(args: Namespace) -> int:
    id = plain(args.id.strip().rstrip("/").rpartition("/")[2].lower())
    perform(lambda target: void_match(target, id), args)
    return 0
