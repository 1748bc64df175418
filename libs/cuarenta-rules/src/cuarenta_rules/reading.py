"""Reading a record that came from outside, with errors that name the place and the cause."""

import json
import re
from collections import Counter
from contextlib import suppress
from typing import Any, Final

from .cards import DECK, Card, Cards, parse_card
from .record import FORMAT, Record, RecordError
from .ruleset import RULESETS, Ruleset
from .shuffle import Shuffle

_AS_WRITTEN: Final = {card: card for card in DECK}


def read_record(content: bytes) -> Record:
    """Read a record file: JSON in UTF-8, UTF-16 or UTF-32, with or without a BOM."""
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        raise _bad(f"byte {error.start}", "the file is not UTF-8 or UTF-16 text") from None
    if not text.strip():
        raise _bad("the file", "it is empty")
    try:
        data = json.loads(re.sub(r"\r\n?", "\n", text))
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise _bad(place, f"not valid JSON ({_slip(error)})") from None
    except RecursionError:
        raise _bad("the file", "its JSON is nested too deeply") from None
    except ValueError:
        raise _bad("the file", "it holds a number that is too long") from None
    return parse_record(data)


def parse_record(data: object) -> Record:
    """Check a record's decoded JSON. Keys that it doesn't know are ignored."""
    if not isinstance(data, dict):
        raise _bad("the record", "expected a JSON object")
    for key in ("format", "ruleset", "dealer", "decks", "plays"):
        if key not in data:
            raise _bad(key, "missing")
    if _whole(data["format"]) != FORMAT:
        raise _bad("format", f"expected the number {FORMAT}, found {_shown(data['format'])}")
    ruleset = RULESETS.get(_text(data["ruleset"], "ruleset").strip().lower())
    if ruleset is None:
        raise _bad("ruleset", f"expected {' or '.join(RULESETS)}, found {_shown(data['ruleset'])}")
    seed, abandoned = _hex(data, "seed"), data.get("abandoned")
    cut = "" if data.get("cut") is None else _text(data["cut"], "cut")
    seats = _seats(data.get("seats"), ruleset)
    return Record(
        ruleset=ruleset,
        dealer=_seat(data["dealer"], "dealer", seats),
        decks=tuple(_deck(deck, place) for place, deck in _items(data["decks"], "decks")),
        plays=tuple(_play(play, place) for place, play in _items(data["plays"], "plays")),
        start=_start(data.get("start"), ruleset),
        abandoned=None if abandoned is None else _seat(abandoned, "abandoned", seats),
        shuffle=None if seed is None else Shuffle(seed, cut),
        commitment=_hex(data, "commitment"),
        seats=seats,
    )


def _bad(place: str, cause: str) -> RecordError:
    return RecordError("bad_record", f"{place}: {cause}")


def _slip(error: json.JSONDecodeError) -> str:
    """The usual slips of editing and pasting by name, and otherwise the parser's own words."""
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if after.startswith("```"):
        return "remove the ``` line"
    if after.startswith(("//", "/*", "#")):
        return "remove the comment"
    if (before.endswith(",") and after.startswith(("]", "}"))) or "trailing comma" in error.msg:
        return "remove the comma before the closing bracket"
    if after.startswith(tuple("'‘’“”")):
        return 'text goes in straight double quotes, "like this"'
    if error.msg == "Extra data":
        return "more follows the record's end"
    return error.msg if after.strip() else "it ends too soon"


def _shown(value: object) -> str:
    if isinstance(value, str):
        return f"the text {value!a:.40}"
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    return "null" if value is None else f"{value!a:.40}".lower()


def _whole(value: object) -> int | None:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if type(value) is int else None


def _text(value: object, place: str) -> str:
    if not isinstance(value, str):
        raise _bad(place, "expected text")
    try:
        value.encode()
    except UnicodeEncodeError:
        raise _bad(place, "holds half of a surrogate pair") from None
    return value


def _hex(data: dict[str, Any], key: str) -> str | None:
    return None if data.get(key) is None else _text(data[key], key).strip().lower()


def _items(value: object, place: str) -> list[tuple[str, object]]:
    if not isinstance(value, list):
        raise _bad(place, "expected a list")
    return [(f"{place}[{index}]", item) for index, item in enumerate(value)]


def _seats(value: object, ruleset: Ruleset) -> int:
    seats = 2 if value is None else _whole(value)
    if seats is None:
        raise _bad("seats", f"expected a number, found {_shown(value)}")
    try:
        ruleset.check_seats(seats)
    except ValueError as error:
        raise _bad("seats", f"{error!s:.80}") from None
    return seats


def _seat(value: object, place: str, seats: int) -> int:
    seat = _whole(value)
    if seat is None or seat not in range(seats):
        earlier = ", ".join(map(str, range(seats - 1)))
        raise _bad(place, f"expected the seat {earlier} or {seats - 1}, found {_shown(value)}")
    return seat


def _start(value: object, ruleset: Ruleset) -> tuple[int, ...]:
    if value is None:
        return (0, 0)
    scores = [_whole(score) for _, score in _items(value, "start")]
    allowed = [score for score in scores if score in range(0, ruleset.target, 2)]
    if len(scores) != 2 or allowed != scores:
        raise _bad("start", f"expected two even scores from 0 to {ruleset.target - 2}")
    return tuple(score or 0 for score in allowed)


def _card(value: object, place: str) -> Card:
    try:
        return parse_card(value)
    except ValueError as error:
        raise _bad(place, str(error)) from None


def _cards(value: object, place: str) -> Cards:
    if isinstance(value, list):
        with suppress(KeyError, TypeError):  # Most are clean, and need no place worked out.
            return tuple(map(_AS_WRITTEN.__getitem__, value))
    return tuple(_card(card, where) for where, card in _items(value, place))


def _deck(value: object, place: str) -> Cards:
    cards = _cards(value, place)
    faults = [f"{card} is there {n} times" for card, n in Counter(cards).items() if n > 1]
    faults += [f"{card} is missing" for card in DECK if card not in cards]
    if faults:
        found = f"expected each of the {len(DECK)} cards once, found {len(cards)} cards"
        raise _bad(place, f"{found}: {', '.join(faults[:4])}")
    return cards


def _play(value: object, place: str) -> tuple[Card, Cards | None]:
    if not isinstance(value, dict) or "card" not in value:
        raise _bad(place, 'expected an object with a "card"')
    card, take = _card(value["card"], f"{place}.card"), value.get("take")
    return card, None if take is None else _cards(take, f"{place}.take")
