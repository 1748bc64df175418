"""`cuarenta accounts`."""

import json
import sys
from argparse import Namespace

from cuarenta_gateway.accounts.names import Names

from ..console import CommandError, plain, say
from .operations import accounts as operations
from .target import Target, operate, perform


def name(args: Namespace) -> int:
    return operate(lambda target: _name(target, [id.strip().lower() for id in args.ids]), args)


async def _name(target: Target, ids: list[str]) -> int:
    async with target.database("gateway") as database:
        names = await Names(database).of(map(plain, ids), banned_too=True)
    for id in ids:
        print(
            names.get(id, "")
        )  # A line for each id, so that the two lists can be pasted together.
        if id not in names:
            say(f"{plain(id)} is no account's id: it may be a guest, a rival or a deleted account.")
    return int(any(id not in names for id in ids))


def everybody(args: Namespace) -> int:
    async def work(target: Target) -> int:
        async for account in operations.every_account(target):
            print(json.dumps(account._asdict(), ensure_ascii=False))
        return 0

    return operate(work, args)


def reset(args: Namespace) -> int:
    print(perform(lambda target: operations.reset_recovery_code(target, args.name), args))
    return 0


def rename(args: Namespace) -> int:
    perform(lambda target: operations.rename_account(target, args.name, args.new), args)
    return 0


def ban(args: Namespace) -> int:
    perform(lambda target: operations.ban_account(target, args.name, args.reason), args)
    return 0


def unban(args: Namespace) -> int:
    perform(lambda target: operations.unban_account(target, args.name), args)
    return 0


def export(args: Namespace) -> int:
    document = perform(lambda target: operations.export_account(target, args.name), args)
    print(json.dumps(document, ensure_ascii=False))
    return 0


def delete(args: Namespace) -> int:
    if not args.yes:
        _confirm(perform(lambda target: operations.find_account(target, args.name), args).username)
    perform(lambda target: operations.delete_account(target, args.name), args)
    return 0


def _confirm(username: str) -> None:
    if not sys.stdin.isatty():
        raise CommandError("a deletion can't be undone. Add --yes to go on without being asked.")
    say(f"Delete the account {username} for good? [y/N]")
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise CommandError("nothing was deleted.")
