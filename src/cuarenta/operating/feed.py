"""`cuarenta feed`: the public events of every match and tournament, in the log's order."""

import asyncio
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import nullcontext

from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.queries import FeedPage
from cuarenta_eventsourcing.feed.cursor import Cursor
from cuarenta_match.feed.history import History
from cuarenta_runtime.settings import Settings, load_settings
from cuarenta_runtime.tokens import tokens_for

from ..console import say
from ..progress import feed_progress
from .target import Target, operate

_FOLLOW_SECONDS = 0.25


def run(args: Namespace) -> int:
    if args.token:
        return operate(_print_token, args)
    # A bar would be drawn among events that go to the same terminal, and a follower has no end.
    has_bar = sys.stderr.isatty() and not sys.stdout.isatty() and not args.follow
    with feed_progress("Reading") if has_bar else nullcontext(lambda *_: None) as show:
        return operate(lambda target: _print_feed(target, args.after, args.follow, show), args)


async def _print_token(target: Target) -> int:
    target.use_secret()
    print(tokens_for("feed", load_settings(Settings))[0])
    return 0


async def _print_feed(
    target: Target, after: str, follow: bool, show: Callable[[Cursor, Cursor], None]
) -> int:
    unreadable: set[str] = set()
    async with target.database("match") as database:
        history = History(database)
        page = await history.page_after(after)
        while True:
            # As bytes, so that JSON stays UTF-8 whatever the terminal's encoding is.
            sys.stdout.buffer.write(b"\n".join([*page.events, b""]))
            sys.stdout.flush()
            for match_id in sorted(set(page.unreadable) - unreadable):
                say(f"Events of {match_id} are left out: its log is damaged.")
            unreadable.update(page.unreadable)
            show(Cursor.parse(page.next), Cursor.parse(page.head))
            if page.next == page.head:
                if not follow:
                    return int(bool(unreadable))
                await asyncio.sleep(_FOLLOW_SECONDS)
            page = await _page_after(history, page.next, patient=follow)


async def _page_after(history: History, cursor: str, patient: bool) -> FeedPage:
    has_said = False
    while True:
        try:
            return await history.page_after(cursor)
        except UnavailableError as error:
            if not patient:
                raise
            if not has_said:
                say(f"Waiting for {error}")
            has_said = True
        await asyncio.sleep(1)
