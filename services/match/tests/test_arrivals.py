"""Among strangers and in tournaments, the deal waits until every seat has turned up."""

import json

import pytest
from msgspec.structs import replace

from cuarenta_contracts.commands import AbandonMatch, CutDeck, TurnUp
from cuarenta_contracts.wire import encode
from cuarenta_match.domain.decisions import decide, time_out
from cuarenta_match.domain.match import Commit, apply
from cuarenta_match.log import codec
from cuarenta_match.projections.timers import Timer, timer_of
from cuarenta_match.settings import MatchSettings
from tests.support.table import ANA, BETO, CARLA, DORA, PEOPLE, SEED, Table, command, paired

SETTINGS = MatchSettings(secret="-" * 32)


class PairedTable(Table):
    def decide(self, asked):
        control = SETTINGS.time_control(bool(getattr(asked, "tournament", None)))
        return decide(self.match, asked, lambda: SEED, control)


def turn_up(*players):
    return [command(TurnUp, player) for player in players]


@pytest.mark.parametrize("tournament", [None, "copa"])
def test_the_last_to_turn_up_brings_the_deal(tournament):
    table = PairedTable(paired(*PEOPLE, tournament=tournament), *turn_up(DORA, ANA, BETO))
    assert (table.match.status, table.match.absent) == ("waiting", (2,))
    assert table.decide(*turn_up(ANA)).code == "already_there"
    table.store(table.decide(*turn_up(CARLA)))
    assert (table.match.status, table.match.absent) == ("playing", ())


def test_whoever_cuts_has_turned_up():
    cuts = [command(CutDeck, player, text="ya") for player in PEOPLE]
    assert (
        PairedTable(paired(*PEOPLE, tournament="copa", cut=True), *cuts).match.status == "playing"
    )


@pytest.mark.parametrize(
    ("tournament", "came", "winner"),
    [
        (None, [ANA, CARLA], None),
        (None, [], None),
        ("copa", [ANA, BETO, CARLA], 0),
        ("copa", [BETO, DORA], 1),
        ("copa", [ANA, BETO], None),
        ("copa", [], None),
    ],
)
def test_only_a_tournament_gives_a_no_show_to_the_side_that_came(tournament, came, winner):
    table = PairedTable(paired(*PEOPLE, tournament=tournament), *turn_up(*came))
    table.store(time_out(table.match))
    assert (table.match.ending.cause, table.match.ending.winner) == ("no_show", winner)
    assert table.match.absent == tuple(n for n, who in enumerate(PEOPLE) if who not in came)


def test_the_time_to_turn_up_runs_from_when_the_table_filled():
    table = PairedTable(paired(ANA), *turn_up(ANA))
    assert timer_of(table.match, SETTINGS) == Timer("player", SETTINGS.invite_seconds)
    for at, asked in ((100, paired(BETO, CARLA, DORA)), (110, *turn_up(BETO))):
        table.match = apply(
            "m", table.match, Commit(table.match.seq + 1, "c", at, table.decide(asked))
        )
        assert timer_of(table.match, SETTINGS) == Timer("arrival", 120)
    assert timer_of(PairedTable(paired(*PEOPLE, tournament="copa")).match, SETTINGS).due_at == 300
    both = SETTINGS.model_copy(update={"arrival_seconds": 7})
    assert both.time_control(True) == both.time_control(False)


def test_a_stranger_may_leave_a_full_table_that_waits_and_an_entrant_forfeits():
    stand_up = command(AbandonMatch, BETO, only_if_waiting=True)
    match = PairedTable(paired(*PEOPLE), *turn_up(ANA), stand_up).match
    assert (match.status, match.seats[1], match.absent) == ("waiting", None, (2, 3))

    table = PairedTable(paired(*PEOPLE, tournament="copa"))
    assert table.decide(stand_up).code == "match_begun"
    table.store(table.decide(replace(stand_up, only_if_waiting=False)))
    assert (table.match.ending.cause, table.match.ending.winner) == ("left", 0)


def test_a_table_that_an_earlier_release_opened_is_dealt_once_it_is_full():
    [started] = json.loads(encode(codec.encode(PairedTable().decide(paired(ANA)))))
    del started["time_control"]["arrival_seconds"]
    table = PairedTable()
    table.store(codec.decode(codec.FORMAT, json.dumps([started])))
    table.store(table.decide(paired(BETO, CARLA, DORA)))
    assert table.match.status == "playing"
