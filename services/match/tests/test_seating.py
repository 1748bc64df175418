"""Tables of four: sitting down, leaving, and what each seat is told."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import cuarenta_rules as rules
from cuarenta_contracts.base import Occupant
from cuarenta_contracts.commands import (
    AbandonMatch,
    CutDeck,
    JoinMatch,
    SeatRival,
)
from cuarenta_match.domain.decisions import time_out
from cuarenta_match.domain.events import PlayerLeft
from cuarenta_match.domain.records import find_fault, players_of, record_of
from cuarenta_match.domain.seating import STAND_IN
from cuarenta_match.views import seat_updates, turn_of
from tests.support.table import (
    ANA,
    BETO,
    CARLA,
    CUTTING,
    DORA,
    FULL,
    PEOPLE,
    SEED,
    Table,
    command,
    join,
    paired,
    start,
)

REMATCH = start(CARLA, held_for=("ana", None, "carla", "dora"), rivals=(None, "r", None, None))
DEAL = ["dealer_drawn", "cards_dealt"]


@pytest.mark.parametrize(
    ("before", "when", "then"),
    [
        ([], start(rivals=(None, "r", "r", "r")), ["match_started", *["rival_seated"] * 3, *DEAL]),
        ([], start(seats=3), "invalid_request"),
        ([], start(ruleset="cuenca"), "invalid_request"),
        ([], start(ruleset="temporada"), "invalid_request"),
        ([], start(rivals=("r", None, None, None)), "invalid_request"),
        ([], start(held_for=("beto", None, None, None)), "invalid_request"),
        ([start()], command(JoinMatch, BETO), "other_ruleset"),
        ([start()], join(BETO, seat=0), "seat_taken"),
        ([start(), join(BETO)], join(BETO), "already_seated"),
        (FULL[:3], join(DORA), ["player_joined", *DEAL]),
        (FULL[:3], command(SeatRival, ANA, rival="r"), ["rival_seated", *DEAL]),
        (FULL[:3], command(SeatRival, BETO, rival="r"), "not_host"),
        (FULL[:3], command(AbandonMatch, BETO), ["player_left"]),
        (FULL[:3], command(AbandonMatch, ANA), ["match_abandoned"]),
        (FULL[:3], command(AbandonMatch, BETO, reason="expired"), ["match_abandoned"]),
        (FULL, command(AbandonMatch, ANA), ["player_left"]),
        ([*FULL, command(AbandonMatch, BETO)], join(BETO), "invite_taken"),
        ([*FULL, command(AbandonMatch, BETO)], command(AbandonMatch, BETO), "match_over"),
        ([*CUTTING, command(AbandonMatch, BETO)], command(AbandonMatch, ANA), ["match_abandoned"]),
        (
            [*CUTTING, command(CutDeck, ANA, text="")],
            command(AbandonMatch, BETO),
            ["player_left", *DEAL],
        ),
        ([REMATCH], join(BETO), "invite_taken"),
        ([REMATCH], join(DORA, seat=0), "seat_taken"),
        ([start(), *[join(BETO), command(AbandonMatch, BETO)] * 30], join(BETO), "invite_taken"),
        ([], paired(*PEOPLE, tournament="t"), ["match_started", *["player_joined"] * 3, *DEAL]),
        ([], paired(ANA, BETO, tournament="t"), "invalid_request"),
        ([], paired(ANA, ANA), "invalid_request"),
        ([start()], paired(BETO), "match_begun"),
        ([paired(ANA)], paired(BETO, ANA), "already_seated"),
        ([paired(ANA, BETO, CARLA)], paired(DORA, Occupant("eva", "guest")), "match_begun"),
        ([paired(ANA, BETO)], paired(CARLA, DORA), ["player_joined", "player_joined", *DEAL]),
        ([paired(ANA, BETO)], command(AbandonMatch, ANA), ["player_left"]),
        ([paired(ANA)], command(AbandonMatch, ANA), ["match_abandoned"]),
        ([paired(*PEOPLE)], command(AbandonMatch, BETO), ["match_abandoned"]),
    ],
)
def test_a_command_gives_events_or_a_refusal(before, when, then):
    decided = Table(*before).decide(when)
    if isinstance(decided, rules.Refusal):
        assert decided.code == then
    else:
        assert [event.type for event in decided if event.type != "award"] == then


def test_a_rematch_seats_each_as_before_whoever_asks_first():
    match = Table(REMATCH, replace(REMATCH, player=DORA), join(ANA)).match
    assert [who.id for who in match.seats] == ["ana", "r", "carla", "dora"]
    assert match.host_seat == 2


def test_idle_people_are_replaced_until_the_last_ends_the_match():
    table, dice = Table(*FULL), random.Random(4)
    first = table.match.game.turn
    for idle in range(3):
        assert time_out(table.match) == (PlayerLeft((first + idle) % 4, "idle", STAND_IN),)
        table.store(time_out(table.match))
        assert (turn := turn_of(table.match, "c")).view["seat"] == (first + idle) % 4
        assert turn.rival == STAND_IN
        table.play(dice)
    assert time_out(table.match) == (rules.MatchAbandoned((first + 3) % 4, "idle"),)


def test_a_match_that_a_rival_finishes_is_the_librarys_own():
    table, game = Table(*FULL), rules.Game(SEED, "", rules.QUITO, 4)
    dice, same_dice = random.Random(4), random.Random(4)
    while game.legal:
        if len(game.record().plays) == 7:
            table.store(table.decide(command(AbandonMatch, CARLA)))
        table.play(dice)
        game.play(**same_dice.choice(game.legal))
    assert record_of(table.match) == game.record().to_json()
    assert find_fault(table.match, table.commits) is None
    took_over = players_of(table.match)[2]
    assert took_over["took_over_from"] == {"id": "carla", "kind": "guest", "play": 7}
    assert "carla" not in [each.player for each in seat_updates(table.match, table.commits[-1:], 0)]


@settings(max_examples=40)
@given(st.integers(0, 45), st.randoms(use_true_random=False))
def test_nobody_is_told_a_card_of_a_partners_hand_or_an_opponents(plays, dice):
    table = Table(*FULL)
    for _ in range(plays):
        table.play(dice)
    game = table.match.game
    deals = [
        n for n, each in enumerate(table.commits) for e in each.events if e.type == "cards_dealt"
    ]
    for seat, update in enumerate(seat_updates(table.match, table.commits[deals[-1] :], None)):
        events = [json.loads(bytes(event)) for event in update.events]
        this_deal = events[[event["type"] for event in events].index("cards_dealt") :]
        told = json.dumps(this_deal) + bytes(update.view).decode()
        unplayed = [*sum(game.hands, ()), *game.stock]
        assert {card for card in unplayed if f'"{card}"' in told} == set(game.hands[seat])
