"""The public events show no hidden card, and no field that isn't marked as public."""

import json
from dataclasses import dataclass, fields, replace
from typing import Annotated, Literal, get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cuarenta_rules as rules
from cuarenta_contracts.base import Occupant
from cuarenta_contracts.events import MatchData, UnknownData, read_event, type_of
from cuarenta_contracts.wire import MalformedError, encode
from cuarenta_match.domain.events import Event, MatchStarted, event_for
from cuarenta_match.feed.public import public_event
from cuarenta_match.feed.shown import show
from cuarenta_match.log import codec
from cuarenta_rules.visibility import Public

SEATS = (Occupant(id="ana", kind="account"), Occupant(id="zoila", kind="rival")) * 2
TABLES = [(rules.TEMPORADA, 2), (rules.QUITO, 2), (rules.QUITO, 4)]


def published(events):
    sent = [
        encode(public_event("m", seq, 1796591045.12, str(seq), show(event), SEATS))
        for seq, event in enumerate(events, 1)
    ]
    for each in sent:
        assert json.loads(read_event(each).model_dump_json()) == json.loads(each)
    return sent


def replayed(deck, plays, table=TABLES[0]):
    ruleset, seats = table
    return rules.replay(rules.Record(ruleset, 0, (tuple(deck),), tuple(plays), seats=seats))


@given(
    st.sampled_from(TABLES),
    st.permutations(rules.DECK),
    st.integers(0, 39),
    st.randoms(use_true_random=False),
)
def test_changing_hidden_cards_changes_no_public_event(table, deck, count, dice):
    plays, state = [], replayed(deck, [], table).state
    while len(plays) < count and (legal := rules.legal_plays(state)):
        play = dice.choice(legal)
        plays.append((play["card"], tuple(play["take"])))
        state = replayed(deck, plays, table).state

    # A ronda is announced, so the rules do show how many cards of one rank a hand was dealt.
    hidden = [*sum(state.hands, ()), *state.stock]
    for _ in range(50):
        swaps = dict(zip(hidden, dice.sample(hidden, len(hidden)), strict=True))
        other = [swaps.get(card, card) for card in deck]
        if [announced(hand, swaps) for hand in state.dealt] == [
            announced(h, {}) for h in state.dealt
        ]:
            break
    else:
        other = [*deck[: 40 - len(state.stock)], *reversed(state.stock)]
    before, after = (replayed(each, plays, table).events for each in (deck, other))
    assert published(after) == published(before)


def announced(hand, swaps):
    ranks = [swaps.get(card, card)[0] for card in hand]
    return [ranks.count(rank) if ranks.count(rank) > 2 else 0 for rank in ranks]


def test_a_start_shows_its_commitment_and_none_of_its_secrets():
    start = MatchStarted("temporada", "5eed", SEATS[0], None, "invite", "beto", True)
    assert published([start]) == published([replace(start, invite="other", reserved_for=None)])
    assert json.loads(published([start])[0]) == {
        "cursor": "1",
        "specversion": "1.0",
        "id": "m:1",
        "source": "cuarenta/match",
        "type": "cuarenta.match_started",
        "subject": "m",
        "time": "2026-12-06T21:04:05.120Z",
        "datacontenttype": "application/json",
        "data": {
            "seq": 1,
            "type": "match_started",
            "ruleset": "temporada",
            "commitment": rules.Shuffle("5eed").commitment,
            "rival": None,
            "cut": True,
            "seats": 2,
            "strangers": False,
            "tournament": None,
        },
    }


def test_a_field_that_is_added_to_an_event_stays_private_unless_it_is_marked():
    @dataclass(frozen=True, slots=True)
    class WithSecrets(rules.CardPlayed):
        next_card: str = "KS"
        audience: Literal["public"] = "public"
        note: Annotated[str, "public"] = "KS"

    @dataclass(frozen=True, slots=True)
    class WithNews(WithSecrets):
        slammed: Public[bool] = True

    before, secret, news = (kind(0, "7H", ()) for kind in (rules.CardPlayed, WithSecrets, WithNews))
    assert b"KS" in encode(codec.encode([secret]))
    assert published([secret]) == published([before])
    for seat in (0, 1, None):
        assert event_for(secret, seat, 1) == event_for(before, seat, 1)
        assert event_for(news, seat, 1) == event_for(before, seat, 1) | {"slammed": True}


def test_the_secret_fields_are_these():
    """Marking one of them as `Public` gives it to everybody, so that takes a change here too."""
    secrets = {
        kind.type: hidden
        for kind in get_args(Event)
        if (hidden := " ".join(f.name for f in fields(kind) if f.name not in kind.public_fields))
    }
    assert secrets == {
        "match_started": "seed host invite reserved_for held_for tally time_control",
        "player_joined": "player",
        "cards_dealt": "hands stock",
    }


def test_every_stored_event_has_a_model():
    assert {*map(type_of, get_args(MatchData))} == {
        f"cuarenta.{kind.type}" for kind in get_args(Event)
    }


def test_a_reader_passes_over_a_new_event_and_refuses_a_malformed_one():
    [award] = map(json.loads, published([rules.Award(1, "caida", 2, True, 2)]))
    assert read_event(json.dumps(award).encode()).data.player == "zoila"
    new = read_event(json.dumps(award | {"data": {"seq": 1, "type": "chat"}}).encode())
    assert new.data == UnknownData(seq=1, type="chat")
    with pytest.raises(MalformedError, match=r"data\.award\.seat: Field required"):
        read_event(json.dumps(award | {"data": {"seq": 1, "type": "award"}}).encode())
