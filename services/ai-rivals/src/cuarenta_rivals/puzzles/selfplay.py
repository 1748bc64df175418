"""A last deal from seeded self-play. All chance comes from SHA-256, so it is the same anywhere."""

from typing import Final

from cuarenta_rules import TEMPORADA, Award, Game, Play, Shuffle, State, outcomes

from ..last_deal import step_after
from .solver import cards_left

_ONE_DEAL: Final = 2 * TEMPORADA.hand_size


def before_last_deal(seed: str) -> State | None:
    """A deck, played up to the card that brings its last deal. None if somebody won sooner."""
    state = Game(seed).state
    while state.turn is not None and len(state.stock) + cards_left(state) > _ONE_DEAL + 1:
        state = step_after(state, _plain_play(state)).state
    return None if state.turn is None else state


def last_deal(before: State, seed: str, order: int, cards: int) -> State | None:
    """The last deal, played until so many `cards` are left in the two hands.

    Nobody has seen the stock, so each `order` of it is another deck with the same beginning.
    None if a ronda is dealt: it changes what a caida is worth, and a view doesn't tell of it.
    """
    stock = tuple(card for card in Shuffle(seed, "stock").deck(order) if card in before.stock)
    dealt = step_after(before._replace(stock=stock), _plain_play(before))
    if any(isinstance(event, Award) and event.kind == "ronda" for event in dealt.events):
        return None
    state = dealt.state
    while state.turn is not None and cards_left(state) > cards:
        state = step_after(state, _plain_play(state)).state
    return None if state.turn is None else state


def with_scores(state: State, movers: int, others: int) -> State:
    """The same deck late in a match. The players never look at the score, so they play it alike."""
    return state._replace(scores=(movers, others) if state.turn == 0 else (others, movers))


def _plain_play(state: State) -> Play:
    """The first card of the hand, with its largest capture.

    Cleverer players would keep the table nearly bare, and leave little to choose from.
    """
    assert state.turn is not None
    found = outcomes(state.hands[state.turn][:1], state.table, state.ruleset)
    card, take = max(found, key=lambda play: len(play[1]))
    return Play(state.turn, card, tuple(take))
