"""One reader of one seat: from updates that may repeat or go missing, a run that does neither."""

import asyncio
from typing import Final, Protocol

from msgspec import Raw

from cuarenta_contracts.announcements import SeatUpdate
from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_contracts.queries import SEAT, SeatQuestion
from cuarenta_contracts.views import Progress
from cuarenta_contracts.wire import decoder_of
from cuarenta_runtime.queries import Peers

from ..accounts.sessions import Session

read_view: Final = decoder_of(Progress)


def beyond_the_end() -> RefusedError:
    return RefusedError("resync", "`after` is beyond the match's end: connect from 0.")


class Audience(Protocol):
    def show(self, events: list[Raw], encoded_view: Raw, view: Progress) -> None:
        """Pass on the bytes that came, which hold any field that a newer match has added."""

    def dismiss(self, cause: RefusedError | UnavailableError) -> None: ...


class Follower:
    """It holds no queue. Whatever doesn't follow on from `seq` is fetched from the log instead."""

    def __init__(self, match_id: str, session: Session, audience: Audience, peers: Peers) -> None:
        self.match_id, self.session, self.audience = match_id, session, audience
        self.seq: int | None = None
        self.seq_when_checked: int | None = None
        self._peers = peers
        self._heard = 0
        self._fetching: asyncio.Task[None] | None = None

    async def begin(self, after: int | None) -> Progress:
        """Show the view and the events since `after`. Call it once updates are being offered."""
        update = await self._fetch(after)
        view = read_view(update.view)
        if after is not None and after > view.seq:
            raise beyond_the_end()
        self.seq = view.seq
        self.audience.show(update.events, update.view, view)
        self.learn_head(self._heard)
        return view

    def offer(self, update: SeatUpdate) -> None:
        view, events = read_view(update.view), update.events
        head = view.seq
        if self.seq is not None and head - len(events) <= self.seq < head:
            events, self.seq = events[self.seq - head :], head
            self.audience.show(events, update.view, view)
        else:
            self.learn_head(head)

    def learn_head(self, head: int) -> None:
        self._heard = max(self._heard, head)
        if self.seq is not None and self._heard > self.seq:
            self.look_again()

    def look_again(self) -> None:
        if self._fetching is None or self._fetching.done():
            self._fetching = asyncio.create_task(self._catch_up())

    def stop(self) -> None:
        if self._fetching:
            self._fetching.cancel()

    async def _catch_up(self) -> None:
        try:
            while True:
                self._heard = 0  # The fetch covers all that was announced before it.
                self.offer(await self._fetch(self.seq))
                if self._heard <= (self.seq or 0):
                    return
        except RefusedError as refusal:
            self.audience.dismiss(refusal)
        except UnavailableError:
            pass  # The next recheck finds it still behind.

    async def _fetch(self, after: int | None) -> SeatUpdate:
        player = self.session.player.id
        question = SeatQuestion(match_id=self.match_id, player=player, after=after)
        return await self._peers.ask(SEAT, question)
