"""`decide`: from a state and a command to the events that follow, or a refusal."""

from typing import assert_never

from .captures import outcomes
from .cards import DECK, RANK_OF, Cards, in_rank_order
from .commands import Abandon, Command, DealDeck, DrawDealer, Play, Refusal
from .events import (
    CardPlayed,
    CardsDealt,
    DealerDrawn,
    DeckEnded,
    Event,
    MatchAbandoned,
    MatchFinished,
    MuerteSubita,
)
from .ruleset import Claim
from .scoring import judge
from .seats import SIDES, playing_order, side_of
from .state import State, count_of_rank, evolve

_RONDA, _MESA = 3, 4


def decide(state: State, command: Command) -> tuple[Event, ...] | Refusal:
    """All that `command` sets off: a play brings its awards, the next deal and the count."""
    if state.status != "playing":
        return Refusal("match_over", "The match is over.")
    match command:
        case Play():
            return _play(state, command)
        case DealDeck():
            return _deal_deck(state, command.cards)
        case DrawDealer():
            if state.dealer is not None or command.dealer not in range(state.seats):
                return Refusal("illegal_draw", "The dealer is drawn once, from the seats.")
            return (DealerDrawn(command.dealer),)
        case Abandon():
            if command.seat not in range(state.seats):
                return Refusal("no_such_seat", f"The seats are 0 to {state.seats - 1}.")
            return (MatchAbandoned(command.seat, command.reason),)
        case _:
            assert_never(command)


class _Consequences:
    """The events of one decision so far, with the state that they lead to."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.events: list[Event] = []

    def add(self, event: Event) -> None:
        self.events.append(event)
        self.state = evolve(self.state, event)

    def award(self, claim: Claim, *, can_win: bool = True) -> None:
        state = self.state
        if state.status != "playing":
            return
        side = side_of(claim.seat)
        award = judge(*claim, state.scores[side], state.muerte_subita, state.ruleset)
        self.add(award)
        if can_win and award.granted and award.score == state.ruleset.target:
            scores = self.state.scores
            self.add(MatchFinished(side, scores, scores[1 - side] < state.ruleset.zapatero_under))


def _play(state: State, play: Play) -> tuple[Event, ...] | Refusal:
    if play.seat != state.turn:
        return Refusal("not_your_turn", "It is not your turn.")
    take = _chosen_take(state, play)
    if isinstance(take, Refusal):
        return take

    rules, rank = state.ruleset, RANK_OF[play.card]
    played = CardPlayed(play.seat, play.card, take)
    is_caida = state.last in take and RANK_OF[state.last] == rank
    is_limpia = 0 < len(take) == len(state.table)
    if not is_caida and not is_limpia and state.hands[state.seat_after(play.seat)]:
        return (played,)  # As most do, it scores nothing and the deal goes on.

    then = _Consequences(state)
    then.add(played)
    if is_caida:
        with_own_ronda = count_of_rank(state.dealt[play.seat], rank) == _RONDA
        then.award(rules.caida_claim(play.seat, with_own_ronda=with_own_ronda))
    elif is_limpia:
        then.award(Claim(play.seat, "limpia", rules.limpia))

    if then.state.status == "playing" and then.state.turn is None:
        dealer = play.seat  # The dealer plays a deal's last card.
        if state.stock:
            _deal(then, dealer, state.decks - 1, state.deals, state.stock)
        else:
            _count(then, dealer)
    return tuple(then.events)


def _chosen_take(state: State, play: Play) -> Cards | Refusal:
    if play.card not in state.hands[play.seat]:
        return Refusal("illegal_play", f"{play.card} is not in the hand.")
    possible = outcomes((play.card,), state.table, state.ruleset)
    for _, take in possible:
        if len(possible) == 1 if play.take is None else sorted(play.take) == sorted(take):
            return tuple(take)
    choices = " or ".join(" + ".join(take) or "nothing" for _, take in possible)
    if play.take is None:
        return Refusal("illegal_play", f"{play.card} can take {choices}: say which.")
    return Refusal("illegal_play", f"{play.card} must take {choices}.")


def _deal_deck(state: State, cards: Cards) -> tuple[Event, ...] | Refusal:
    if state.dealer is None or not state.needs_deck:
        return Refusal("illegal_deal", "No deck is needed now.")
    if not set(cards) <= set(DECK) or in_rank_order(cards) != DECK:
        return Refusal("illegal_deal", "A deck is each of the 40 cards, once.")
    then = _Consequences(state)
    dealer = state.seat_after(state.dealer) if state.decks else state.dealer
    _deal(then, dealer, state.decks, 0, tuple(cards))
    return tuple(then.events)


def _deal(then: _Consequences, dealer: int, deck: int, deal: int, cards: Cards) -> None:
    rules, seats = then.state.ruleset, then.state.seats
    size, order = rules.hand_size, playing_order(dealer, seats)
    given = {seat: cards[place * size : (place + 1) * size] for place, seat in enumerate(order)}
    hands = tuple(given[seat] for seat in range(seats))
    then.add(CardsDealt(dealer, deck, deal, hands, cards[seats * size :]))

    most = [_most_of_a_rank(hand) for hand in hands]
    mesas: dict[int, int] = {}  # A side has one mesa at most: that of its first seat with one.
    for seat in order:
        if most[seat] == _MESA:
            mesas.setdefault(side_of(seat), seat)
    for seat in mesas.values():
        then.award(Claim(seat, "mesa", rules.target), can_win=len(mesas) == 1)
    if len(mesas) > 1:
        then.add(MuerteSubita())
    elif not mesas:
        for seat in order:
            if most[seat] == _RONDA:
                then.award(Claim(seat, "ronda", rules.ronda))


def _most_of_a_rank(hand: Cards) -> int:
    ranks = [RANK_OF[card] for card in hand]
    return max(map(ranks.count, ranks))


def _count(then: _Consequences, dealer: int) -> None:
    state = then.state
    piles = tuple(len(pile) for pile in state.piles)
    then.add(DeckEnded(state.table, piles))
    first_seats = playing_order(dealer, state.seats)[:SIDES]
    for claim in state.ruleset.count_claims({seat: piles[side_of(seat)] for seat in first_seats}):
        then.award(claim)
