"""A shuffle that anyone can check once the seed is known."""

from dataclasses import dataclass
from hashlib import sha256

from .cards import DECK, Cards
from .commands import DealDeck, DrawDealer, Refusal
from .decider import decide
from .events import Event
from .state import State, fold


@dataclass(frozen=True, slots=True)
class Shuffle:
    """The first dealer and every deck of a match, from its secret `seed` and the players' `cut`."""

    seed: str
    cut: str = ""

    @property
    def commitment(self) -> str:
        return sha256(self.seed.encode()).hexdigest()

    @property
    def dealer(self) -> int:
        """The first dealer at a table of two."""
        return self.dealer_of(2)

    def dealer_of(self, seats: int) -> int:
        return sha256(f"{self.seed}:{self.cut}:dealer".encode()).digest()[0] % seats

    def deck(self, number: int) -> Cards:
        prefix = f"{self.seed}:{self.cut}:{number}:"
        return tuple(sorted(DECK, key=lambda card: sha256((prefix + card).encode()).digest()))

    def deal(self, state: State) -> tuple[Event, ...]:
        """Draw and deal until a seat is on turn or the match is over; nothing if that is so now."""
        events: tuple[Event, ...] = ()
        while state.status == "playing" and state.turn is None:
            decided = decide(
                state,
                DealDeck(self.deck(state.decks))
                if state.needs_deck
                else DrawDealer(self.dealer_of(state.seats)),
            )
            assert not isinstance(decided, Refusal)
            events += decided
            state = fold(state, decided)
        return events
