"""Why a play was good or bad, as facts that its seat could know. docs/coach.md lists them."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

from cuarenta_rules import (
    DECK,
    SUITS,
    Award,
    LegalPlay,
    Play,
    Refusal,
    Ruleset,
    State,
    View,
    decide,
    fold,
    judge,
    legal_plays,
    side_of,
)

from ..questions import move_of

Fact: TypeAlias = dict[str, Any]


class Moment(NamedTuple):
    """A turn. `state` holds hidden cards, and serves only to have the rules score a play."""

    state: State
    view: View
    history: list[dict[str, Any]]

    @property
    def hands_are_known(self) -> bool:
        """Counting gives the other hand, suits and all, once it is all that a seat can't see."""
        return self.view["stock"] == 0 and len(self.view["held"]) == 2

    @property
    def cards_count(self) -> bool:
        """Whether the rules could still grant either side a carton from this deck."""
        rules, sudden = self.state.ruleset, self.state.muerte_subita
        least = rules.carton(rules.carton_from)
        awards = (judge(0, "carton", least, score, sudden, rules) for score in self.state.scores)
        return any(award.granted for award in awards)


class Risks(NamedTuple):
    """The chance of each reply to one move. The names are those of the engine's `ANSWER`."""

    caida_risks: float
    ronda_risks: float
    limpia_risks: float


def facts_about(moment: Moment, play: LegalPlay, risks: Risks) -> Iterator[Fact]:
    """The most telling first."""
    view, rules = moment.view, moment.state.ruleset
    side = side_of(view["seat"])
    if len(set(map(move_of, view["legal"]))) == 1:
        yield {"kind": "only_play"}

    award, after = outcome(moment.state, play)
    if award and not award.granted:
        yield {"kind": "refused", "award": award.kind}
    elif award:
        if award.score == rules.target:
            yield {"kind": "wins"}
        yield {"kind": "scores", "award": award.kind, "points": award.points}
        if award.score == rules.target:
            return
        if award.score >= rules.only_caidas_from > view["scores"][side]:
            yield {"kind": "reaches_38"}
        if _is_from_30(rules, award.score) and not _is_from_30(rules, view["scores"][side]):
            yield {"kind": "reaches_30"}

    if play["take"]:
        before, pile = view["piles"][side], len(after.piles[side])
        if not _sure_carton(rules, before) and _carton_counts(after, side, pile):
            yield {"kind": "secures_carton", "count": pile}
        yield {"kind": "takes", "count": pile - before}
    else:
        yield from _about_laying(moment, play["card"][0], risks)
    if risks.limpia_risks and _allows_limpia(after):
        yield {"kind": "risks_limpia", "chance": risks.limpia_risks}
    if moment.hands_are_known and _next_seat_holds(moment):
        yield {"kind": "hand_known"}


def passed_up(state: State, play: LegalPlay, others: list[LegalPlay]) -> Iterator[Fact]:
    """The largest award that one of `others` would have scored, if `play` scores less."""

    def points(of: LegalPlay) -> int:
        award = outcome(state, of)[0]
        return award.points if award and award.granted else 0

    richest = max([play, *others], key=points)
    if points(richest) > points(play) and (award := outcome(state, richest)[0]):
        yield {"kind": "passes_up", "award": award.kind, "rank": richest["card"][0]}


def outcome(state: State, play: LegalPlay) -> tuple[Award | None, State]:
    """The play's own award and the state after it, before any deal or count that follows."""
    assert state.turn is not None
    events = decide(state, Play(state.turn, play["card"], tuple(play["take"])))
    assert not isinstance(events, Refusal)
    award = events[1] if len(events) > 1 and isinstance(events[1], Award) else None
    return award, fold(state, events[: 2 if award else 1])


def _next_seat_holds(moment: Moment) -> int:
    return moment.view["held"][moment.state.seat_after(moment.view["seat"])]


def _is_from_30(rules: Ruleset, score: int) -> bool:
    return rules.refusal("ronda", rules.ronda, score) == "from_30"


def _sure_carton(rules: Ruleset, pile: int) -> int:
    """The points of the carton that a pile earns even if the other side takes all the rest."""
    claims = rules.count_claims({0: pile, 1: len(DECK) - pile})
    return sum(points for seat, kind, points in claims if (seat, kind) == (0, "carton"))


def _carton_counts(state: State, side: int, pile: int) -> bool:
    """Whether the rules would grant this pile's carton at the side's present score."""
    rules, score = state.ruleset, state.scores[side]
    points = _sure_carton(rules, pile)
    return points > 0 and judge(side, "carton", points, score, state.muerte_subita, rules).granted


def _allows_limpia(state: State) -> bool:
    """Whether any card unseen by the seat that has just played would score a limpia now."""
    if state.turn is None:
        return False
    others = ((state.turn + turns) % state.seats for turns in range(state.seats - 1))
    unseen = sum((state.hands[other] for other in others), state.stock)
    supposed = state._replace(hands=(unseen,) * state.seats)
    awards = (outcome(supposed, play)[0] for play in legal_plays(supposed))
    return any(award and award.kind == "limpia" and award.granted for award in awards)


def _about_laying(moment: Moment, rank: str, risks: Risks) -> Iterator[Fact]:
    view = moment.view
    held = sum(card[0] == rank for card in view["hand"])
    played = sum(event["card"][0] == rank for event in moment.history if "card" in event)
    unseen = len(SUITS) - held - played
    if not _next_seat_holds(moment):
        yield {"kind": "last_of_deal", "rank": rank}
    elif unseen == 0:
        yield {"kind": "safe_from_caida", "rank": rank, "count": len(SUITS) - 1}
    else:
        if risks.ronda_risks:
            yield {"kind": "risks_ronda", "rank": rank, "chance": risks.ronda_risks}
        if rank in _declined(moment):
            yield {"kind": "declined_before", "rank": rank}
        if chance := risks.caida_risks:
            yield {"kind": "risks_caida", "rank": rank, "count": unseen, "chance": chance}
    if held > 1:
        yield {"kind": "keeps_pair", "rank": rank}


def _declined(moment: Moment) -> set[str]:
    """The ranks that the next seat let lie in this deal, and has not shown since."""
    plays = [event for event in moment.history if event["type"] == "card_played"]
    so_far = moment.state.seats * moment.state.ruleset.hand_size - sum(moment.view["held"])
    ranks = set()
    for mine, reply in pairwise(plays[len(plays) - so_far :]):
        if mine["seat"] == moment.view["seat"]:
            if not mine["take"]:
                ranks.add(mine["card"][0])
            ranks.discard(reply["card"][0])
    return ranks
