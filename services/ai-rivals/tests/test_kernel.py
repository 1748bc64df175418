"""The kernels against the rules library."""

import random
from collections import Counter

import numpy as np
import pytest

from cuarenta_rivals.engine import position as p
from cuarenta_rivals.engine.dials import Dials
from cuarenta_rivals.engine.jit import entry
from cuarenta_rivals.engine.tables import GAMES
from cuarenta_rivals.engine.turn import MY_HAND, present, start_of_deal
from cuarenta_rivals.engine.workspace import load_models
from cuarenta_rivals.questions import Question, encode_turn, move_of
from cuarenta_rivals.thinking import think
from cuarenta_rules import (
    DECK,
    QUITO,
    RANK_OF,
    TEMPORADA,
    Award,
    CardsDealt,
    DealDeck,
    DeckEnded,
    Play,
    State,
    decide,
    event_for,
    evolve,
    fold,
    legal_plays,
    playing_order,
    side_of,
    view,
)

POSITIONS = 33_334  # Of each game.
STARTS = [*range(0, 34, 2), *[28, 34, 35, 36, 37, 38] * 3]
AWARDS = {
    TEMPORADA: {
        *((kind, None) for kind in ("caida_de_ronda", "ronda", "carton")),
        *((kind, why) for kind in ("ronda", "carton") for why in ("no_juega", "over_target")),
    },
    QUITO: {
        (kind, why) for kind in ("ronda", "carton", "dos_por_dar") for why in (None, "from_30")
    },
}


@entry
def kernel_says(turn, move, rondas, moves):
    """Its moves, the position after `move`, and the scores after a deal or a count."""
    at, hand = present(start_of_deal(turn), turn), turn[MY_HAND]
    total = p.list_moves(p.ranks_in(hand), at.table, at.last, moves)
    then = p.after(at, move, hand)
    dealt = p.after_deal(then, rondas)
    return total, then, (dealt.mover.score, dealt.other.score), p.scores_after_count(then)


def counts(cards):
    return sum(1 << 4 * RANK_OF[card] for card in cards)


def random_deck(seed, rules=TEMPORADA, seats=2):
    """One deck of random play from random scores: each state, its history, a play, its events."""
    dice = random.Random(seed)
    state = State.new(rules, seats, (dice.choice(STARTS), dice.choice(STARTS)))
    state = state._replace(dealer=seed % seats)
    events, history = decide(state, DealDeck(tuple(dice.sample(DECK, 40)))), []
    while (state := fold(state, events)).turn is not None:
        history += [event_for(event, None) for event in events]
        play = dice.choice(legal_plays(state))
        events = decide(state, Play(state.turn, play["card"], tuple(play["take"])))
        yield state, history, play, events


def check_play(state, history, play, events, moves):
    seen, order = view(state, state.turn), playing_order(state.turn, state.seats)
    deal = next((event for event in events if isinstance(event, CardsDealt)), None)
    hands = [counts(deal.hands[seat]) for seat in order] if deal else []
    rondas = sum(p.has_ronda(hand) << place for place, hand in enumerate(hands))
    turn = np.array(encode_turn(seen, history))
    total, at, dealt, counted = kernel_says(turn, move_of(play), rondas, moves)
    assert sorted(moves[:total].tolist()) == sorted(set(map(move_of, seen["legal"])))

    then = evolve(state, events[0])
    if len(events) > 1 and isinstance(events[1], Award):
        then = evolve(then, events[1])
    assert at.table == sum(1 << RANK_OF[card] for card in then.table)
    assert at.last == (RANK_OF[then.last] if then.last and then.turn is not None else p.NO_RANK)
    for turns, seat in enumerate(order):
        side, hand, given = side_of(seat), then.hands[seat], counts(then.dealt[seat])
        standing = then.scores[side], len(then.piles[side]), len(hand)
        assert p.seat_ahead(at, turns)[:5] == (*standing, given - counts(hand), p.has_ronda(given))

    if deal or any(isinstance(event, DeckEnded) for event in events):
        scores, mesa = fold(state, events).scores, any(map(p.has_mesa, hands))
        assert mesa == any(getattr(event, "kind", None) == "mesa" for event in events)
        assert mesa or (dealt if deal else counted) == tuple(scores[side_of(s)] for s in order[:2])


@pytest.mark.parametrize(("rules", "seats"), GAMES, ids=lambda each: getattr(each, "id", each))
def test_the_kernel_plays_and_scores_as_the_library_does(rules, seats):
    moves, scores, awards, seed = np.zeros(p.MOST_MOVES, np.int64), Counter(), set(), 0
    while scores.total() < POSITIONS:
        for state, history, play, events in random_deck(seed := seed + 1, rules, seats):
            check_play(state, history, play, events, moves)
            scores[state.scores[side_of(state.turn)]] += 1
            awards |= {(each.kind, each.reason) for each in events if isinstance(each, Award)}
    assert min(scores[score] for score in range(34, 39)) > 300
    assert awards >= {("caida", None), ("limpia", None), ("limpia", "no_juega"), ("mesa", None)}
    assert awards >= AWARDS[rules]


def chance_by_minimax(state, seat, decks):
    if state.winner is not None:
        return float(state.winner == seat)
    if state.turn is None:
        next_dealer = 1 - state.dealer
        chance = decks[state.scores[state.dealer] // 2, state.scores[next_dealer] // 2]
        return chance if seat == next_dealer else 1 - chance
    chances = [chance_by_minimax(after(state, play), seat, decks) for play in legal_plays(state)]
    return max(chances) if state.turn == seat else min(chances)


def after(state, play):
    return fold(state, decide(state, Play(state.turn, play["card"], tuple(play["take"]))))


@pytest.mark.parametrize("rules", [TEMPORADA, QUITO], ids=lambda rules: rules.id)
def test_the_last_deal_is_solved_as_minimax_on_the_library_solves_it(rules):
    decks, checked = load_models()["decks"][GAMES.index((rules, 2))], 0
    for seed in range(150):
        for state, history, _, _ in random_deck(seed, rules):
            if state.stock or sum(map(len, state.hands)) != 5 + seed % 2:
                continue
            seen = view(state, state.turn)
            (answer,) = think([Question(encode_turn(seen, history), Dials())], True)
            chances = dict(
                zip(answer["moves"][: answer["move_count"]], answer["chances"], strict=False)
            )
            for play in seen["legal"]:
                exact = chance_by_minimax(after(state, play), state.turn, decks)
                assert chances[move_of(play)] == pytest.approx(exact, abs=1e-6)
            assert chances[answer["move"]] > max(chances.values()) - 0.002
            checked += 1
    assert checked > 30
