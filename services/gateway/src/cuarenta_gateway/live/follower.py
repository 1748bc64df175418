"""One reader of one seat, who is shown every event once and in order."""

from typing import Final, Protocol

from msgspec import Raw

from cuarenta_contracts import link
from cuarenta_contracts.base import RefusedError, UnavailableError
from cuarenta_contracts.views import Progress
from cuarenta_contracts.wire import decoder_of

from ..accounts.sessions import Session
from .dispatch import Dispatcher, error_in
from .owners import Owners, Request

read_view: Final = decoder_of(Progress)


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
        dispatcher: Dispatcher,
        owners: Owners,
    ) -> None:
        self.match_id, self.session, self.audience, self.seq = match_id, session, audience, 0
        self._dispatcher, self._owners = dispatcher, owners
        self._request: Request | None = None
        self._table_size = 0

    async def begin(
        self, after: int | None, is_connected: bool = False, wants_presence: bool = False
    ) -> Progress:
        """Show the view and the events since `after`, and then each update until `stop`.

        Only a socket counts as connected, and only between people is presence told.
        """
        match_id, player = self.match_id, self.session.player.id
        first = await self._dispatcher.read(match_id, player, after)
        view = read_view(first.view)
        if after is not None and after > view.seq:
            raise beyond_the_end()
        self.seq, self._table_size = view.seq, len(view.held)
        self.audience.show(first.events, first.view, view)
        seat = view.seat if is_connected and view.rival is None else None
        wants_presence = wants_presence and seat is not None

        def follow(number: int) -> link.Follow:
            return link.Follow(number, match_id, player, self.seq, seat, wants_presence)

        if not view.over:
            self._request = Request(match_id, follow, self._hear, follows=True)
            self._owners.open(self._request)
        return view

    def stop(self) -> None:
        if self._request:
            self._owners.close(self._request)
            self._request = None

    def _hear(self, answer: link.Answer) -> None:
        match answer:
            case link.Update():
                view = read_view(answer.view)
                self.seq = view.seq
                self.audience.show(answer.events, answer.view, view)
            case link.Presence():
                self.audience.show_presence([n in answer.seats for n in range(self._table_size)])
            case link.RivalUnavailable():
                message = "The rival is unavailable just now. The match is safe, and will go on."
                self.audience.warn(RefusedError("unavailable", message))
            case link.Refused() | link.Unavailable():
                self.audience.dismiss(error_in(answer))
