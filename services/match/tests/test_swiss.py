"""A Swiss's pairings and standings: results that were once wrong, and what must always hold."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import json

from cuarenta_contracts import tournaments as t
from cuarenta_match.tournaments.domain import events as e
from cuarenta_match.tournaments.domain import swiss
from cuarenta_match.tournaments.domain.progress import VOID, Report
from cuarenta_match.tournaments.domain.standings import standings
from cuarenta_rules import Refusal
from tests.support.club import NOBODY_CAME, Club

CAME_ALONE = Report(0, "forfeit", absent=(1,))
WAITS = Report(absent=(0,))
# Each winner is on side 0. Entries 2 and 3 end level, and only 2 has had a bye.
ROUNDS = [((3, 1), (4, 2), (5, None)), ((3, 5), (1, 4), (2, None)), ((2, 3), (5, 1), (4, None))]


def can_be_paired(entries, met):
    """By trying every way. `None` among the entries is the bye."""
    if not entries:
        return True
    first, *rest = entries
    return any(
        frozenset((first, other)) not in met
        and can_be_paired([each for each in rest if each != other], met)
        for other in rest
    )


def field_of(state):
    ranked = [row.entry for row in standings(state) if state.is_in(row.entry)]
    return ranked, {frozenset(pairing.sides) for pairing in state.pairings}


def lowest_who_can_have_the_bye(state):
    ranked, met = field_of(state)
    return next(
        entry
        for entry in reversed(ranked)
        if frozenset((entry, None)) not in met
        and can_be_paired([each for each in ranked if each != entry], met)
    )


def test_a_leader_who_is_removed_ranks_below_all_who_stayed():
    club = Club(4, "swiss").start()
    club.report(0, 0)
    club.report(0)
    leader = club.state.latest_round[0].winner
    club.rule(t.Remove(leader))
    club.report(0)
    *stayed, last = club.view.standings
    assert (last.entry, last.rank, last.points, last.state) == (leader, 4, 2, "removed")
    assert {row.state for row in stayed} == {"in"}
    assert club.view.champions and leader not in club.view.champions


def test_the_bye_goes_to_the_lowest_who_has_had_none():
    club = Club(7, "swiss", rounds=5, manual=True).start()
    for sides in ((0, 1, 0), (1, 0, 0), (0, 0, 0), (0, 0, 0)):
        club.report(*sides)
        due, leader = lowest_who_can_have_the_bye(club.state), club.view.standings[0].entry
        club.rule(t.BeginRound())
        club.report()
        assert club.state.latest_round[-1].sides == (due, None) and due != leader


@pytest.mark.parametrize("seed", range(10))
def test_a_withdrawal_costs_no_round(seed):
    club, dice = Club(6, "swiss", rounds=5).start(), random.Random(seed)
    loser = club.state.latest_round[0].sides[1]
    club.report(0)
    club.ask(f"p{loser}", t.Withdraw())
    while club.live:
        club.report(dice.randrange(2))
    assert (club.view.round, club.view.ended_early) == (5, None)


@pytest.mark.parametrize("entries", [12, 17, 20])
def test_everybody_can_meet_everybody(entries):
    dice, rounds = random.Random(entries), swiss.most_rounds(entries)
    assert (
        len(Club(entries, "swiss", rounds=rounds).play(lambda _: dice.randrange(2)).rounds)
        == rounds
    )


@pytest.mark.parametrize(("stay", "why"), [(1, "too_few_entries"), (2, "no_pairing")])
def test_an_early_end_says_why(stay, why):
    club = Club(4, "swiss", rounds=3, manual=True).start()
    club.report(0, 0)
    for entry in [each for table in club.state.latest_round for each in table.sides][stay:]:
        club.rule(t.Remove(entry))
    club.rule(t.BeginRound())
    assert (club.view.status, club.view.ended_early) == ("finished", why)


@pytest.mark.parametrize(
    ("rule", "top"),
    [("", (3, 4, 5)), (',"tie_breaks":"fide_2023"', (2, 6, 5))],
    ids=["as 1.1 stored it", "now"],
)
def test_a_bye_is_a_win_over_ones_equal_but_a_released_order_stays(rule, top):
    club = Club(5, "swiss")
    started = f'{{"type":"tournament_started","draw":[1,2,3,4,5],"rounds":3{rule}}}'
    club.store([json.decode(started, type=e.Started)])
    for round in ROUNDS:
        club.store([e.RoundPaired(round)])
        for table in (0, 1):
            match = e.MatchOrdered(table, f"{round}{table}")
            club.store([match, e.MatchSeated(table), e.MatchDecided(table, 0, "play")])
        club.store([e.PairingDecided(table, sides[0]) for table, sides in enumerate(round)])
    buchholz = {row.entry: row.buchholz for row in standings(club.state)}
    assert (club.view.standings[0].entry, buchholz[2], buchholz[3]) == top


def test_a_walkover_is_a_win_over_ones_equal():
    club = Club(4, "swiss", manual=True).start()
    club.report(CAME_ALONE, 0)
    first, second, *_ = club.view.standings
    assert first.entry == club.state.latest_round[0].winner
    assert (first.buchholz, first.sonneborn_berger, second.buchholz) == (1, 1, 0)


@settings(max_examples=150, deadline=None)
@given(
    st.sampled_from(["swiss", "knockout"]),
    st.integers(2, 9),
    st.integers(1, 9),
    st.sampled_from([1, 3]),
    st.integers(0, 10**6),
)
def test_any_evening_ends_with_sound_pairings_and_standings(format, entries, rounds, best_of, seed):
    club = Club(entries, format, rounds=rounds, best_of=best_of, manual=seed % 2 == 0).start()
    dice = random.Random(seed)
    for step in range(2000):
        if club.state.is_over and (step >= 40 or dice.random() < 0.3):
            break
        if step < 40:
            something_happens(club, dice)
        else:
            club.rule(t.Resume())
        if club.view.waiting:
            club.rule(t.BeginRound())
        news = [0, 0, 0, 1, 1, 1, CAME_ALONE, NOBODY_CAME, WAITS, VOID]
        club.report(*dice.choices(news, k=dice.randint(0, 4)))
        (check_swiss if format == "swiss" else check_bracket)(club.state)
        check_standings(club)
    assert club.state.status == "finished"
    if club.view.ended_early:
        ranked, met = field_of(club.state)
        assert len(ranked) < 2 or not can_be_paired(ranked + [None] * (len(ranked) % 2), met)


def something_happens(club, dice):
    entry = dice.randint(1, club.state.last_entry)
    match = dice.choice([game.match for game in club.state.games] or ["none"])
    ruling = t.Settle(match, dice.choice([0, 1, None]), correct=True)
    player, action = dice.choice(
        [
            (f"p{entry}", t.Withdraw()),
            (f"p{club.state.last_entry + 1}", t.Enter()),
            *(("organiser", each) for each in (t.Readmit(entry), t.Pause(match), t.Pause())),
            *[("organiser", t.Resume()), ("organiser", ruling)] * 4,
        ]
    )
    if not isinstance(decision := club.decide(player, action), Refusal):
        club.store(decision)


def check_swiss(state):
    assert set(Counter(frozenset(pairing.sides) for pairing in state.pairings).values()) <= {1}
    for round in state.rounds:
        paired = [entry for pairing in round for entry in pairing.sides]
        assert len(set(paired)) == len(paired)


def check_bracket(state):
    for round, following in zip(state.rounds, state.rounds[1:], strict=False):
        through = [entry for pairing in following for entry in pairing.sides]
        assert through == [pairing.winner for pairing in round]


def check_standings(club):
    view, state = club.view, club.state
    assert all(pairing.is_decided for round in state.rounds[:-1] for pairing in round)
    assert all(pairing.winner in (None, *pairing.sides) for pairing in state.pairings)
    assert not any(pairing.is_decided and pairing.live_game for pairing in state.pairings)
    ids = [*state.voided, *(game.match for game in state.games)]
    assert len(set(ids)) == len(ids)
    assert sorted(row.entry for row in view.standings) == sorted(state.entries)
    for row in view.standings:
        assert row.points == sum(pairing.winner == row.entry for pairing in view.pairings)
    keys = [(row.withdrawn, -row.points) for row in view.standings]
    if view.format == "knockout":
        keys = [key[:1] for key in keys]
    assert keys == sorted(keys)
    for champion in view.champions:
        own = [each for each in state.pairings if each.winner == champion]
        assert any(game.by == "organiser" or not game.absent for each in own for game in each.games)


@settings(max_examples=60, deadline=None)
@given(st.sampled_from([3, 5, 7, 9, 11]), st.integers(2, 11), st.integers(0, 10**6))
def test_every_bye_goes_to_the_lowest_who_can_have_it(entries, rounds, seed):
    club, dice = Club(entries, "swiss", rounds=rounds, manual=True).start(), random.Random(seed)
    while club.report(*dice.choices([0, 1], k=entries)) or club.view.waiting:
        due = lowest_who_can_have_the_bye(club.state)
        club.rule(t.BeginRound())
        club.report()
        assert club.state.latest_round[-1].sides == (due, None)
    assert club.view.round == min(rounds, entries)
