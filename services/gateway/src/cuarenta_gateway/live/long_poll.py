"""`?wait=turn`: a follower for one request."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Final

from msgspec import Raw

from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_contracts.views import Progress

from ..accounts.sessions import Session
from .followers import Followers

WAIT_SECONDS: Final = 24.5


async def wait_for_turn(
    followers: Followers,
    match_id: str,
    session: Session,
    hold: Callable[[Progress], Awaitable[float]],
) -> Raw:
    """The view once the player must act or the match is over, or else as it then stands.

    `hold` is called once there is a view to give, and tells when the request arrived.
    """
    waiter = _Waiter()
    with followers.following(match_id, session, waiter) as follower:
        arrived_at = await hold(await follower.begin(None))
        with suppress(TimeoutError):
            async with asyncio.timeout_at(arrived_at + WAIT_SECONDS):
                await waiter.done.wait()
    if waiter.refusal:
        # A new error, since the waiter's own would form a reference cycle through its traceback.
        raise RefusedError(waiter.refusal.code, waiter.refusal.message, waiter.refusal.cause)
    return waiter.view


class _Waiter:
    def __init__(self) -> None:
        self.view = Raw()
        self.refusal: RefusedError | None = None
        self.done = asyncio.Event()

    def show(self, events: list[Raw], encoded_view: Raw, view: Progress) -> None:
        self.view = encoded_view
        if view.over or view.must_act:
            self.done.set()

    def show_presence(self, connected: list[bool]) -> None:
        pass

    def warn(self, trouble: RefusedError) -> None:
        self.dismiss(trouble)

    def dismiss(self, cause: RefusedError | UnavailableError) -> None:
        if isinstance(cause, RefusedError) and not self.done.is_set():
            self.refusal = cause
        self.done.set()
