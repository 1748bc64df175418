"""How level 14 reads the other seat in temporada: its type of player, and its hand."""

from collections import Counter

import numpy as np
import pytest

from cuarenta_rivals.arena.matches import play_match
from cuarenta_rivals.engine.answers import NO_MOVE
from cuarenta_rivals.engine.dials import Dials
from cuarenta_rivals.engine.opponents import COUNTING, EXPERT, GREEDY
from cuarenta_rivals.engine.reading import thin_out
from cuarenta_rivals.engine.turn import DE_RONDA, PLAYS
from cuarenta_rivals.engine.workspace import WORK, blank, fields_of
from cuarenta_rivals.questions import Question, encode_turn, move_of
from cuarenta_rivals.thinking import think, workspace
from cuarenta_rules import event_for, replay, view

READER = Dials(depth=1, reading=100)


def turns_against(opponent, matches):
    """Seat 0's turns against `opponent`, each with the hand that it can't see."""
    for number in range(matches):
        game = play_match(("roxana", opponent), f"reading:{number}", (Counter(), Counter()))
        history = []
        for step in replay(game.record()).steps:
            history += [event_for(event, 0) for event in step.events]
            if step.state.turn == 0:
                yield view(step.state, 0), list(history), view(step.state, 1)["hand"]


@pytest.mark.parametrize(
    ("opponent", "kind"), [("mama-rosa", EXPERT), ("counter", COUNTING), ("greedy", GREEDY)]
)
def test_two_deals_are_enough_to_tell_a_type_of_player(opponent, kind):
    verdicts = Counter()
    for seen, history, _ in turns_against(opponent, 30):
        if seen["stock"] == 10 and len(seen["hand"]) == 5:
            think([Question(encode_turn(seen, history), READER)], True)
            verdicts[workspace()["types"][0].argmax()] += 1
    assert verdicts[kind] > verdicts.total() / 2 > 30


def test_reading_foresees_a_greedy_players_caidas_better_than_the_habits_do():
    errors = Counter()
    for seen, history, hidden in turns_against("greedy", 100):
        if not seen["stock"] or len(hidden) not in (1, 2):
            continue
        ranks = [move_of({"card": card, "take": []}) for card in hidden]
        for dials in READER, READER._replace(reading=0):
            (answer,) = think([Question(encode_turn(seen, history), dials)], True)
            for place, move in enumerate(answer["moves"][: answer["move_count"]]):
                errors[dials.reading] += (answer["caida_risks"][place] - (move & 15 in ranks)) ** 2
    assert errors[READER.reading] < errors[0]


def test_thinning_keeps_the_heavy_hands_and_the_whole_weight():
    work, weights = fields_of(blank(WORK)), np.random.default_rng(0).random(1000)
    weights[[3, 700]] = 200, 50
    work.hands[5, :1000], work.type_weights[5, :1000, GREEDY] = range(1000), weights
    kept = thin_out(work, 5, 1000, 100)
    weight_of = dict(zip(work.hands[5, :kept], work.type_weights[5, :kept, GREEDY], strict=True))
    assert 50 < kept <= 100
    assert (weight_of[3], weight_of[700]) == (200, 50)
    assert sum(weight_of.values()) == pytest.approx(weights.sum(), rel=0.01)


def test_a_ronda_marked_in_an_earlier_deal_changes_no_play(turns):
    late = [encode_turn(*turn) for turn in turns if turn[0]["stock"] == 10][:50]
    marked = [[*turn[:PLAYS], turn[PLAYS] | DE_RONDA, *turn[PLAYS + 1 :]] for turn in late]
    plain, other = (think([Question(turn, READER) for turn in each]) for each in (late, marked))
    assert plain["move"].tolist() == other["move"].tolist()
    assert len(late) == 50 and NO_MOVE not in plain["move"]


def test_a_turn_in_which_a_seat_has_played_a_mesa_is_refused():
    def after_plays_of_the_leader(*leader):
        dealer = [move_of({"card": card, "take": []}) for card in ("7C", "6C", "5C", "4C")]
        plays = [move for pair in zip(leader, dealer, strict=True) for move in pair]
        return think([Question([1, 0, 0, 1, 0, 2, *plays], READER)])["move"][0]

    king, kings = move_of({"card": "KC", "take": []}), move_of({"card": "KC", "take": ["KD"]})
    assert after_plays_of_the_leader(king, kings, king, move_of({"card": "2C", "take": []})) == 0
    assert after_plays_of_the_leader(king, kings, king, kings) == NO_MOVE
