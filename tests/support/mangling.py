"""Spoiling good JSON, for fuzzing."""

import json

NASTY = [
    *(None, True, -1, 0, 1.5, 2**31, 2**64, 1e308, float("nan"), float("inf")),
    *(
        "",
        " ",
        "\0",
        "a\0b",
        "\ud800",
        "7H\udfff",
        "ñ" * 300,
        "'; --",
        "<script>",
        "%s{}",
        "\u202e",
    ),
    *([], [[]], [None], ["7H", "7H"], {}, {"": {}}, {"\ud800": "\0"}),
]


def mangle(value, dice):
    """`value` as bytes, with one part of it or a few of its bytes changed."""
    if dice.random() < 0.75:
        return json.dumps(_with_nasty_part(value, dice)).encode()
    data = bytearray(json.dumps(value).encode())
    for _ in range(dice.randint(1, 3)):
        place = dice.randrange(len(data) + 1)
        data[place : place + dice.randint(0, 4)] = dice.randbytes(dice.randint(0, 3))
    return bytes(data)


def _with_nasty_part(value, dice):
    if not isinstance(value, dict | list) or not value or dice.random() < 0.1:
        return dice.choice(NASTY)
    changed = value.copy()
    key = dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if dice.random() < 0.15:
        del changed[key]
    else:
        changed[key] = _with_nasty_part(value[key], dice)
    return changed
