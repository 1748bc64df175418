"""What holds in every position of seeded random matches."""

import random
from itertools import combinations

import pytest

from cuarenta_rules import (
    DECK,
    QUITO,
    RANK_OF,
    TEMPORADA,
    CardsDealt,
    DealDeck,
    DrawDealer,
    Game,
    Play,
    Refusal,
    State,
    decide,
    event_for,
    fold,
    in_rank_order,
    legal_plays,
    parse_record,
    replay,
    view,
)

TABLES = {"temporada": (TEMPORADA, 2), "quito": (QUITO, 2), "quito in pairs": (QUITO, 4)}
pytestmark = [
    pytest.mark.parametrize("seed", range(12)),
    pytest.mark.parametrize("table_of", TABLES.values(), ids=TABLES),
]


def positions(seed, table_of):
    dice, game = random.Random(seed), Game(str(seed), "", *table_of)
    yield game
    while game.legal:
        game.play(**dice.choice(game.legal))
        yield game


def takes_by_the_book(card, table):
    """The rules' wording again, on cards and without the library's tables."""
    rank = RANK_OF[card]
    subsets = [set(part) for n in range(1, len(table) + 1) for part in combinations(table, n)]
    bases = [
        part
        for part in subsets
        if (len(part) == 1 and {RANK_OF[each] for each in part} == {rank})
        or (len(part) > 1 and rank < 7 and sum(RANK_OF[each] + 1 for each in part) == rank + 1)
    ]
    run = set()
    while above := [each for each in table if RANK_OF[each] == rank + 1 + len(run)]:
        run.update(above)
    return {frozenset(base | run) for base in bases} or {frozenset()}


def test_each_card_is_in_exactly_one_place(seed, table_of):
    for game in positions(seed, table_of):
        state = game.state
        cards = sum((*state.hands, *state.piles), state.table + state.stock + state.aside)
        assert in_rank_order(cards) == DECK
        assert len({RANK_OF[card] for card in state.table}) == len(state.table)
        assert all(score % 2 == 0 and score <= 40 for score in state.scores)
    assert state.scores[state.winner] == 40


def test_just_the_listed_plays_are_accepted(seed, table_of):
    dice = random.Random(seed)
    for state in (game.state for game in positions(seed, table_of) if game.legal):
        seat, table = state.turn, state.table
        listed = {(play["card"], frozenset(play["take"])) for play in legal_plays(state)}
        hand = state.hands[seat]
        assert listed == {(card, take) for card in hand for take in takes_by_the_book(card, table)}
        card = dice.choice([*hand, dice.choice(DECK)])
        tried = {
            (card, frozenset(t)) for n in range(len(table) + 1) for t in combinations(table, n)
        }
        for card, take in tried | listed:
            accepted = not isinstance(decide(state, Play(seat, card, tuple(take))), Refusal)
            assert accepted == ((card, take) in listed)
        for other in set(range(state.seats)) - {seat}:
            for card in state.hands[other]:
                assert decide(state, Play(other, card)).code == "not_your_turn"


def test_the_events_and_the_record_each_give_the_state_again(seed, table_of):
    for number, game in enumerate(positions(seed, table_of)):
        if number % 10 == 0 or not game.legal:
            assert fold(State.new(*table_of), game.events) == game.state
            again = replay(parse_record(game.record().to_json()))
            assert (again.state, list(again.events)) == (game.state, game.events)


def test_a_seat_is_told_the_same_whatever_is_hidden_from_it(seed, table_of):
    dice, compared = random.Random(seed), 0
    *_, game = positions(seed, table_of)
    record = game.record()
    for seat in range(record.seats):
        for plays in (record.plays[:count] for count in range(0, min(len(record.plays), 39), 3)):
            told, state, events = told_to(seat, record, record.decks[0], plays)
            others = state.hands[:seat] + state.hands[seat + 1 :]  # The partner's too.
            hidden = sum(others, state.stock)
            swapped = dict(zip(hidden, dice.sample(hidden, len(hidden)), strict=True))
            deck = tuple(swapped.get(card, card) for card in record.decks[0])
            other = told_to(seat, record, deck, plays)
            # A ronda is announced, so that much of a hand is not hidden.
            if other and shapes(other[2]) == shapes(events):
                assert other[0] == told
                compared += other[1] != state
    assert compared or len(record.plays) < 3


def told_to(seat, record, deck, plays):
    state, events = State.new(record.ruleset, record.seats), []
    for command in [DrawDealer(record.dealer), DealDeck(deck), *plays]:
        if isinstance(command, tuple):
            command = Play(state.turn, *command)
        if isinstance(decided := decide(state, command), Refusal):
            return None
        state, events = fold(state, decided), [*events, *decided]
    return (view(state, seat), [event_for(event, seat) for event in events]), state, events


def shapes(events):
    """For each hand dealt, the rank that it holds three or more of, and how many."""
    hands = [hand for event in events if isinstance(event, CardsDealt) for hand in event.hands]
    ranks = [[card[0] for card in hand] for hand in hands]
    return [{(r, each.count(r)) for r in each if each.count(r) > 2} for each in ranks]
