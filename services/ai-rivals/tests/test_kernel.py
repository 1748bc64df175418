"""The kernels against the rules library."""

import random
from collections import Counter

import numpy as np
import pytest

from cuarenta_rivals.engine import position as p
from cuarenta_rivals.engine.dials import Dials
from cuarenta_rivals.engine.jit import entry
from cuarenta_rivals.engine.turn import MY_HAND, present, start_of_deal
from cuarenta_rivals.engine.workspace import load_model
from cuarenta_rivals.questions import Question, encode_turn, move_of
from cuarenta_rivals.thinking import think
from cuarenta_rules import (
    DECK,
    RANK_OF,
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
    view,
)

POSITIONS = 100_000
STARTS = [*range(0, 34, 2), *[34, 35, 36, 37, 38] * 3]


@entry
def kernel_says(turn, move, leader_hand, dealer_hand, moves):
    """Its moves, the position after `move`, and the scores after a deal or a count."""
    at, hand = present(start_of_deal(turn), turn), turn[MY_HAND]
    total = p.list_moves(p.ranks_in(hand), at.table, at.last, moves)
    then = p.after(at, move, hand)
    dealt = p.after_deal(then, p.has_ronda(leader_hand), p.has_ronda(dealer_hand))
    return (
        total,
        (then.table, then.last, then.other.score, then.other.pile, then.mover.pile),
        (dealt.mover.score, dealt.other.score),
        p.has_mesa(leader_hand) or p.has_mesa(dealer_hand),
        p.scores_after_count(then),
    )


def counts(cards):
    return sum(1 << 4 * RANK_OF[card] for card in cards)


def random_deck(seed):
    """One deck of random play from random scores: each state, its history, a play, its events."""
    dice = random.Random(seed)
    state = State(scores=(dice.choice(STARTS), dice.choice(STARTS)), dealer=seed % 2)
    events, history = decide(state, DealDeck(tuple(dice.sample(DECK, 40)))), []
    while (state := fold(state, events)).turn is not None:
        history += [event_for(event, None) for event in events]
        play = dice.choice(legal_plays(state))
        events = decide(state, Play(state.turn, play["card"], tuple(play["take"])))
        yield state, history, play, events


def check_play(state, history, play, events, moves):
    seat, other = state.turn, 1 - state.turn
    seen = view(state, seat)
    deal = next((event for event in events if isinstance(event, CardsDealt)), None)
    hands = (counts(deal.hands[other]), counts(deal.hands[seat])) if deal else (0, 0)
    turn = np.array(encode_turn(seen, history))
    total, played, dealt, mesa, counted = kernel_says(turn, move_of(play), *hands, moves)
    assert sorted(moves[:total].tolist()) == sorted(set(map(move_of, seen["legal"])))

    then = evolve(state, events[0])
    if len(events) > 1 and isinstance(events[1], Award):
        then = evolve(then, events[1])
    table = sum(1 << RANK_OF[card] for card in then.table)
    last = RANK_OF[then.last] if then.last and then.turn is not None else p.NO_RANK
    assert played == (table, last, then.scores[seat], len(then.piles[seat]), len(then.piles[other]))

    if deal or any(isinstance(event, DeckEnded) for event in events):
        scores = fold(state, events).scores
        assert mesa == any(getattr(event, "kind", None) == "mesa" for event in events)
        assert mesa or (dealt if deal else counted) == (scores[other], scores[seat])


def test_the_kernel_plays_and_scores_as_the_library_does():
    moves, scores, awards, seed = np.zeros(p.MOST_MOVES, np.int64), Counter(), set(), 0
    while scores.total() < POSITIONS:
        for state, history, play, events in random_deck(seed := seed + 1):
            check_play(state, history, play, events, moves)
            scores[state.scores[state.turn]] += 1
            awards |= {(each.kind, each.reason) for each in events if isinstance(each, Award)}
    assert min(scores[score] for score in range(34, 39)) > 1000
    assert awards >= {
        *(
            (kind, None)
            for kind in ("caida", "caida_de_ronda", "limpia", "ronda", "mesa", "carton")
        ),
        *((kind, "no_juega") for kind in ("limpia", "ronda", "carton")),
        *((kind, "over_target") for kind in ("ronda", "carton")),
    }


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


def test_the_last_deal_is_solved_as_minimax_on_the_library_solves_it():
    decks, checked = load_model()["decks"][0], 0
    for seed in range(150):
        for state, history, _, _ in random_deck(seed):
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
