"""A game's state, and how each event changes it."""

from collections.abc import Iterable
from functools import reduce
from typing import Literal, NamedTuple, TypeAlias, TypeVar, assert_never

from .cards import RANK_OF, Card, Cards, in_rank_order
from .events import (
    Award,
    CardPlayed,
    CardsDealt,
    DealerDrawn,
    DeckEnded,
    Event,
    MatchAbandoned,
    MatchFinished,
    MuerteSubita,
)
from .ruleset import TEMPORADA, Ruleset
from .seats import side_of

Status: TypeAlias = Literal["playing", "finished", "abandoned"]
T = TypeVar("T")


class State(NamedTuple):
    """Everything about a game, hidden cards included. `State.new` is one not yet begun.

    `scores`, `piles` and `winner` go by side, and the rest by seat. `aside` holds the cards that
    went to nobody, `last` the card open to a caida, and `dealt` the hands as this deal gave them.
    """

    ruleset: Ruleset = TEMPORADA
    scores: tuple[int, ...] = (0, 0)
    status: Status = "playing"
    dealer: int | None = None
    decks: int = 0
    deals: int = 0
    stock: Cards = ()
    dealt: tuple[Cards, ...] = ((), ())
    aside: Cards = ()
    muerte_subita: bool = False
    winner: int | None = None
    zapatero: bool = False
    abandoned: int | None = None
    turn: int | None = None
    hands: tuple[Cards, ...] = ((), ())
    piles: tuple[Cards, ...] = ((), ())
    table: Cards = ()
    last: Card | None = None

    @classmethod
    def new(
        cls, ruleset: Ruleset = TEMPORADA, seats: int = 2, scores: tuple[int, ...] = (0, 0)
    ) -> "State":
        """An empty table. Raises `ValueError` if the ruleset has none of that size."""
        ruleset.check_seats(seats)
        return cls(ruleset, scores, dealt=((),) * seats, hands=((),) * seats)

    @property
    def seats(self) -> int:
        return len(self.hands)

    def seat_after(self, seat: int) -> int:
        return (seat + 1) % len(self.hands)

    @property
    def needs_deck(self) -> bool:
        return self.status == "playing" and self.dealer is not None and self.turn is None


# Where `_after_play` finds the fields that it changes.
_TURN, _HANDS, _PILES, _TABLE, _LAST = map(
    State._fields.index, ("turn", "hands", "piles", "table", "last")
)


def evolve(state: State, event: Event) -> State:
    """The state after `event`. It judges nothing: an event has already happened."""
    match event:
        case CardPlayed():
            return _after_play(state, event)
        case Award():
            return state._replace(scores=_with(state.scores, side_of(event.seat), event.score))
        case CardsDealt():
            if event.deal == 0:
                state = state._replace(piles=((), ()), aside=())
            return state._replace(
                dealer=event.dealer,
                turn=(event.dealer + 1) % len(event.hands),
                decks=event.deck + 1,
                deals=event.deal + 1,
                stock=event.stock,
                dealt=event.hands,
                hands=event.hands,
                last=None,
            )
        case DeckEnded():
            return state._replace(table=(), aside=event.cleared, last=None)
        case MuerteSubita():
            gathered = sum((*state.hands, *state.piles), state.table + state.stock)
            return state._replace(
                muerte_subita=True,
                turn=None,
                stock=(),
                hands=((),) * state.seats,
                piles=((), ()),
                table=(),
                aside=gathered,
            )
        case DealerDrawn():
            return state._replace(dealer=event.dealer)
        case MatchFinished():
            return state._replace(
                status="finished",
                turn=None,
                last=None,
                winner=event.winner,
                zapatero=event.zapatero,
            )
        case MatchAbandoned():
            return state._replace(status="abandoned", turn=None, last=None, abandoned=event.seat)
        case _:
            assert_never(event)


def fold(state: State, events: Iterable[Event]) -> State:
    """The state after all of `events`, in order."""
    return reduce(evolve, events, state)


def count_of_rank(cards: Cards, rank: int) -> int:
    return [RANK_OF[card] for card in cards].count(rank)


def _after_play(state: State, play: CardPlayed) -> State:
    """Most events are plays, and changing a list takes a third of the time of `_replace`."""
    seat, card, take = play.seat, play.card, play.take
    after: list[object] = [*state]
    hand, following = state.hands[seat], state.seat_after(seat)
    after[_HANDS] = _with(state.hands, seat, tuple([held for held in hand if held != card]))
    after[_TURN] = following if state.hands[following] else None
    if take:
        side = side_of(seat)
        after[_PILES] = _with(state.piles, side, (*state.piles[side], card, *take))
        after[_TABLE] = tuple([lying for lying in state.table if lying not in take])
        after[_LAST] = None
    else:
        after[_TABLE], after[_LAST] = in_rank_order((*state.table, card)), card
    return State._make(after)


def _with(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    changed = [*values]
    changed[index] = value
    return tuple(changed)
