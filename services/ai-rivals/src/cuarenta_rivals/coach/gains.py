"""What the better of two plays gains later on, as facts, from the play-outs of both."""

from collections.abc import Iterator
from typing import Any, Final, NamedTuple

import numpy as np

from ..engine.tables import TARGET
from .facts import Fact, Moment
from .outlook import Horizon

OURS, THEIRS = range(2)

# A difference is told only if it is this large, and this many standard errors from none.
_LEAST_POINTS: Final = 0.1
_LEAST_CARDS: Final = 0.2
_LEAST_CHANCE: Final = 0.01
_LEAST_CAUSE: Final = 0.1  # For the chance of a carton or a caida, which matters less than a win.
_STANDARD_ERRORS: Final = 3
_BATCHES: Final = 32
_POINTS_A_CARD: Final = 0.5
"""A carton grows by a point a card, and a card that changes piles moves the lead by two."""


def clear_mean(differences: Any, least: float) -> float:
    """The mean, or 0 if it is under `least` either way or could be the luck of the samples.

    Neighbouring samples may be alike, so the error is taken from the means of batches of them.
    """
    mean, error = float(differences.mean()), 0.0
    if size := len(differences) // _BATCHES:
        means = differences[: size * _BATCHES].reshape(_BATCHES, size).mean(axis=1)
        error = float(means.std(ddof=1)) / _BATCHES**0.5
    return mean if abs(mean) >= max(least, _STANDARD_ERRORS * error) else 0.0


class Comparison(NamedTuple):
    """Two arrays of `PLAYOUT` on the same deals. A single play-out is an exact line."""

    played: Any
    best: Any
    until: Horizon

    @property
    def is_exact(self) -> bool:
        return len(self.best) == 1

    @property
    def edge(self) -> float:
        """The loss as these play-outs measure it, or 0 if that could be the samples' luck."""
        return clear_mean(self.best["chance"] - self.played["chance"], 0)

    def more(self, field: str, side: int) -> Any:
        """By sample, how much more of it the side has after the better play."""
        return self.best[field][:, side].astype(float) - self.played[field][:, side]

    def lead(self, field: str) -> Any:
        """By sample, how much further ahead our side is after the better play."""
        return self.more(field, OURS) - self.more(field, THEIRS)

    def figures(self, with_best: Any, with_played: Any) -> Fact:
        """How often something happens after each play. Samples never prove a certainty."""
        edge = 0.0 if self.is_exact else 0.001
        chance, instead = (
            round(float(np.clip(happens.mean(), edge, 1 - edge)), 3)
            for happens in (with_best, with_played)
        )
        return {"chance": chance, "instead": instead, "until": self.until}


def gains(moment: Moment, compared: Comparison) -> list[Fact]:
    """The most telling first. Empty if these play-outs don't show the better play to be so."""
    endings, totals = list(_endings(compared)), list(_totals(moment, compared))
    if not endings and not totals:
        return list(_final_scores(compared))
    causes = [*_carton_traps(compared), *totals[1:], *_later_caida(moment, compared)]
    return [*endings[:1], *totals[:1], *causes, *endings[1:]]


def _is_likelier(one: Any, other: Any, least: float = _LEAST_CHANCE) -> bool:
    return clear_mean(one.astype(float) - other, least) > 0


def _endings(compared: Comparison) -> Iterator[Fact]:
    """More wins and fewer defeats, told only if the two together favour the better play."""
    best, played = (each["scores"] == TARGET for each in (compared.best, compared.played))
    more_wins, more_defeats = (best.astype(float) - played).T
    if clear_mean(more_wins - more_defeats, _LEAST_CHANCE) <= 0:
        return
    found = []
    if (gain := clear_mean(more_wins, _LEAST_CHANCE)) > 0:
        wins = compared.figures(best[:, OURS], played[:, OURS])
        found.append((gain, {"kind": "wins_more"} | wins))
    if (gain := clear_mean(-more_defeats, _LEAST_CHANCE)) > 0:
        defeats = compared.figures(best[:, THEIRS], played[:, THEIRS])
        found.append((gain, {"kind": "loses_less"} | defeats))
    yield from (fact for _, fact in sorted(found, key=lambda each: -each[0]))


def _totals(moment: Moment, compared: Comparison) -> Iterator[Fact]:
    """The points and cards, if together they favour the better play, and the carton's share."""
    if moment.view["muerte_subita"]:
        return
    all_points, all_cards = compared.lead("scores"), compared.lead("piles")
    points = clear_mean(all_points, _LEAST_POINTS)
    cards = clear_mean(all_cards, _LEAST_CARDS) if moment.cards_count else 0.0
    # Once the piles have been counted, what the cards were worth is among the points.
    is_counted = compared.until == "deck" or moment.view["stock"] == 0
    worth = 0.0 if is_counted or not moment.cards_count else _POINTS_A_CARD
    if points + worth * cards <= 0 or (all_points + worth * all_cards).mean() <= 0:
        return
    yield {
        "kind": "gains",
        "points": round(points, 1) or None,
        "cards": round(cards, 1) or None,
        "until": compared.until,
        "exact": compared.is_exact,
    }
    if (carton := clear_mean(compared.lead("count_points"), _LEAST_POINTS)) >= points / 2 > 0:
        yield {"kind": "gains_at_count", "points": round(carton, 1)}


def _carton_traps(compared: Comparison) -> Iterator[Fact]:
    """A score can be too high for a carton: from 30 in `quito`, and past 40 in `temporada`."""
    best, played = compared.best["count_refused"], compared.played["count_refused"]
    ours, theirs = (
        clear_mean(compared.more("count_points", side), _LEAST_POINTS) for side in (0, 1)
    )
    if ours > 0 and _is_likelier(played[:, OURS], best[:, OURS], _LEAST_CAUSE):
        yield {"kind": "saves_carton"} | compared.figures(best[:, OURS], played[:, OURS])
    if theirs < 0 and _is_likelier(best[:, THEIRS], played[:, THEIRS], _LEAST_CAUSE):
        yield {"kind": "spoils_carton"} | compared.figures(best[:, THEIRS], played[:, THEIRS])


def _later_caida(moment: Moment, compared: Comparison) -> Iterator[Fact]:
    """A likelier caida, as the cause of points gained. One on offer now is told by `scores`."""
    last = moment.view["last"]
    if compared.until == "deck" or (last and any(c[0] == last[0] for c in moment.view["hand"])):
        return
    if clear_mean(compared.lead("scores"), _LEAST_POINTS) <= 0:
        return
    best, played = (each["caidas"][:, OURS] > 0 for each in (compared.best, compared.played))
    if _is_likelier(best, played, _LEAST_CAUSE):
        yield {"kind": "sets_up_caida"} | compared.figures(best, played)


def _final_scores(compared: Comparison) -> Iterator[Fact]:
    """A line can win more often with no larger lead, since it matters how near 40 each side is."""
    if compared.is_exact and compared.more("scores", OURS)[0]:
        scores, instead = (each["scores"][0].tolist() for each in (compared.best, compared.played))
        yield {"kind": "ends_deck", "scores": scores, "instead": instead}
