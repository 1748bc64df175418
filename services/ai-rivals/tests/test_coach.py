"""Reviews, and the facts in them."""

import re
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest

from cuarenta_rivals.coach.review import review
from cuarenta_rivals.coach.verdicts import verdict_on
from cuarenta_rules import DECK, TEMPORADA, Record, legal_plays, replay


def opening(leader, dealer, plays, start=(0, 0)):
    dealt = (*leader.split(), *dealer.split())
    deck = dealt + tuple(card for card in DECK[::2] + DECK[1::2] if card not in dealt)
    return Record(TEMPORADA, 1, (deck,), tuple((card, None) for card in plays.split()), start)


def facts(entry, about="played"):
    return {
        fact["kind"]: {key: fact[key] for key in fact.keys() - {"kind", "about"}}
        for fact in entry["facts"]
        if fact["about"] == about
    }


def test_each_of_the_seats_plays_is_weighed_against_a_legal_best(records):
    for number, record in enumerate(records[:6]):
        seat, states = number % 2, [step.state for step in replay(record).steps]
        entries = review(record, seat)
        assert [each["play"] for each in entries] == [
            index for index in range(len(record.plays)) if states[index].turn == seat
        ]
        for each in entries:
            card, take = record.plays[each["play"]]
            assert each["best"] in legal_plays(states[each["play"]])
            assert 0 <= each["chance"] <= each["chance"] + each["loss"] <= 1.0001
            assert (each["loss"] == 0) == (each["best"] == {"card": card, "take": list(take)})
            assert each["loss"] >= 0.005 or not facts(each, "best")


def test_cards_that_the_seat_could_not_see_change_nothing():
    one = review(opening("5C KC QC JC 7C", "AD 4H 2C 3C 6S", "KC AD 5C"), 0)
    assert one == review(opening("5C KC QC JC 7C", "AD 5D 5H QS JS", "KC AD 5C"), 0)
    assert len(one) == 2
    slip = review(opening("5C KC QC JC 7C", "5D AD 4H 2C 3C", "5C AD"), 1)
    assert slip == review(opening("5C 6D 6H QS 3S", "5D AD 4H 2C 3C", "5C AD"), 1)
    assert "gains" in facts(slip[0], "best")


def test_passing_up_a_winning_caida_costs_all_the_rest_of_the_chance():
    (entry,) = review(opening("5C KC QC JC 7C", "5D AD 4H 2C 3C", "5C AD", start=(38, 38)), 1)
    assert entry["best"] == {"card": "5D", "take": ["5C"]}
    assert round(entry["chance"] + entry["loss"], 3) == 1 and entry["loss"] > 0.2
    assert facts(entry, "best") == {"wins": {}, "scores": {"award": "caida", "points": 2}}


def test_laying_a_card_is_told_by_what_was_out():
    first, _, third = review(opening("5C 5D 5H KC QC", "5S AD JH 2C 7C", "5C 5S KC JH 5D"), 0)
    assert facts(first)["risks_caida"]["count"] == 1
    assert facts(first)["keeps_pair"] == {"rank": "5"}
    assert facts(third)["safe_from_caida"] == {"rank": "5", "count": 3}


def test_a_rank_is_declined_only_if_the_other_seat_let_it_lie():
    hands = ("KC KD KH QC 7C", "AC 2C 4C 6D JD")
    assert "declined_before" in facts(review(opening(*hands, "KC AC KD 4C KH"), 0)[-1])
    assert "declined_before" not in facts(review(opening(*hands, "KC AC KD 4C QC"), 0)[-1])


def test_the_way_to_38_and_a_limpia_refused_there():
    hands = ("2C 3C KC QC JC", "2D 3D 7H 6C 4C")
    first, _ = review(opening(*hands, "2C 2D 3C 3D", start=(0, 36)), 1)
    assert list(facts(first))[:3] == ["scores", "reaches_38", "takes"]
    *_, last = review(opening("2C 5C KC QC JC", "3D AD 7H 6C 4C", "2C 3D 5C", start=(38, 0)), 0)
    assert facts(last) == {"refused": {"award": "limpia"}, "takes": {"count": 3}}


def test_a_match_that_was_abandoned_is_reviewed_as_far_as_it_went(records):
    cut_short = replace(records[0], plays=records[0].plays[:6], abandoned=0)
    assert review(cut_short, 0) == review(records[0], 0)[:3]
    assert review(replace(cut_short, plays=()), 0) == []


def test_nothing_is_praised_in_a_lost_position_and_a_missed_caida_is_told():
    hands = ("5C KC QC JC 7C", "5D AD 4H 2C 3C")
    (missed,) = review(opening(*hands, "5C AD", start=(38, 0)), 1)
    assert missed["verdict"] == "lost" and missed["loss"] < 0.005
    assert facts(missed)["passes_up"] == {"award": "caida", "rank": "5"}
    (taken,) = review(opening(*hands, "5C 5D", start=(38, 0)), 1)
    assert taken["verdict"] == "lost" and "passes_up" not in facts(taken)


def test_a_missed_caida_is_praised_at_no_score():
    for start in product((0, 10, 20, 30, 36, 38), repeat=2):
        (entry,) = review(opening("5C KC QC JC 7C", "5D AD 4H 2C 3C", "5C AD", start), 1)
        assert entry["verdict"] in ("slip", "lost", "won"), start
        assert entry["verdict"] == "slip" or "passes_up" in facts(entry), start


@pytest.mark.parametrize(
    ("chance", "chances", "verdict"),
    [
        (0.5, [0.5, 0.505], "slip"),
        (0.5, [0.5, 0.504], "sound"),
        (0.5, [0.5], "forced"),
        (0.01, [0.01], "lost"),
        (0.05, [0.05, 0.0], "lost"),
        (0.0, [0.05, 0.0], "slip"),
        (0.99, [0.99, 0.989], "won"),
        (0.997, [1.0, 0.997, 0.5], "won"),
        (1.0, [1.0, 0.5], "sound"),
    ],
)
def test_praise_needs_a_choice_that_mattered(chance, chances, verdict):
    assert verdict_on(chance, chances) == verdict


def test_a_loss_that_is_not_borne_out_is_none_for_a_reader_who_skips_the_verdict(monkeypatch):
    monkeypatch.setattr("cuarenta_rivals.coach.slips.reasons", lambda *_: None)
    (entry,) = review(opening("5C KC QC JC 7C", "5D AD 4H 2C 3C", "5C AD"), 1)
    assert (entry["verdict"], entry["loss"]) == ("unclear", 0)
    assert entry["best"] == {"card": "AD", "take": []} and "choices" not in entry
    assert facts(entry) and not facts(entry, "best")


def test_a_slip_has_every_legal_play_as_it_would_have_been_reviewed(records):
    record, tried = replace(records[0], plays=records[0].plays[:14]), 0
    for entry in review(record, 1):
        assert ("choices" in entry) == (entry["verdict"] == "slip")
        index, choices = entry["play"], entry.get("choices", [])
        legal = [{"card": each["card"], "take": each["take"]} for each in choices]
        assert not choices or legal == legal_plays(replay(record).steps[index].state)
        for choice in choices:
            plays = (*record.plays[:index], (choice["card"], tuple(choice["take"])))
            otherwise = replace(record, plays=plays)
            made = review(otherwise, 1)[-1]
            assert all(made[key] == choice[key] for key in ("chance", "loss", "verdict", "facts"))
            events = replay(otherwise).steps[-1].to_json()["events"]
            assert choice["events"] == events[: len(choice["events"])]
            tried += 1
    assert tried


def test_the_docs_list_exactly_the_kinds_that_the_coach_can_give():
    root = Path(__file__).parents[3]
    coach = root / "services/ai-rivals/src/cuarenta_rivals/coach"
    source = "".join(file.read_text() for file in coach.glob("*.py"))
    _, _, tables = (root / "docs/coach.md").read_text("utf-8").partition("## Facts")
    listed = re.findall(r"^\| `(\w+)` \|", tables, re.M)
    assert set(listed) - {"kind"} == set(re.findall(r'"kind": "(\w+)"', source))
