"""`cuarenta arena`, and what it shows of the rivals."""

import json
import sys
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from statistics import mean

import pytest

from cuarenta_rivals.arena import command, exploits, ladder
from cuarenta_rivals.arena.contestants import greedy
from cuarenta_rivals.arena.matches import Tally, play_pairs
from cuarenta_rivals.arena.results import ratings, summarize
from cuarenta_rivals.arena.telling import table_of_pairings
from cuarenta_rivals.roster import ROSTER
from cuarenta_rules import QUITO, Award, Play, decide, replay

MEASURED = Path(__file__).parents[1] / "measured/ladder.json"
BOTS = """
import random
def first(view):
    print("thinking")
    return view["legal"][0]
def any_play(view, history):
    assert history[0]["deal"] == 0 and "hands" not in history[0]
    return random.choice(view["legal"])
def cheat(view):
    return next(card for card in ("AC", "2C", "3C", "4C", "5C", "6C") if card not in view["hand"])
def mute(view):
    pass
def broken(view):
    return 1 / 0
"""


@pytest.fixture
def arena(capsys, tmp_path, monkeypatch):
    (tmp_path / "my_bots.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def run(words):
        parser = ArgumentParser()
        command.add_arguments(parser)
        status = command.run(parser.parse_args(["--jobs", "1", *words.split()]))
        return status, *capsys.readouterr()

    return run


def result(first, second, lost, split, won):
    return summarize((first, second), Tally(Counter({0: lost, 1: split, 2: won})))


def test_the_top_beats_greedy_and_greedy_beats_the_bottom(arena):
    assert json.loads(arena("14 greedy --matches 60 --json")[1])["win_rate"] > 0.8
    assert json.loads(arena("PANCHITO greedy --matches 100 --json")[1])["win_rate"] < 0.35


def test_sampling_is_far_above_greedy(arena):
    assert json.loads(arena("sampling greedy --matches 60 --json")[1])["win_rate"] > 0.72


def test_with_four_seats_the_baselines_and_the_top_stand_in_order(arena):
    def wins(words, matches):
        return json.loads(arena(f"{words} --ruleset quito --matches {matches} --json")[1])["wins"]

    assert wins("greedy random greedy random", 10) >= 9
    assert wins("counter greedy counter greedy", 30) > 20
    assert wins("sampler greedy sampler greedy", 10) >= 8
    assert wins("14 greedy counter greedy", 20) >= 16


def test_four_contestants_are_two_sides_and_each_plays_for_both(arena, monkeypatch):
    status, out, _ = arena("5 greedy random 1 --ruleset Quito --matches 2")
    assert status == 0 and "jefferson + random won" in out and "against greedy + panchito" in out

    seated = set()

    def noting(name):
        return lambda seen, *_: seated.add((name, seen["seat"])) or seen["legal"][0]

    monkeypatch.setattr("cuarenta_rivals.arena.matches.contestant", noting)
    assert play_pairs("abcd", ["seed"], QUITO).pairs == {1: 1}
    assert seated == {*zip("abcd", range(4), strict=True), *zip("dabc", range(4), strict=True)}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("1 2 3 4", "temporada is not played with 4 seats. Add --ruleset quito"),
        ("1 2 3 --ruleset quito", "or four"),
        ("1 2 --ladder", "or else --ladder"),
        ("1 2 --exploits", "or else --ladder or --exploits"),
        ("--exploits --ruleset quito", "--exploits is for temporada only"),
        ("Response-14 14 --ruleset quito", "a response plays temporada only"),
        ("sampling 2 3 4 --ruleset quito", "sampling plays at two seats only"),
    ],
)
def test_a_table_that_cannot_be_played_is_refused_with_the_cause(arena, words, cause):
    status, out, err = arena(f"{words} --matches 2")
    assert status != 0 and out == "" and cause in err


def test_paired_decks_leave_a_contestant_level_with_itself(arena):
    status, out, _ = arena("5 5 --matches 19")
    assert status == 0 and "jefferson won 10 of 20 matches against jefferson" in out


def test_a_users_bot_gets_the_same_result_on_any_number_of_cores(arena):
    def outcome(jobs):
        said = json.loads(
            arena(f"my_bots:any_play my_bots.py:first --matches 40 --json --jobs {jobs}")[1]
        )
        return said["wins"], [side["in_100_plays"] for side in said["contestants"]]

    assert outcome(1) == outcome(2)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("15", "no contestant '15'"),
        ("no_such_bots:first", "No module named 'no_such_bots'"),
        ("my_bots:second", "no attribute 'second'"),
        ("my_bots:random", "must be a plain function"),
        ("my_bots:cheat", "my_bots:cheat made an illegal play"),
        ("my_bots:mute", "returned None"),
        ("my_bots:broken", "ZeroDivisionError"),
        ("", "name two contestants"),
    ],
)
def test_a_bad_contestant_is_named_with_the_cause(arena, name, cause):
    status, out, err = arena(f"greedy {name} --matches 2")
    assert status != 0 and out == "" and cause in err


def test_intervals_go_by_pairs():
    independent = result("a", "b", 625, 3750, 5625)
    assert (independent["win_rate"], independent["elo"]) == (0.75, 190.8)
    assert independent["win_rate_95"] == pytest.approx([0.744, 0.756], abs=1e-4)
    assert result("a", "b", 0, 5000, 5000)["win_rate_95"] == pytest.approx(
        [0.7451, 0.7549], abs=1e-4
    )
    sweep = result("a", "b", 0, 0, 10)
    assert sweep["elo"] is None and 0.7 < sweep["win_rate_95"][0] < 0.9


def test_ratings_add_up_along_a_chain():
    fitted = ratings([result("a", "greedy", 625, 3750, 5625), result("b", "a", 625, 3750, 5625)])
    assert [fitted[name]["rating"] for name in ("greedy", "a", "b")] == [1000, 1191, 1382]
    assert [fitted[name]["margin_95"] for name in ("greedy", "a", "b")] == [0, 6, 8]


def test_the_ladder_has_a_row_for_every_rival(arena):
    report = json.loads(arena("--ladder --matches 2 --json")[1])
    rows = ladder.table(report).splitlines()[2:16]
    assert [row.split("|")[2].strip() for row in rows] == [rival.id for rival in ROSTER]


@pytest.mark.parametrize("rival", ROSTER[:-1], ids=lambda rival: rival.id)
def test_each_style_stands_out_from_the_neighbouring_levels(rival):
    deed = ladder.SIGNATURES[rival.style]
    sides = [each["contestants"] for each in json.loads(MEASURED.read_text())["pairings"]]
    counts = {
        one["name"]: one["in_100_plays"][deed] for one, other in sides if other["name"] == "greedy"
    }
    usual = mean(counts[each.id] for each in ROSTER if abs(each.level - rival.level) == 1)
    assert counts[rival.id] < usual if rival.style == "cautious" else counts[rival.id] > usual


def test_the_docs_show_the_ladder_as_it_was_measured():
    docs = (MEASURED.parents[3] / "docs/rivals.md").read_text("utf-8")
    for block in ladder.table(json.loads(MEASURED.read_text("utf-8"))).split("\n\n"):
        assert block in docs


def test_the_docs_show_the_pairings_of_quitos_ladder_as_they_were_measured(arena):
    measured = json.loads(MEASURED.with_name("ladder-quito.json").read_text("utf-8"))
    assert table_of_pairings(measured) in (MEASURED.parents[3] / "docs/rivals.md").read_text(
        "utf-8"
    )

    def sides(report):
        return [[side["name"] for side in each["contestants"]] for each in report["pairings"]]

    assert sides(json.loads(arena("--ladder --ruleset quito --matches 2 --json")[1])) == sides(
        measured
    )


def test_the_docs_show_the_exploits_as_they_were_measured():
    measured = json.loads(MEASURED.with_name("exploits.json").read_text("utf-8"))
    docs = (MEASURED.parents[3] / "docs/rivals.md").read_text("utf-8")
    assert table_of_pairings(measured) in docs
    played = {
        tuple(side["name"] for side in each["contestants"]): each["matches"] // 2
        for each in measured["pairings"]
    }
    assert played == exploits.pairings(max(played.values()))


def test_greedy_takes_the_most_points_and_then_cards_as_the_rules_count_them(
    records, turns, quito_records, quito_turns
):
    records, turns = records + quito_records[4], turns + quito_turns[4]
    states = [step.state for record in records for step in replay(record).steps[:-1]]
    for state, (seen, history) in zip(states, turns, strict=True):

        def worth(play, state=state):
            award = (*decide(state, Play(state.turn, play["card"], tuple(play["take"]))), None)[1]
            return award.points * award.granted if isinstance(award, Award) else 0, len(
                play["take"]
            )

        assert worth(greedy(seen, history, b"\7")) == max(map(worth, seen["legal"]))
