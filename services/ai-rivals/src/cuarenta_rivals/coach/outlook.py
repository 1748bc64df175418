"""What follows each play of a turn, over many deals of the cards that its seat can't see."""

from functools import cached_property
from typing import Any, Final, Literal, TypeAlias

import numpy as np

from cuarenta_rules import DECK, RANK_OF

from .. import thinking
from ..engine.tables import HAND, MOST_SEATS, RANKS
from ..engine.workspace import fields_of
from .facts import Moment
from .playouts import MEMO, MEMOS, PLAYOUT, play_out_all

Horizon: TypeAlias = Literal["deal", "deck"]

_ONE: Final = 1 << 4 * np.arange(RANKS)


def load() -> None:
    """Load the play-outs' machine code, and compile it if the cache lacks it."""
    _play_out(np.zeros(0, np.int64), 0, np.zeros((0, 1, MOST_SEATS), np.int64))


def _play_out(turn: Any, move: int, deals: Any) -> Any:
    playouts, memos = np.zeros(len(deals), PLAYOUT), np.zeros(MEMOS, MEMO)
    play_out_all(thinking.models(), thinking.workspace(), turn, move, deals, memos, playouts)
    return playouts


def _counts(hands: Any) -> Any:
    """Each hand as its number of cards of each rank."""
    return hands[..., None] // _ONE % 16


class Belief:
    """The other seats' hands, as the engine reckoned them at this thread's last question."""

    def __init__(self, moment: Moment) -> None:
        work, view = fields_of(thinking.workspace()), moment.view
        self._seats = len(view["held"])
        if self._seats == 2:
            held = view["held"][1 - view["seat"]]
            self._hands = work.hands[held, : work.hand_count, None].copy()
            self._weights = work.weights[held, : work.hand_count].copy()
        else:
            self._hands = work.samples[: work.sample_count, 1:].copy()
        played = [event["card"] for event in moment.history if event["type"] == "card_played"]
        self._own = sum(_ONE[RANK_OF[card]] for card in view["hand"])
        self._unplayed = sum(_ONE[RANK_OF[card]] for card in DECK if card not in played)

    def __bool__(self) -> bool:
        """At four seats, a run of odd plays may leave no deal that fits them."""
        return len(self._hands) > 0

    def deals(self, samples: int, horizon: Horizon) -> Any:
        """As `play_out_all` takes them. The dice are fixed, so a review is the same each time."""
        dice = np.random.default_rng(0)
        if self._seats == 2:
            drawn = dice.choice(len(self._hands), samples, p=self._weights / self._weights.sum())
        else:  # In the order drawn: neighbours are alike, which `gains.clear_mean` allows for.
            drawn = np.arange(samples) * len(self._hands) // samples
        now = np.c_[np.full(samples, self._own), self._hands[drawn]][:, None]
        if horizon == "deal":
            return now
        left = _counts(self._unplayed - now.sum(axis=(1, 2)))
        stock = np.repeat(np.tile(_ONE, samples), left.ravel()).reshape(samples, -1)
        later = dice.permuted(stock, axis=1).reshape(samples, -1, self._seats, HAND).sum(axis=3)
        # A mesa ends the match whatever was played before it, so it tells no play from another.
        without_mesa = _counts(later).max(axis=(1, 2, 3), initial=0) < 4
        return np.concatenate((now, later), axis=1)[without_mesa]


class Outlook:
    """Every move of a turn is played out on the same deals, each when it is first asked for."""

    def __init__(self, turn: list[int], belief: Belief, samples: int, horizon: Horizon) -> None:
        self.horizon: Final = horizon
        self._turn, self._belief, self._samples = np.array(turn, np.int64), belief, samples
        self._playouts: dict[int, Any] = {}

    @cached_property
    def deals(self) -> Any:
        return np.ascontiguousarray(self._belief.deals(self._samples, self.horizon))

    def after(self, move: int) -> Any:
        """An array of `PLAYOUT`."""
        if move not in self._playouts:
            self._playouts[move] = _play_out(self._turn, move, self.deals)
        return self._playouts[move]
