"""The tricks that a person would try on level 14, each played by level 14 itself.

A trick names the plays that it would make in place of the usual one, and the engine picks the best
of them. None is tried in a deck's last deal, where counting shows the hands at two seats.
"""

from collections.abc import Callable
from typing import Final, NamedTuple

from cuarenta_rules import LegalPlay, View

from ..roster import ROSTER
from .plays import History, greediest, is_bait, is_caida, is_ronda


class Choice(NamedTuple):
    view: View
    history: History
    usual: LegalPlay

    @property
    def lays(self) -> list[LegalPlay]:
        return [play for play in self.view["legal"] if not play["take"]]

    @property
    def other_ranks(self) -> list[LegalPlay]:
        return [play for play in self.view["legal"] if play["card"][0] != self.usual["card"][0]]


class Trick(NamedTuple):
    plays: Callable[[Choice], list[LegalPlay]]
    price: float = 1.0
    """The most chance of winning that it gives up for one play, as the engine reckons it."""


def _decline_caida(choice: Choice) -> list[LegalPlay]:
    return choice.other_ranks if is_caida(choice.usual, choice.view) else []


def _pass_capture(choice: Choice) -> list[LegalPlay]:
    return [] if is_caida(choice.usual, choice.view) else choice.lays


def _bait(choice: Choice) -> list[LegalPlay]:
    return [play for play in _pass_capture(choice) if is_bait(play, choice.view)]


def _lay_from_pair(choice: Choice) -> list[LegalPlay]:
    return [] if choice.usual["take"] else _bait(choice)


def _lay_single(choice: Choice) -> list[LegalPlay]:
    singles = [play for play in choice.lays if not is_bait(play, choice.view)]
    return [] if choice.usual["take"] else singles


def _keep_ronda(choice: Choice) -> list[LegalPlay]:
    spends_it = is_ronda(choice.usual["card"], choice.history)
    return choice.other_ranks if spends_it and not is_caida(choice.usual, choice.view) else []


def _feign_greed(choice: Choice) -> list[LegalPlay]:
    deal = next(each["deal"] for each in reversed(choice.history) if each["type"] == "cards_dealt")
    return greediest(choice.view, choice.history) if deal == 0 else []


TRICKS: Final = {
    "hides-caida": Trick(_decline_caida, price=0.03),
    "hides-capture": Trick(_pass_capture, price=0.01),
    "hides-ronda": Trick(_keep_ronda, price=0.01),
    "baits": Trick(_bait, price=0.02),
    "pairs-always": Trick(_lay_from_pair),
    "pairs-never": Trick(_lay_single),
    "second-best": Trick(lambda choice: choice.other_ranks, price=0.003),
    "feigns-greed": Trick(_feign_greed, price=0.02),
}


def play_trick(trick: Trick, view: View, history: History, dice: bytes) -> LegalPlay:
    from ..player import choose_play, question_for
    from ..questions import move_of
    from ..thinking import think

    usual = choose_play(ROSTER[-1].id, view, history, dice)
    plays = trick.plays(Choice(view, history, usual)) if view["stock"] else []
    if not plays or usual in plays:
        return usual
    (answer,) = think([question_for(ROSTER[-1].id, view, history, dice)], True)
    chances = dict(zip(answer["moves"][: answer["move_count"]], answer["chances"], strict=False))
    best = max(plays, key=lambda play: chances[move_of(play)])
    return best if chances[move_of(usual)] - chances[move_of(best)] <= trick.price else usual
