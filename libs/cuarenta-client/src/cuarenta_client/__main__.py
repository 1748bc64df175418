"""The `cuarenta-client` command: an arena bot on a server."""

import asyncio
import os
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from getpass import getpass
from typing import Final

from .bots import Bot, BotError, load_bot
from .client import Client
from .errors import ApiError, UnreachableError
from .invites import read_invite
from .runner import play_match
from .types import Rival, View

_LOCAL: Final = "http://127.0.0.1:8040"
_PASSWORD: Final = "BOT_PASSWORD"
_LEAVING_SECONDS: Final = 5


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="cuarenta-client",
        description="Run a bot on a Cuarenta server: against each rival in turn, or at an invite.",
    )
    parser.add_argument("bot", help="module:function or file.py:function, as for `cuarenta arena`")
    parser.add_argument("--url", help=f"the server (default: the invite's, or else {_LOCAL})")
    against = parser.add_mutually_exclusive_group()
    against.add_argument("--rival", help="play this one alone: a level or an id")
    against.add_argument("--invite", metavar="LINK", help="take a seat at this link or code")
    parser.add_argument(
        "--ruleset", default="temporada", help="temporada (the default) or quito; an invite's too"
    )
    parser.add_argument(
        "--partner",
        metavar="RIVAL",
        help="in quito, play in pairs with this rival: a level or an id",
    )
    parser.add_argument(
        "--account",
        metavar="NAME",
        help=f"sign in, or sign up if the name is free; the password is ${_PASSWORD}, or is asked",
    )
    parser.add_argument(
        "--declare-bot", action="store_true", help="mark that account as a bot's, for good"
    )
    return parser


def main() -> None:
    parser = _parser()
    args = parser.parse_args()
    if args.declare_bot and not args.account:
        parser.error("--declare-bot needs --account")
    if args.partner and args.invite:
        parser.error("--partner doesn't go with --invite: the host decides who sits where")
    url = args.url or (args.invite and read_invite(args.invite).site) or _LOCAL
    try:
        client = Client(url, on_retry=_Retrying(url))
    except ValueError as error:
        parser.error(f"--url {error}")
    try:
        bot = load_bot(args.bot)
        password = args.account and (os.environ.get(_PASSWORD) or getpass())
        asyncio.run(_run(client, bot, args, password))
    except (ApiError, BotError, UnreachableError) as error:
        sys.exit(f"cuarenta-client: {error}")
    except EOFError:
        sys.exit(f"cuarenta-client: --account needs a password: set {_PASSWORD}.")
    except KeyboardInterrupt:
        sys.exit(130)


async def _run(client: Client, bot: Bot, args: Namespace, password: str) -> None:
    async with client:
        roster = [] if args.invite else await client.rivals()
        rivals = _chosen(roster, args.rival)
        partner = args.partner and _chosen(roster, args.partner)[0]["id"]
        if args.account:
            await _enter(client, args.account, password, args.declare_bot)
        else:
            await client.guest()
        if args.invite:
            print(await _play(client, await client.join(args.invite, ruleset=args.ruleset), bot))
        for rival in rivals:
            if partner:
                view = await client.start_with(
                    [rival["id"], partner, rival["id"]], ruleset=args.ruleset
                )
            else:
                view = await client.start(rival["id"], ruleset=args.ruleset)
            outcome = await _play(client, view, bot)
            print(f"{rival['level']:2} {rival['name']}: {outcome}", flush=True)


def _chosen(rivals: list[Rival], wanted: str | None) -> list[Rival]:
    if wanted is None:
        return rivals
    name = wanted.strip().lower()
    if found := [each for each in rivals if name in (each["id"], str(each["level"]))]:
        return found
    ids = ", ".join(each["id"] for each in rivals)
    raise BotError(f"there is no rival {wanted!r}. Give 1 to {len(rivals)}, or one of {ids}.")


async def _enter(client: Client, name: str, password: str, declare: bool) -> None:
    try:
        await client.sign_in(name, password)
    except ApiError as refusal:
        if refusal.code != "unauthorized":
            raise
        try:
            await client.sign_up(name, password)
        except ApiError as taken:
            raise (refusal if taken.code == "username_taken" else taken) from None
        _say(f"Signed up as {name}.")
    if declare:
        await client.declare_bot(password)
    elif not (await client.request("GET", "/v1/me")).get("bot"):
        _say("The table shows this account as a person's. --declare-bot marks it, for good.")


async def _play(client: Client, view: View, bot: Bot) -> str:
    try:
        view = await play_match(client, view, bot)
    except (BotError, asyncio.CancelledError):
        # Nobody should be left waiting for a bot that has stopped.
        with suppress(ApiError, UnreachableError, TimeoutError):
            await asyncio.wait_for(client.abandon(view["id"]), _LEAVING_SECONDS)
        raise
    seat, scores = view["seat"], view["scores"]
    side = seat % 2
    if view["status"] == "abandoned" and view["abandoned"] is None and (ended := view["outcome"]):
        result = "no result" if ended["result"] == "none" else ended["result"]
        outcome = f"stopped ({ended['cause']}, {result}) at"
    elif view["status"] == "abandoned":
        outcome = "forfeited at" if view["abandoned"] == seat else "the other seat left at"
    else:
        outcome = "won" if view["winner"] == side else "lost"
    return f"{outcome} {scores[side]} to {scores[1 - side]}"


class _Retrying:
    """Says why, but not the same thing twice running."""

    def __init__(self, url: str) -> None:
        self._url, self._last = url, ""

    def __call__(self, cause: str) -> None:
        if cause != self._last:
            _say(f"Trying {self._url} again: {cause}")
        self._last = cause


def _say(text: str) -> None:
    print(text, file=sys.stderr)


if __name__ == "__main__":
    main()
