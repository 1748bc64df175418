"""The rivals and the coach in quito, where a seat may have a partner."""

import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from cuarenta_rivals.coach.review import review
from cuarenta_rivals.engine.dials import Dials
from cuarenta_rivals.engine.position import count
from cuarenta_rivals.player import choose_play, question_for
from cuarenta_rivals.questions import Question, encode_turn, move_of, play_of
from cuarenta_rivals.roster import ROSTER
from cuarenta_rivals.thinking import think, think_uncompiled, workspace
from cuarenta_rules import DECK, QUITO, RANKS, Record, event_for, replay, view


def dice(number):
    return random.Random(number).randbytes(32)


def opening(hands, plays="", start=(0, 0)):
    """A first deal that seat 0 leads, with the hands parted by commas."""
    dealt, seats = hands.replace(",", " ").split(), hands.count(",") + 1
    deck = (*dealt, *(card for card in DECK[::2] + DECK[1::2] if card not in dealt))
    made = tuple((card, None) for card in plays.split())
    return Record(QUITO, seats - 1, (deck,), made, start, seats=seats)


def turn_after(record):
    played = replay(record)
    seat = played.state.turn
    return view(played.state, seat), [event_for(event, seat) for event in played.events]


def believed(record):
    """The hands that the seat on turn imagines, by the turns until their seats play."""
    think([Question(encode_turn(*turn_after(record)), Dials(depth=150))], True)
    work = workspace()[0]
    return work["samples"][: work["sample_count"]].T


def share_holding(hands, rank):
    return np.mean(count(hands, RANKS.index(rank)) > 0)


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("rival", ROSTER, ids=lambda rival: rival.id)
def test_a_play_is_legal_and_the_same_alone_or_among_other_games(rival, seats, quito_turns, turns):
    some = quito_turns[seats][rival.level :: 11]
    plays = [choose_play(rival.id, *turn, dice(n)) for n, turn in enumerate(some)]
    assert all(play in seen["legal"] for play, (seen, _) in zip(plays, some, strict=True))
    mixed = [
        question_for(rival.id, *each, dice(n))
        for n, turn in reversed(list(enumerate(some)))
        for each in (turn, turns[n])
    ]
    assert think(mixed)["move"].tolist()[-2::-2] == list(map(move_of, plays))


def test_uncompiled_the_engine_answers_four_seats_as_it_does_with_no_search(quito_turns):
    questions = [
        question_for(ROSTER[n % 14].id, *turn, dice(n))
        for n, turn in enumerate(quito_turns[4][:50])
    ]
    shallow = [each._replace(dials=each.dials._replace(depth=0)) for each in questions]
    assert think_uncompiled(questions)["move"].tolist() == think(shallow)["move"].tolist()
    slow, quick = think_uncompiled(questions[30:40], True), think(shallow[30:40], True)
    for field in ("chances", "caida_risks", "limpia_risks"):
        np.testing.assert_allclose(slow[field], quick[field], atol=1e-4)


def test_a_seat_taken_over_needs_only_this_deal_and_the_earlier_plays(quito_turns):
    for seen, history in quito_turns[4][20:40]:
        start = max(place for place, event in enumerate(history) if event["type"] == "cards_dealt")
        plays = [event for event in history[:start] if event["type"] == "card_played"]
        earlier = ",".join(" ".join([play["card"], *play["take"]]) for play in plays)
        left = {"type": "player_left", "seat": seen["seat"], "reason": "left", "rival": "nina"}
        assert earlier
        assert encode_turn(seen, [*history[start:], left], earlier) == encode_turn(seen, history)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"ruleset": "cuenca"}, "cuenca"),
        ({"ruleset": "temporada"}, "agree"),
        ({"held": [5] * 9}, "agree"),
    ],
)
def test_a_game_that_does_not_exist_is_refused(quito_turns, change, cause):
    seen, history = quito_turns[4][0]
    with pytest.raises(ValueError, match=cause):
        choose_play("mama-rosa", seen | change, history, dice(0))


def test_every_deal_imagined_fits_the_cards_seen_and_the_rondas_announced(quito_records):
    for record in quito_records[4][:2]:
        steps, events = replay(record).steps, []
        for step in steps[:-1]:
            state, seat = step.state, step.state.turn
            events += step.events
            history = [event_for(event, seat) for event in events]
            think([Question(encode_turn(view(state, seat), history), Dials(depth=1))], True)
            work, others = workspace()[0], [(seat + turns) % 4 for turns in (1, 2, 3)]
            unseen = Counter(card[0] for card in sum((state.hands[s] for s in others), state.stock))
            assert work["sample_count"] > 0
            for sample in work["samples"][: work["sample_count"]].tolist():
                hands = [Counter({r: count(h, n) for n, r in enumerate(RANKS)}) for h in sample[1:]]
                assert sum(hands, Counter()) <= unseen
                for other, hand in zip(others, hands, strict=True):
                    dealt = Counter(card[0] for card in state.dealt[other])
                    imagined = dealt - Counter(card[0] for card in state.hands[other]) + hand
                    assert imagined.total() == 5
                    assert max(2, *imagined.values()) == max(2, *dealt.values())


def test_before_any_play_the_deals_are_drawn_as_a_shuffle_gives_them():
    hands = believed(opening("KC KD QC JC 7C, AC 2C 3C 4C 5C, AD 2D 3D 4D 5D, AH 2H 3H 4H 5H"))
    # Of all the hands with no ronda, the share that has a king.
    unseen = "KK" + "QJ7" * 3 + "A23456" * 4
    plain = [h for h in combinations(unseen, 5) if h[0] != h[2] and h[1] != h[3] and h[2] != h[4]]
    exact = sum(hand[0] == "K" for hand in plain) / len(plain)
    for turns in (1, 2, 3):
        assert share_holding(hands[turns], "K") == pytest.approx(exact, abs=0.06)


@pytest.mark.parametrize(
    ("plays", "turns"), [("KC AC 3D JH", 1), ("QC KD 3D JH", 2), ("QC AC KH JH", 3)]
)
def test_a_seat_that_let_a_king_lie_is_thought_to_lack_one(plays, turns):
    mine, second, third = "KC QC JC 7C 6C", "AC 2C 4C 5C ", "3D 2D 4D 5D "
    second += "KD" if turns == 2 else "6D"
    third += "KH" if turns == 3 else "6H"
    hands = believed(opening(f"{mine}, {second}, {third}, JH AH 2H 3H 4H", plays))
    assert share_holding(hands[turns], "K") < 0.05 < share_holding(hands[turns], "7") / 3


def test_a_partners_hand_changes_no_play_and_no_review():
    mine, plays = "5C KC QC JC 7C", "KC AD 2D JH 5C"
    one = opening(f"{mine}, AD 4H 2C 3C 6S, 2D 5D 5H QS 7S, JH AH 2H 3H 4S", plays)
    other = opening(f"{mine}, AD 5D 5H QS 7S, 2D 4H 2C 3C 6S, JH AH 2H 3H 4S", plays)
    assert len(review(one, 0)) == 2 and review(one, 0) == review(other, 0)


@pytest.mark.parametrize("rival", ["panchito", "mama-rosa"])
def test_the_caida_that_wins_for_the_side_is_taken_by_either_partner(rival):
    hands = "5C KC QC JC 7C, 5D AD 4H 2C 3C, 6C 6D QD JD 7D, 6H AH 2H 3H 4S"
    for plays, card in (("5C", "5D"), ("KC AD 6C", "6H")):
        turn = turn_after(opening(hands, plays, start=(30, 38)))
        assert choose_play(rival, *turn, dice(0))["card"] == card


def test_the_score_that_counts_is_that_of_the_seats_side():
    hands = "5C KC QC JC 7C, 5D AD 4H 2C 3C, 6C 6D QD JD 7D, 6H AH 2H 3H 4S"
    for seat, plays in enumerate(["", "KC", "KC AD", "KC AD QD"]):
        seen, history = turn_after(opening(hands, plays, start=(34, 4)))
        (answer,) = think([Question(encode_turn(seen, history), Dials(depth=10))], True)
        assert play_of(answer["move"], seen) in seen["legal"]
        assert answer["chances"].max() < 0.15 if seat % 2 else answer["chances"].max() > 0.85


def test_the_coach_tells_of_the_score_from_which_a_carton_is_refused():
    def kinds(score):
        (entry,) = review(opening("5C KC QC JC 7C, 5D AD 4H 2C 3C", "5C 5D", (0, score)), 1)
        return [fact["kind"] for fact in entry["facts"] if fact["about"] == "played"]

    assert ["reaches_30" in kinds(score) for score in (26, 28, 30)] == [False, True, False]
