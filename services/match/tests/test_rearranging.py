"""Changing who sits where at a friends' table."""

import pytest

from cuarenta_contracts.commands import (
    AbandonMatch,
    ChangeSeat,
    CutDeck,
    HandOverSeat,
    RemoveRival,
    SeatRival,
)
from cuarenta_match.domain.seating import STAND_IN
from tests.support.table import (
    ANA,
    BETO,
    CARLA,
    DORA,
    FULL,
    PEOPLE,
    Table,
    command,
    join,
    paired,
    start,
)

WITH_A_RIVAL = [start(cut=True, rivals=(None, None, None, "r")), join(BETO)]
REMATCH = start(held_for=("ana", "beto", "carla", "dora"), tally=(2, 1))


def test_a_host_who_changes_seat_is_still_the_host_and_cuts_anew():
    table = Table(*WITH_A_RIVAL, command(CutDeck, ANA, text="ya"), command(ChangeSeat, ANA, seat=2))
    assert table.match.seats[:3] == (None, BETO, ANA)
    assert (table.match.host_seat, table.match.to_cut) == (2, [0, 1, 2])
    assert table.match.departure_of(ANA.id) is None
    table.store(table.decide(command(RemoveRival, ANA, seat=3)))
    assert table.match.seats == (None, BETO, ANA, None)
    table.store(table.decide(command(AbandonMatch, ANA)))
    assert table.match.ending.cause == "cancelled"


@pytest.mark.parametrize(
    ("given", "kind", "player", "seat", "code"),
    [
        (WITH_A_RIVAL, ChangeSeat, BETO, 3, "seat_taken"),
        (WITH_A_RIVAL, ChangeSeat, BETO, 4, "invalid_request"),
        (WITH_A_RIVAL, ChangeSeat, CARLA, 2, "not_found"),
        (WITH_A_RIVAL, RemoveRival, BETO, 3, "not_host"),
        (WITH_A_RIVAL, RemoveRival, ANA, 1, "no_rival"),
        (WITH_A_RIVAL, HandOverSeat, ANA, 1, "not_away"),
        ([*WITH_A_RIVAL, join(CARLA)], RemoveRival, ANA, 3, "match_begun"),
        ([*WITH_A_RIVAL, join(CARLA)], HandOverSeat, ANA, 3, "not_away"),
        ([*WITH_A_RIVAL, join(CARLA)], HandOverSeat, ANA, 0, "not_away"),
        ([REMATCH], ChangeSeat, ANA, 1, "seats_fixed"),
        ([start(seats=2)], ChangeSeat, ANA, 1, "seats_fixed"),
        ([start(seats=2, cut=True), join(BETO)], HandOverSeat, ANA, 1, "seats_fixed"),
        ([paired(ANA)], ChangeSeat, ANA, 1, "seats_fixed"),
        ([paired(*PEOPLE, tournament="copa", cut=True)], HandOverSeat, ANA, 1, "seats_fixed"),
    ],
)
def test_refusals(given, kind, player, seat, code):
    assert Table(*given).decide(command(kind, player, seat=seat)).code == code


def test_changing_seat_cannot_grow_a_log_without_end():
    table = Table(start(), *(command(ChangeSeat, ANA, seat=1 + n % 2) for n in range(30)))
    assert table.decide(command(ChangeSeat, ANA, seat=3)).code == "seats_fixed"


def test_only_the_seat_on_turn_is_handed_over():
    table = Table(*FULL)
    turn = table.match.game.turn
    asker = PEOPLE[turn - 1]
    assert table.decide(command(HandOverSeat, asker, seat=(turn + 1) % 4)).code == "not_away"
    table.store(table.decide(command(HandOverSeat, asker, seat=turn)))
    assert table.match.rival_on_turn == STAND_IN


def test_a_rival_in_a_held_seat_inherits_no_tally():
    table = Table(REMATCH, command(SeatRival, ANA, rival="r", seat=1))
    assert table.match.tally == [0, 0]
    for asked in (command(RemoveRival, ANA, seat=1), join(BETO), join(CARLA), join(DORA)):
        table.store(table.decide(asked))
    assert (table.match.status, table.match.tally) == ("playing", [2, 1])
