"""A match in memory, for scripts and experiments."""

from collections.abc import Iterable
from typing import Any

from .cards import Card
from .commands import Play, Refusal
from .decider import decide
from .events import Event
from .record import Record
from .ruleset import TEMPORADA, Ruleset
from .shuffle import Shuffle
from .state import State, fold
from .views import LegalPlay, View, legal_plays, view
from .visibility import event_for


class IllegalPlayError(ValueError):
    """A play that the rules refuse."""


class Game:
    """Keeps the events and their state, and deals each deck when it is due."""

    def __init__(
        self, seed: str, cut: str = "", ruleset: Ruleset = TEMPORADA, seats: int = 2
    ) -> None:
        self.shuffle = Shuffle(seed, cut)
        self.state = State.new(ruleset, seats)
        self.events: list[Event] = []
        self._append(self.shuffle.deal(self.state))

    @property
    def legal(self) -> list[LegalPlay]:
        """The plays open to the seat on turn; none once the match is over."""
        return legal_plays(self.state)

    def play(self, card: Card, take: Iterable[Card] | None = None) -> list[Event]:
        """Play for the seat on turn, and return what happened."""
        before = len(self.events)
        chosen = None if take is None else tuple(take)
        decided = decide(self.state, Play(self.state.turn or 0, card, chosen))
        if isinstance(decided, Refusal):
            raise IllegalPlayError(decided.message)
        self._append(decided)
        self._append(self.shuffle.deal(self.state))
        return self.events[before:]

    def view(self, seat: int) -> View:
        return view(self.state, seat)

    def history(self, seat: int) -> list[dict[str, Any]]:
        """All events so far, as `seat` saw them."""
        return [event_for(event, seat) for event in self.events]

    def record(self) -> Record:
        return Record.of(self.events, self.shuffle, self.state.ruleset, self.state.seats)

    def _append(self, events: tuple[Event, ...]) -> None:
        self.events += events
        self.state = fold(self.state, events)
