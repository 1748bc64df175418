"""Whole tournaments through the decider alone."""

import random
from collections import Counter
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import json

from cuarenta_contracts import tournaments as t
from cuarenta_contracts.events import MODELS
from cuarenta_match.tournaments.domain import events as e
from cuarenta_match.tournaments.domain.decisions import expel
from cuarenta_match.tournaments.domain.progress import VOID, Report, advance
from cuarenta_match.tournaments.domain.standings import standings
from cuarenta_match.tournaments.streams import new_commit
from tests.support.club import Club, lower_number


@pytest.mark.parametrize("entries", [*range(2, 18), 100, 128])
def test_a_knockout_has_its_byes_in_the_first_round_and_the_best_wins(entries):
    state = Club(entries).play(lower_number)
    games = [game.match for pairing in state.pairings for game in pairing.games]
    assert len(set(games)) == len(games) == entries - 1
    byes = [sum(None in pairing.sides for pairing in round) for round in state.rounds]
    assert byes == [2 ** len(byes) - entries] + [0] * (len(byes) - 1)
    rows = standings(state)
    assert rows[0].entry == 1 and [row.rank for row in rows[:4]] == [1, 2, 3, 3][:entries]


@settings(max_examples=60, deadline=None)
@given(st.integers(2, 13), st.integers(1, 14), st.integers(0, 10**6), st.booleans())
def test_in_a_swiss_no_two_meet_twice_and_nobody_has_two_byes(entries, rounds, seed, some_leave):
    club, dice = Club(entries, "swiss", rounds=rounds), random.Random(seed)

    def somebody_may_leave():
        if some_leave and dice.random() < 0.3:
            club.store(expel(club.state, [f"p{dice.randint(1, entries)}"]))

    state = club.play(lambda _: dice.randrange(2), somebody_may_leave)
    assert set(Counter(frozenset(pairing.sides) for pairing in state.pairings).values()) == {1}
    stayed = state.entries.keys() - state.withdrawn.keys()
    for round in state.rounds:
        paired = [entry for pairing in round for entry in pairing.sides]
        assert len(set(paired)) == len(paired) and stayed <= set(paired)
    if not state.withdrawn:
        assert len(state.rounds) == min(rounds, entries - 1 + entries % 2)


def test_a_swiss_pairs_equals_and_breaks_ties_by_who_was_met():
    state = Club(16, "swiss").play(lower_number)
    points = Counter()
    for round in state.rounds:
        assert all(points[each.sides[0]] == points[each.sides[1]] for each in round)
        points.update(each.winner for each in round)
    rows = standings(state)
    assert Counter(row.points for row in rows) == {4: 1, 3: 4, 2: 6, 1: 4, 0: 1}
    for row in rows:
        own = [each for each in state.pairings if row.entry in each.sides]
        met = [(points[sum(each.sides) - row.entry], each.winner == row.entry) for each in own]
        assert row.buchholz == sum(theirs for theirs, _ in met)
        assert row.sonneborn_berger == sum(theirs for theirs, won in met if won)
    keys = [(row.points, row.buchholz, row.sonneborn_berger) for row in rows]
    assert keys == sorted(keys, reverse=True)


def test_a_later_bye_goes_to_one_at_the_bottom():
    state = Club(7, "swiss", rounds=2).play(lower_number)
    winners = {pairing.winner for pairing in state.rounds[0]}
    assert state.rounds[1][-1].sides[1] is None and state.rounds[1][-1].winner not in winners


def test_a_knockout_that_everybody_leaves_still_ends():
    club = Club(8, best_of=3)
    state = club.play(
        lower_number, lambda: club.store(expel(club.state, [f"p{n}" for n in range(9)]))
    )
    assert state.status == "finished" and {each.winner for each in state.pairings} == {None}


def test_the_entries_and_the_tries_are_bounded():
    club = Club(128)
    assert club.decide("late", t.Enter()).code == "tournament_full"
    for _ in range(19):
        club.ask("p1", t.Withdraw())
        club.ask("p1", t.Enter())
    club.ask("p1", t.Withdraw())
    assert club.decide("p1", t.Enter()).code == "too_many_tries"


def test_only_an_open_tournament_ends_with_its_organisers_account():
    club = Club(2)
    assert expel(club.state, ["organiser"]) == [e.Cancelled()]
    club.ask("organiser", t.Start())
    assert expel(club.state, ["organiser", "p2"]) == [e.Withdrawn(2, "account_gone")]


def test_a_voided_match_gives_way_to_a_new_one_and_keeps_the_score():
    club = Club(2, best_of=3)
    club.ask("organiser", t.Start())
    ids = []
    for report in (None, Report(0, "play"), VOID, VOID, Report(0, "play")):
        club.store(advance(club.state, {ids[-1]: report} if ids else {}))
        ids += [game.match for *_, game in club.state.live_games]
    [pairing] = club.state.pairings
    assert len(set(ids)) == 4 and [game.match for game in pairing.games] == [ids[0], ids[3]]
    assert (club.state.status, pairing.wins) == ("finished", [2, 0])


@pytest.mark.parametrize("format", ["knockout", "swiss"])
def test_where_neither_side_turns_up_both_lose_and_the_rest_go_on(format):
    state = Club(4, format).play(lambda each: None if 1 in each.sides else lower_number(each))
    assert state.status == "finished"
    empty = [each for each in state.pairings if each.games and 1 in each.sides]
    assert empty and all(each.winner is None and len(each.games) == 1 for each in empty)
    assert standings(state)[0].entry != 1


def test_every_event_is_read_whole_by_its_public_model():
    events = [
        e.Created("ana", t.Terms("swiss", "quito", 4, rounds=3)),
        *(e.NameRemoved(), e.PartnerProposed("ana", None), e.Entered(1, ("ana", "beto"))),
        *(e.Withdrawn(1, "removed"), e.Started((2, 1), 1), e.RoundPaired(((1, 2), (3, None)))),
        *(e.MatchOrdered(0, "m"), e.MatchSeated(0), e.MatchVoided(0)),
        *(e.MatchDecided(0, 1, "play"), e.PairingDecided(0, None), e.Finished(), e.Cancelled()),
        *(e.Readmitted(1), e.SubstituteAsked(1, "ana", None), e.Substituted(1, "ana", "dora")),
        *(e.OrganiserGone(), e.RoundCalled(), e.RoundRecalled((0,)), e.Paused(0), e.Resumed(None)),
        *(e.AttendanceNoted(0, (1,)), e.MatchCorrected(1, 0, "m", None), e.Reopened()),
        e.PairingRevised(2, 0, (1, None), False, None),
    ]
    assert {*map(type, events)} == {*get_args(e.Event)}
    for stored in json.decode(json.encode(new_commit("c", 0, events).events)):
        data = stored | {"seq": 1}
        assert MODELS[f"cuarenta.{data['type']}"].model_validate(data).model_dump() == data
