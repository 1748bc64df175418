"""Records from outside."""

import json
import random

import pytest

from cuarenta_rules import Game, IllegalPlayError, RecordError, read_record, replay
from tests.support.mangling import mangle


def played(plays=45):
    game = Game("ab" * 32, cut="ñ")
    for _ in range(plays):
        game.play(**game.legal[0])
    return game


RECORD = played().record().to_json()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_file_reads_the_same_however_it_was_saved(encoding):
    text = json.dumps(RECORD, indent=2, ensure_ascii=False).lower().replace("\n", "\r\n")
    assert read_record(text.encode(encoding)) == played().record()


@pytest.mark.parametrize(
    ("change", "code", "place"),
    [
        ({"format": 2}, "bad_record", "format"),
        ({"ruleset": "otra"}, "bad_record", "ruleset"),
        ({"dealer": True}, "bad_record", "dealer"),
        ({"start": [0, 39]}, "bad_record", "start"),
        ({"decks": [RECORD["decks"][0][:39]]}, "bad_record", "decks[0]"),
        ({"plays": [{"card": "8H"}]}, "bad_record", "plays[0].card"),
        ({"plays": RECORD["plays"][:3] * 2}, "illegal_play", "plays[3]"),
        ({"decks": RECORD["decks"][:1]}, "illegal_play", "plays[40]"),
        ({"commitment": "00"}, "bad_shuffle", "commitment"),
        ({"dealer": 1 - RECORD["dealer"]}, "bad_shuffle", "dealer"),
        ({"decks": RECORD["decks"][::-1]}, "bad_shuffle", "decks[0]"),
    ],
)
def test_a_fault_is_named_with_its_place(change, code, place):
    with pytest.raises(RecordError) as raised:
        replay(read_record(json.dumps(RECORD | change).encode()))
    assert (raised.value.code, raised.value.message.partition(":")[0]) == (code, place)


def test_a_mangled_record_is_replayed_or_refused_in_words():
    dice, short, codes = random.Random(40), played(6).record().to_json(), set()
    for _ in range(3000):
        try:
            replay(read_record(mangle(short, dice)))
        except RecordError as error:
            assert error.message.encode() and error.message.isprintable()
            codes.add(error.code)
    assert codes == {"bad_record", "bad_shuffle", "illegal_play"}


def test_a_game_refuses_an_illegal_play_and_stays_as_it_was():
    game = played(0)
    before = game.state
    with pytest.raises(IllegalPlayError, match="not in the hand"):
        game.play(before.stock[0])
    assert game.state == before
