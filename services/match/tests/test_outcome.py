"""How a match ended: one story for each seat, a spectator and the feed."""

import json
import random

import pytest

import cuarenta_rules as rules
from cuarenta_contracts.base import Occupant
from cuarenta_contracts.commands import AbandonMatch, NoteSignUp, PlayCard, RuleOnMatch, VoidMatch
from cuarenta_match.domain.decisions import no_show, time_out
from cuarenta_match.domain.records import find_fault
from cuarenta_match.feed.public import revealed_at_the_end
from cuarenta_match.views import public_update, update_for
from tests.support.table import (
    ANA,
    BETO,
    CARLA,
    CUTTING,
    FULL,
    PEOPLE,
    Table,
    command,
    join,
    paired,
    start,
)

VOID = VoidMatch(id="c", match_id="m")
TWO = [start(seats=2), join(BETO)]
STRANGERS, TOURNAMENT = [paired(*PEOPLE)], [paired(*PEOPLE, tournament="t")]
NONE = ["none"] * 4


def leaves(player):
    return command(AbandonMatch, player)


def ruling(winner):
    return RuleOnMatch(id="c", match_id="m", winner=winner)


def absent(*seats):
    return lambda match: no_show(match, seats)


def view_of(table, player):
    return json.loads(bytes(update_for(player.id, table.match, (), None, 0).view))


def public_view_of(table):
    return json.loads(bytes(public_update(table.match, (), None, 0).view))


@pytest.mark.parametrize(
    ("given", "when", "cause", "winner", "results"),
    [
        (TWO, leaves(BETO), "left", 0, ["won", "abandoned"]),
        ([start(seats=2, cut=True), join(BETO)], leaves(ANA), "left", 1, ["abandoned", "won"]),
        ([start(seats=2, cut=True), join(BETO)], time_out, "timed_out", 1, ["abandoned", "won"]),
        (FULL[:2], leaves(ANA), "cancelled", None, NONE[:2]),
        (FULL[:2], time_out, "expired", None, NONE[:2]),
        (FULL[:2], VOID, "voided", None, NONE[:2]),
        (FULL, VOID, "voided", None, NONE),
        (STRANGERS, absent(1), "no_show", None, NONE),
        (TOURNAMENT, leaves(BETO), "left", 0, ["won", "abandoned", "won", "lost"]),
        (TOURNAMENT, absent(2), "no_show", 1, ["lost", "won", "abandoned", "won"]),
        (TOURNAMENT, absent(0, 1), "no_show", None, NONE),
        (TOURNAMENT, ruling(1), "ruling", 1, ["lost", "won", "lost", "won"]),
        (TOURNAMENT, ruling(None), "ruling", None, NONE),
    ],
)
def test_every_reader_is_told_the_same_ending(given, when, cause, winner, results):
    table = Table(*given)
    assert public_view_of(table)["outcome"] is view_of(table, ANA)["outcome"] is None
    table.store(when(table.match) if callable(when) else table.decide(when))

    story = {"cause": cause, "winner": winner}
    told = [view_of(table, who)["outcome"] for _, who in table.match.players]
    assert told == [story | {"result": result} for result in results]
    public = public_view_of(table)
    assert (public["outcome"], public["status"]) == (story | {"result": None}, "abandoned")
    assert (public["winner"], public["turn"]) == (None, None)
    assert revealed_at_the_end(table.match) == {"cause": cause}
    assert find_fault(table.match, table.commits) is None
    assert table.decide(VOID).code == table.decide(ruling(0)).code == "match_over"


def test_one_who_leaves_a_table_of_four_has_abandoned_it_whoever_wins():
    table, dice = Table(*FULL, leaves(BETO)), random.Random(40)
    left = {"cause": "left", "winner": None, "result": "abandoned"}
    assert (view_of(table, BETO)["outcome"], view_of(table, ANA)["outcome"]) == (left, None)
    while not table.match.over:
        table.play(dice)
    winner = table.match.game.winner
    result = "won" if winner == 0 else "lost"
    assert view_of(table, CARLA)["outcome"] == {
        "cause": "played",
        "winner": winner,
        "result": result,
    }
    assert view_of(table, BETO)["outcome"] == left


@pytest.mark.parametrize("given", [FULL[:2], CUTTING])
def test_it_costs_nothing_to_leave_before_the_deal_a_table_that_goes_on(given):
    told = view_of(Table(*given, leaves(BETO)), BETO)["outcome"]
    assert told == {"cause": "left", "winner": None, "result": "none"}


def test_a_sign_up_keeps_the_match_and_spoils_no_play():
    table, account = Table(*TWO), Occupant(ANA.id, "account")
    seen = table.match
    table.store(table.decide(command(NoteSignUp, account)))
    assert (seen.kept, table.match.kept) == (False, True)
    assert table.decide(command(NoteSignUp, account)).code == "already_account"

    play, player = rules.legal_plays(seen.game)[0], seen.seats[seen.game.turn]
    for stale in (seen.seq - 1, seen.seq + 2):
        assert table.decide(command(PlayCard, player, seq=stale, **play)).code == "stale_seq"
    table.store(table.decide(command(PlayCard, player, seq=seen.seq, **play)))
    table.store(table.decide(leaves(BETO)))
    revealed = revealed_at_the_end(table.match)
    assert revealed["results"] == ["won", "abandoned"]
    assert revealed["players"][0] == {"id": "ana", "kind": "account", "began_as_guest": True}


def test_strangers_are_rated_only_if_all_sat_down_with_an_account_and_somebody_wins():
    accounts = [Occupant(who.id, "account") for who in PEOPLE]
    assert Table(paired(*accounts)).match.rated
    assert not Table(paired(*accounts), VOID).match.rated
    assert not Table(paired(ANA, *accounts[1:])).match.rated
    assert not Table(paired(ANA, *accounts[1:]), command(NoteSignUp, accounts[0])).match.rated
