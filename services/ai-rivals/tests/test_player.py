"""How the rivals choose."""

import json
from hashlib import sha256
from pathlib import Path

import numpy as np
import pytest

from cuarenta_rivals.engine.dials import Dials
from cuarenta_rivals.player import choose_play, question_for
from cuarenta_rivals.questions import Question, encode_turn, move_of, play_of
from cuarenta_rivals.roster import ROSTER
from cuarenta_rivals.thinking import think, think_uncompiled
from cuarenta_rules import DECK, Game, Record, event_for, replay, view
from cuarenta_rules import TEMPORADA as RULES


def dice(number):
    return sha256(b"%d" % number).digest()


def turn_after(leader, dealer, plays=(), start=(0, 0)):
    """The view and history of the seat on turn, in a first deal that seat 0 leads."""
    dealt = (*leader.split(), *dealer.split())
    deck = dealt + tuple(card for card in DECK if card not in dealt)
    played = replay(Record(RULES, 1, (deck,), tuple((card, None) for card in plays), start))
    seat = played.state.turn
    return view(played.state, seat), [event_for(event, seat) for event in played.events]


def risks(seen, history, kind):
    (answer,) = think([Question(encode_turn(seen, history), Dials())], True)
    moves = answer["moves"][: answer["move_count"]].tolist()
    return {play_of(move, seen)["card"][0]: answer[kind][n] for n, move in enumerate(moves)}


def test_the_roster_is_fourteen_different_rivals_with_the_ratings_measured():
    assert [rival.level for rival in ROSTER] == list(range(1, 15))
    for field in ("id", "name", "town", "line_es", "line_en", "dials"):
        assert len({getattr(rival, field) for rival in ROSTER}) == 14
    ladder = json.loads((Path(__file__).parents[1] / "measured/ladder.json").read_text())
    ratings = [rival.rating for rival in ROSTER]
    assert ratings == [ladder["ratings"][rival.id]["rating"] for rival in ROSTER]
    assert ratings == sorted(set(ratings))


@pytest.mark.parametrize("rival", ROSTER, ids=lambda rival: rival.id)
def test_a_play_is_legal_and_the_same_alone_or_in_any_batch(rival, turns):
    some = turns[rival.level :: 7]
    plays = [choose_play(rival.id, *turn, dice(n)) for n, turn in enumerate(some)]
    assert all(play in seen["legal"] for play, (seen, _) in zip(plays, some, strict=True))
    questions = [question_for(rival.id, *turn, dice(n)) for n, turn in enumerate(some)]
    assert think(questions[::-1])["move"].tolist()[::-1] == list(map(move_of, plays))


def test_uncompiled_the_engine_answers_as_it_does_compiled_with_no_search(turns):
    questions = [
        question_for(ROSTER[n % 14].id, *turn, dice(n)) for n, turn in enumerate(turns[:120])
    ]
    shallow = [each._replace(dials=each.dials._replace(depth=0)) for each in questions]
    assert think_uncompiled(questions)["move"].tolist() == think(shallow)["move"].tolist()
    slow, quick = think_uncompiled(questions[20:40], True), think(shallow[20:40], True)
    for field in ("chances", "caida_risks", "ronda_risks", "limpia_risks"):
        np.testing.assert_allclose(slow[field], quick[field], atol=1e-4)


def test_levels_up_to_ten_never_skip_a_caida(turns):
    def falls(play, seen):
        return seen["last"] in play["take"] and seen["last"][0] == play["card"][0]

    offers = [turn for turn in turns if any(falls(play, turn[0]) for play in turn[0]["legal"])]
    assert len(offers) > 50
    for rival in ROSTER[:10]:
        for n, (seen, history) in enumerate(offers):
            assert falls(choose_play(rival.id, seen, history, dice(n)), seen)


def test_a_liking_bends_the_plays_its_way(turns):
    def count(deed, **liking):
        questions = [Question(encode_turn(*turn), Dials(depth=0, **liking)) for turn in turns]
        moves = think(questions)["move"].tolist()
        return sum(
            deed(play_of(move, seen), seen) for move, (seen, _) in zip(moves, turns, strict=True)
        )

    def cards(play, _):
        return len(play["take"])

    def limpias(play, seen):
        return 0 < len(play["take"]) == len(seen["table"])

    def baits(play, seen):
        return not play["take"] and sum(card[0] == play["card"][0] for card in seen["hand"]) > 1

    assert count(cards, cards=2) > count(cards)
    assert count(limpias, sweep=4) > count(limpias)
    assert count(baits, bait=4) > count(baits)


def test_a_declined_caida_makes_that_rank_safer_to_lay():
    # The dealer lets the king lie; the leader takes it back, and still holds a king and a queen.
    seen, history = turn_after("KC KD KH QC 7C", "AC 2C 4C 6D JD", ["KC", "AC", "KD", "4C"])
    caida = risks(seen, history, "caida_risks")
    assert caida["K"] < caida["Q"] / 10


def test_an_announced_ronda_is_feared_in_the_ranks_that_it_can_be():
    ronda = risks(*turn_after("KC KD QC JC 7C", "AC AD AH 2C 3C"), "ronda_risks")
    assert ronda["K"] == 0 < ronda["Q"]
    assert not any(risks(*turn_after("KC KD QC JC 7C", "AC AD 4H 2C 3C"), "ronda_risks").values())


def test_level_fourteen_mixes_only_between_plays_of_nearly_one_worth(turns):
    gaps = []
    for turn in turns[:400]:
        first, second = think([question_for("mama-rosa", *turn, dice(n)) for n in (1, 2)], True)
        chance_of = dict(zip(first["moves"][: first["move_count"]], first["chances"], strict=False))
        if first["move"] != second["move"]:
            gaps.append(abs(chance_of[first["move"]] - chance_of[second["move"]]))
    assert len(gaps) > 3 and max(gaps) < 0.015


@pytest.mark.parametrize("rival", ["panchito", "mama-rosa"])
def test_a_caida_that_wins_is_taken(rival):
    turn = turn_after("5C KC QC JC 7C", "5D AD 4H 2C 3C", ["5C"], start=(30, 38))
    assert choose_play(rival, *turn, dice(0)) == {"card": "5D", "take": ["5C"]}


def test_muerte_subita_is_played_for_the_caida():
    seen, history = turn_after("5C KC QC JC 7C", "5D AD 4H 2C 3C", ["5C"])
    seen |= {"muerte_subita": True, "scores": [40, 40]}
    assert choose_play("mama-rosa", seen, history, dice(0))["card"] == "5D"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda seen, history: (seen, history[:-1] + history[-1:] * 2),
        lambda seen, history: (seen, history + history[-1:] * 60),
        lambda seen, history: (seen | {"scores": [99, -4]}, history),
        lambda seen, history: (seen | {"hand": list(DECK)}, history),
        lambda seen, history: (seen | {"hand": []}, history),
    ],
)
def test_a_turn_that_cannot_occur_is_refused_before_any_search(spoil):
    game = Game("spoilt")
    game.play(**game.legal[0])
    seat = game.state.turn
    with pytest.raises(ValueError, match="history"):
        choose_play("mama-rosa", *spoil(game.view(seat), game.history(seat)), dice(0))
