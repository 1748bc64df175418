"""One reader of one seat, who is shown every event once and in order."""

from typing import Protocol

from msgspec import Raw

from cuarenta_contracts import link
from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_contracts.views import Progress

from ..accounts.sessions import Session
from .arrivals import Arrivals
from .dispatch import error_in, read_view
from .owners import Owners, Request


def beyond_the_end() -> RefusedError:
    return RefusedError("resync", "`after` is beyond the match's end: connect from 0.")


class Audience(Protocol):
    def show(self, events: list[Raw], encoded_view: Raw, view: Progress) -> None:
        """Pass on the bytes that came from match."""

    def show_presence(self, connected: list[bool]) -> None: ...

    def warn(self, trouble: RefusedError) -> None:
        """The match is held up, and following goes on."""

    def dismiss(self, cause: RefusedError | UnavailableError) -> None: ...


class Follower:
    """`seq` is the last that its audience has seen, from which any new owner is asked to go on."""

    def __init__(
        self,
        match_id: str,
        session: Session,
        audience: Audience,
        arrivals: Arrivals,
        owners: Owners,
    ) -> None:
        self.match_id, self.session, self.audience, self.seq = match_id, session, audience, 0
        self._arrivals, self._owners = arrivals, owners
        self._request: Request | None = None
        self._table_size, self._wants_presence = 0, False
        self._connected_seat: int | None = None

    async def begin(
        self, after: int | None, is_connected: bool = False, wants_presence: bool = False
    ) -> Progress:
        """Show the view and the events since `after`, and then each update until `stop`.

        Only a socket counts as connected, and only between people is presence told.
        """
        first, view = await self._arrivals.read(self.match_id, self.session.player, after)
        if after is not None and after > view.seq:
            raise beyond_the_end()
        self.seq, self._table_size = view.seq, len(view.held)
        self.audience.show(first.events, first.view, view)
        seat = view.seat if is_connected and view.rival is None else None
        self._wants_presence = wants_presence and seat is not None
        if not view.over:
            self._follow(seat)
        return view

    def stop(self) -> None:
        if self._request:
            self._owners.close(self._request)
            self._request = None

    def _follow(self, connected_seat: int | None) -> None:
        self.stop()
        self._connected_seat = connected_seat
        self._request = Request(self.match_id, self._frame, self._hear, follows=True)
        self._owners.open(self._request)

    def _frame(self, number: int) -> link.Follow:
        player, seat = self.session.player.id, self._connected_seat
        return link.Follow(number, self.match_id, player, self.seq, seat, self._wants_presence)

    def _hear(self, answer: link.Answer) -> None:
        match answer:
            case link.Update():
                view = read_view(answer.view)
                self.seq = view.seq
                self.audience.show(answer.events, answer.view, view)
                if self._connected_seat not in (None, view.seat):  # The player has changed seat.
                    self._follow(view.seat)
            case link.Presence():
                self.audience.show_presence([n in answer.seats for n in range(self._table_size)])
            case link.RivalUnavailable():
                message = "The rival is unavailable just now. The match is safe, and will go on."
                self.audience.warn(RefusedError("unavailable", message, "ai-rivals"))
            case link.Refused() | link.Unavailable():
                self.audience.dismiss(error_in(answer))
