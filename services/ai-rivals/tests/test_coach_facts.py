"""Every fact of many reviews, held to the rules library and to the hidden cards."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple, get_args

import pytest

from cuarenta_contracts.facts import EndsDeck, Fact, Gains, GainsAtCount, Prospect
from cuarenta_rivals.arena.matches import play_match
from cuarenta_rivals.coach.review import review
from cuarenta_rules import (
    QUITO,
    TEMPORADA,
    Award,
    Play,
    State,
    decide,
    fold,
    judge,
    legal_plays,
    replay,
    side_of,
)

# Each game's matches, and the kinds of fact that can't come up in it.
GAMES = {
    "temporada": (TEMPORADA, 2, 40, {"reaches_30"}),
    "quito": (QUITO, 2, 8, {"risks_ronda"}),
    "pairs": (QUITO, 4, 12, {"risks_ronda", "hand_known"}),
}
# Those that tell of later plays are left to test_coach_gains.py.
KINDS = {
    get_args(fact.model_fields["kind"].annotation)[0]
    for fact in get_args(Fact)
    if not issubclass(fact, (Gains, GainsAtCount, Prospect, EndsDeck))
}
SLIP = 0.005


def sure_pile(rules):
    """In quito 20 cards may yet tie, which gives no carton."""
    return 21 if rules == QUITO else 20


class Tried(NamedTuple):
    """A play put to the rules, with every card in sight."""

    before: State
    play: dict
    award: Award | None
    after: State

    @classmethod
    def of(cls, state, play):
        played, *rest = decide(state, Play(state.turn, play["card"], tuple(play["take"])))
        own = [event for event in rest[:1] if isinstance(event, Award)]
        return cls(state, play, own[0] if own else None, fold(state, [played, *own]))

    @property
    def seat(self):
        return self.before.turn

    @property
    def side(self):
        return side_of(self.seat)

    @property
    def rank(self):
        return self.play["card"][0]

    @property
    def points(self):
        return self.award.points if self.award and self.award.granted else 0

    @property
    def pile(self):
        return len(self.after.piles[self.side])

    @property
    def score(self):
        return self.after.scores[self.side]

    @property
    def unseen(self):
        hands = (hand for seat, hand in enumerate(self.before.hands) if seat != self.seat)
        return sum(hands, self.before.stock)

    def replies(self, hand=None):
        """What the next seat can do next, with its own hand or with `hand`."""
        state = self.after
        if state.turn is None or self.score == state.ruleset.target:
            return []
        if hand:
            state = state._replace(hands=(hand,) * state.seats)
        return [Tried.of(state, play) for play in legal_plays(state)]

    def allows(self, *kinds, hand=None):
        return any(reply.points and reply.award.kind in kinds for reply in self.replies(hand))

    def allows_caida(self, hand=None):
        return self.allows("caida", "caida_de_ronda", hand=hand)

    def carton_counts(self):
        rules = self.after.ruleset
        points = rules.carton(self.pile) if self.pile >= sure_pile(rules) else 0
        award = judge(self.seat, "carton", points, self.score, self.after.muerte_subita, rules)
        return points > 0 and award.granted


def is_true(fact, tried, earlier):
    """`earlier` has the plays so far of this deal."""
    before, other, kind = tried.before, tried.before.seat_after(tried.seat), fact["kind"]
    fellows = sum(card[0] == tried.rank for card in tried.unseen)
    if kind == "passes_up":
        others = (Tried.of(before, play) for play in legal_plays(before))
        richer = {(each.rank, each.award.kind) for each in others if each.points > tried.points}
        return (fact["rank"], fact["award"]) in richer
    if "rank" in fact and (fact["rank"] != tried.rank or tried.play["take"]):
        return False
    if "chance" in fact and not 0 < fact["chance"] <= 1:
        return False
    unsure = fact.get("chance") != 1
    match kind:
        case "only_play":
            ranks = {
                (play["card"][0], *(card[0] for card in play["take"]))
                for play in legal_plays(before)
            }
            return len(ranks) == 1
        case "wins":
            return tried.score == 40 and tried.points > 0
        case "scores":
            return (fact["award"], fact["points"]) == (tried.award.kind, tried.points)
        case "refused":
            return fact["award"] == tried.award.kind and not tried.award.granted
        case "reaches_38":
            return before.scores[tried.side] < tried.score == 38
        case "reaches_30":
            return before.scores[tried.side] < tried.score == 30
        case "takes":
            return fact["count"] == tried.pile - len(before.piles[tried.side])
        case "secures_carton":
            had_none = len(before.piles[tried.side]) < sure_pile(before.ruleset)
            return had_none and fact["count"] == tried.pile and tried.carton_counts()
        case "safe_from_caida":
            return fellows == 0 and not tried.allows_caida(tried.unseen)
        case "last_of_deal":
            return tried.after.turn is None
        case "risks_caida":
            possible = fact["count"] == fellows and tried.allows_caida(tried.unseen)
            return possible and (unsure or tried.allows_caida())
        case "risks_ronda":
            announced = 3 in Counter(card[0] for card in before.dealt[other]).values()
            return announced and fellows > 0 and (unsure or tried.allows("caida_de_ronda"))
        case "risks_limpia":
            cleared = any(not reply.after.table for reply in tried.replies())
            return tried.allows("limpia", hand=tried.unseen) and (unsure or cleared)
        case "declined_before":
            return any(
                mine.seat == tried.seat and mine.rank == tried.rank and not mine.play["take"]
                for mine, reply in pairwise(earlier)
                if not (reply.award and reply.award.kind.startswith("caida"))
            )
        case "keeps_pair":
            return any(card[0] == tried.rank for card in tried.after.hands[tried.seat])
        case "hand_known":
            return not before.stock and before.seats == 2
    raise AssertionError(f"{kind} is held to nothing")


class Turn(NamedTuple):
    entry: dict
    tried: dict[str, Tried]
    earlier: list[Tried]

    def chance(self, about, kind):
        told = (f for f in self.entry["facts"] if (f["about"], f["kind"]) == (about, kind))
        return next((fact["chance"] for fact in told), 0)


@pytest.fixture(scope="module", params=GAMES)
def game(request):
    return GAMES[request.param]


@pytest.fixture(scope="module")
def reviewed(game, few_playouts):
    """The turns of a seat of each side. The weaker players make slips, and pass up caidas."""
    found, (rules, seats, matches, _) = [], game
    for number in range(matches):
        names = ("piedad", ("greedy", "random")[number % 2]) * (seats // 2)
        record = play_match(names, f"facts:{number}", (Counter(), Counter()), rules).record()
        steps = replay(record).steps
        made = [
            Tried.of(step.state, {"card": card, "take": list(take)})
            for step, (card, take) in zip(steps, record.plays, strict=False)
        ]
        for entry in review(record, 0) + review(record, seats - 1):
            index = entry["play"]
            entry["facts"] = [fact for fact in entry["facts"] if fact["kind"] in KINDS]
            tried = {"played": made[index], "best": Tried.of(steps[index].state, entry["best"])}
            found.append(Turn(entry, tried, made[index - index % (5 * seats) : index]))
    return found


def test_every_fact_is_true_by_the_rules(reviewed, game):
    facts = [(fact, turn) for turn in reviewed for fact in turn.entry["facts"]]
    untrue = Counter(
        fact["kind"]
        for fact, turn in facts
        if not is_true(fact, turn.tried[fact["about"]], turn.earlier)
    )
    assert not untrue
    assert {fact["kind"] for fact, _ in facts} == KINDS - game[-1]


def test_a_caida_that_the_other_seat_held_is_never_told_as_no_risk(reviewed):
    exposed = [
        turn
        for turn in reviewed
        if turn.entry["loss"] < SLIP and turn.tried["played"].allows_caida()
    ]
    assert exposed
    assert all(turn.chance("played", "risks_caida") > 0 for turn in exposed)


def favours_best(fact, turn):
    played, best, kind = turn.tried["played"], turn.tried["best"], fact["kind"]

    def is_riskier(risk):
        return turn.chance("played", risk) - turn.chance("best", risk) > (
            0.0099 if risk == "risks_ronda" else 0.0499
        )

    match fact["about"], kind:
        case _, "risks_caida":
            # A better play that could be fallen on must not have its own risk left out.
            return is_riskier(kind) and (turn.chance("best", kind) or not best.allows_caida())
        case _, "risks_ronda" | "risks_limpia":
            return is_riskier(kind)
        case "played", "refused":
            return best.award != played.award
        case "played", "reaches_38":
            return best.score != 38
        case "played", "reaches_30":
            return best.score != 30
        case "played", "hand_known":
            return any(map(is_riskier, ("risks_caida", "risks_ronda", "risks_limpia")))
        case "best", "wins" | "scores":
            return best.points > played.points
        case "best", "takes":
            return best.pile > played.pile
        case "best", "secures_carton":
            return not played.carton_counts()
        case "best", "safe_from_caida" | "declined_before":
            return is_riskier("risks_caida")
    return False


def test_every_fact_of_a_slip_favours_the_better_play(reviewed):
    slips = [turn for turn in reviewed if turn.entry["loss"] >= SLIP]
    beside_the_point = Counter(
        (fact["about"], fact["kind"])
        for turn in slips
        for fact in turn.entry["facts"]
        if not favours_best(fact, turn)
    )
    assert not beside_the_point
    # Saying nothing would also pass the above.
    assert sum(bool(turn.entry["facts"]) for turn in slips) > len(slips) / 3
