"""Given these commands, when that one comes, then…"""

import random

import pytest
from msgspec.structs import replace

from cuarenta_contracts.base import Occupant
from cuarenta_contracts.commands import AbandonMatch, CutDeck, JoinMatch, PlayCard, StartMatch
from cuarenta_contracts.wire import encode
from cuarenta_match.domain.decisions import decide, time_out
from cuarenta_match.domain.match import Commit, apply
from cuarenta_match.domain.records import record_of
from cuarenta_match.log import codec
from cuarenta_rules import Game, Refusal, legal_plays

SEED = "40" * 32
ANA, BETO, CARLA = (Occupant(id=id, kind="account") for id in ("ana", "beto", "carla"))


def command(kind, player, **fields):
    return kind(id="c", match_id="m", player=player, **fields)


def after(match, asked, commits=None):
    commit = Commit(match.seq + 1 if match else 1, "c", 0, decide(match, asked, lambda: SEED))
    if commits is not None:
        commits.append(commit)
    return apply("m", match, commit)


def given(*commands, commits=None):
    match = None
    for each in commands:
        match = after(match, each, commits)
    return match


INVITE = command(StartMatch, ANA, invite="i", cut=True)
JOIN = command(JoinMatch, BETO)
ANA_CUTS, BETO_CUTS = (command(CutDeck, who, text=who.id) for who in (ANA, BETO))


@pytest.mark.parametrize(
    ("before", "when", "then"),
    [
        ([], command(StartMatch, ANA, rival="r"), ["match_started", "dealer_drawn", "cards_dealt"]),
        ([], INVITE, ["match_started"]),
        ([], JOIN, "not_found"),
        ([INVITE], JOIN, ["player_joined"]),
        ([INVITE], command(JoinMatch, ANA), "own_invite"),
        ([INVITE], BETO_CUTS, "not_found"),
        ([INVITE, JOIN], command(JoinMatch, CARLA), "invite_taken"),
        ([command(StartMatch, ANA, reserved_for="carla")], JOIN, "invite_taken"),
        ([INVITE, command(AbandonMatch, ANA)], JOIN, "match_over"),
        ([INVITE, ANA_CUTS, JOIN], ANA_CUTS, "already_cut"),
        ([INVITE, ANA_CUTS, JOIN], BETO_CUTS, ["deck_cut", "dealer_drawn", "cards_dealt"]),
        ([INVITE, JOIN], command(PlayCard, ANA, card="7H", seq=1), "stale_seq"),
        ([INVITE, JOIN], command(PlayCard, ANA, card="7H", seq=2), "not_your_turn"),
    ],
)
def test_a_command_gives_events_or_a_refusal(before, when, then):
    decided = decide(given(*before), when, lambda: SEED)
    if isinstance(decided, Refusal):
        assert decided.code == then
    else:
        assert [event.type for event in decided if event.type != "award"] == then


@pytest.mark.parametrize(
    ("before", "seat", "reason"),
    [([INVITE], 0, "expired"), ([INVITE, JOIN], 0, "idle"), ([INVITE, JOIN, ANA_CUTS], 1, "idle")],
)
def test_a_time_out_falls_on_whoever_is_awaited(before, seat, reason):
    (event,) = time_out(given(*before))
    assert (event.seat, event.reason) == (seat, reason)


def test_a_whole_match_is_the_librarys_own_and_comes_back_from_storage():
    dice, game, commits = random.Random(40), Game(SEED, "ana|beto"), []
    match = given(INVITE, JOIN, BETO_CUTS, ANA_CUTS, commits=commits)
    while legal := legal_plays(match.game):
        play, player = dice.choice(legal), match.seats[match.game.turn]
        match = after(match, command(PlayCard, player, seq=match.seq, **play), commits)
        game.play(**play)
    assert record_of(match) == game.record().to_json()

    again = None
    for commit in commits:
        events = codec.decode(codec.FORMAT, encode(codec.encode(commit.events)).decode())
        again = apply("m", again, replace(commit, events=events))
    assert again == match and match.game == game.state
    with pytest.raises(ValueError, match="gap"):
        apply("m", apply("m", None, commits[0]), commits[2])


@pytest.mark.parametrize("plays", [0, 1, 10, 39, 40, 41, 85])
def test_a_match_that_is_left_has_the_record_of_all_before(plays):
    dice, game, commits = random.Random(40), Game(SEED, "ana|beto"), []
    match = given(INVITE, JOIN, BETO_CUTS, ANA_CUTS, commits=commits)
    for _ in range(plays):
        play, player = dice.choice(legal_plays(match.game)), match.seats[match.game.turn]
        match = after(match, command(PlayCard, player, seq=match.seq, **play), commits)
        game.play(**play)
    left = record_of(after(match, command(AbandonMatch, BETO), commits))
    assert left == game.record().to_json() | {"abandoned": 1}
