"""Who can play in the arena: the rivals, the baselines, and any `module:function`."""

import random
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any, Final, TypeAlias

from cuarenta_client.bots import BotError, load_bot
from cuarenta_rules import LegalPlay, View, parse_card

from ..response import RESPONSES
from ..roster import RIVALS, ROSTER
from .plays import History, greediest
from .tricks import TRICKS, Trick, play_trick

Contestant: TypeAlias = Callable[[View, History, bytes], Mapping[str, Any]]


def at_random(view: View, _: History, dice: bytes) -> LegalPlay:
    return view["legal"][int.from_bytes(dice) % len(view["legal"])]


def greedy(view: View, history: History, dice: bytes) -> LegalPlay:
    best = greediest(view, history)
    return best[int.from_bytes(dice) % len(best)]


def _compiled(choose: Callable[..., int], *options: bool) -> Contestant:
    """A baseline that runs in the engine, from a function of a workspace, a turn and dice."""
    import numpy as np

    from ..questions import dice_of, encode_turn, play_of
    from ..thinking import workspace

    def play(view: View, history: History, dice: bytes) -> LegalPlay:
        turn = np.array(encode_turn(view, history), np.int64)
        return play_of(choose(workspace(), turn, dice_of(dice), *options), view)

    # Any turn compiles it now, so that no play is charged with the time.
    choose(workspace(), np.array([0x11111, 0, 0, 0, 0, 2], np.int64), 0, *options)
    return play


def _load_sampling() -> Contestant:
    from ..engine.sampling import choose_by_sampling

    return _compiled(choose_by_sampling)


def _load_counting(*, sampled: bool) -> Contestant:
    from ..engine.counting import choose_by_counting

    return _compiled(choose_by_counting, sampled)


def _load_rival(rival_id: str) -> Contestant:
    from ..compiling import load_or_compile
    from ..player import choose_play

    load_or_compile()
    return partial(choose_play, rival_id)


def _load_trick(trick: Trick) -> Contestant:
    contestant(ROSTER[-1].id)  # It plays on that rival's engine.
    return partial(play_trick, trick)


def _load_response(level: int) -> Contestant:
    from ..response.player import load_response

    return load_response(level)


_BASELINES: Final[dict[str, Callable[[], Contestant]]] = {
    "random": lambda: at_random,
    "greedy": lambda: greedy,
    "counter": partial(_load_counting, sampled=False),
    "sampler": partial(_load_counting, sampled=True),
    "sampling": _load_sampling,
    **{name: partial(_load_trick, trick) for name, trick in TRICKS.items()},
    **{name: partial(_load_response, level) for name, level in RESPONSES.items()},
}


def proper_name(text: str) -> str:
    """The name of the contestant that `text` means. A level stands for its rival."""
    name = text.strip()
    if ":" in name:
        return name
    name = name.lower()
    if name.isdecimal() and 1 <= int(name) <= len(ROSTER):
        return ROSTER[int(name) - 1].id
    if name in RIVALS or name in _BASELINES:
        return name
    raise BotError(
        f"there is no contestant {text!r}. Give a level from 1 to {len(ROSTER)}, a rival"
        f" ({', '.join(RIVALS)}), a baseline ({', '.join(_BASELINES)}) or module:function."
    )


@cache
def contestant(name: str) -> Contestant:
    if name in RIVALS:
        return _load_rival(name)
    return _BASELINES[name]() if name in _BASELINES else _load_bot(name)


def _load_bot(name: str) -> Contestant:
    bot = load_bot(name, parse_card)

    def play(view: View, history: History, dice: bytes) -> Mapping[str, Any]:
        random.seed(dice)  # A bot that uses `random` then plays the same in every run.
        return bot(view, history)

    return play
