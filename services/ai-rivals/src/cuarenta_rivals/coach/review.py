"""A review: each of a seat's turns, with every play that it had weighed against the best."""

from collections.abc import Iterator
from math import isclose
from typing import Any, Final

from cuarenta_rules import CardPlayed, LegalPlay, Record, Step, event_for, replay, view

from .. import thinking
from ..questions import Question, encode_turn, move_of, play_of
from ..roster import ROSTER
from . import slips
from .facts import Fact, Moment, Risks, facts_about, outcome, passed_up
from .gains import Comparison
from .lines import as_playouts, line_of
from .outlook import Belief, Horizon, Outlook
from .verdicts import loss_of, verdict_on

_DIGITS: Final = 4
LOOKS: Final[tuple[tuple[int, Horizon], ...]] = ((2048, "deal"), (8192, "deal"), (8192, "deck"))
"""The play-outs in which a gain is looked for, in order: how many, and how far."""
_DEPTH_AT_FOUR_SEATS: Final = 170
"""About 1,000 deals of the hidden cards. Level 14's 241 are too few to prove many real slips."""


def review(
    record: Record, seat: int, think: thinking.Think = thinking.think
) -> list[dict[str, Any]]:
    """One entry for each of `seat`'s plays. Raises `RecordError` if the record won't replay."""
    return [
        {"play": index, **Turn(moment, think).entry(played)}
        for index, moment, played in turns(record, seat)
    ]


def turns(record: Record, seat: int) -> Iterator[tuple[int, Moment, LegalPlay]]:
    """Each of the seat's plays, with its index and what the seat knew before it."""
    steps = replay(record).steps
    history: list[dict[str, Any]] = []
    for index in range(len(record.plays)):
        for event in steps[index].events:
            shown = event_for(event, seat)
            history = [shown] if shown.get("deal") == 0 else [*history, shown]
        played = steps[index + 1].events[0]
        if isinstance(played, CardPlayed) and played.seat == seat:
            moment = Moment(steps[index].state, view(steps[index].state, seat), history)
            yield index, moment, {"card": played.card, "take": list(played.take)}


class Turn:
    """A moment, with what the engine makes of each of its plays."""

    def __init__(self, moment: Moment, think: thinking.Think) -> None:
        self._moment = moment
        turn = encode_turn(moment.view, moment.history)
        # The coach judges a play against sound replies, whoever the opponent happened to be.
        dials = ROSTER[-1].dials._replace(reading=0)
        if moment.state.seats == 4:
            dials = dials._replace(depth=_DEPTH_AT_FOUR_SEATS)
        (self._answer,) = think([Question(turn, dials)], True)
        self._moves: list[int] = self._answer["moves"][: self._answer["move_count"]].tolist()
        chances = self._answer["chances"][: len(self._moves)].clip(0, 1).tolist()
        self._chances: list[float] = [round(each, _DIGITS) for each in chances]
        self._lines: dict[tuple[str, ...], list[Step]] = {}
        self.outlooks: list[Outlook] = []
        # There are no play-outs until the engine is compiled: plain Python would take minutes.
        if think is thinking.think and not moment.hands_are_known and (belief := Belief(moment)):
            looks = (look for look in LOOKS if moment.view["stock"] or look[1] == "deal")
            self.outlooks = [Outlook(turn, belief, *look) for look in looks]

    def entry(self, played: LegalPlay) -> dict[str, Any]:
        most = max(self._chances)
        best = play_of(self._moves[self._chances.index(most)], self._moment.view)
        entry = self._weigh(played, best)
        entry["best"] = best if entry["loss"] else played
        if entry["verdict"] == "slip":
            entry["choices"] = [self._choice(play, best) for play in self._moment.view["legal"]]
        return entry

    def _choice(self, play: LegalPlay, best: LegalPlay) -> dict[str, Any]:
        """A play as it would have been reviewed, with what the table needs to show it."""
        state = self._moment.state
        assert state.turn is not None
        award, _ = outcome(state, play)
        events = [CardPlayed(state.turn, play["card"], tuple(play["take"])), *filter(None, [award])]
        choice = {**play, **self._weigh(play, best), "events": [event_for(e, None) for e in events]}
        if self._moment.hands_are_known:
            steps = self._line(play)
            choice["line"] = [[event_for(event, None) for event in step.events] for step in steps]
        return choice

    def _weigh(self, play: LegalPlay, best: LegalPlay) -> dict[str, Any]:
        moment, chance = self._moment, self.chance(play)
        verdict, own = verdict_on(chance, self._chances), self._facts(play)
        loss = loss_of(chance, self._chances)
        other: list[Fact] = []
        if verdict == "slip":
            comparisons = self._compare(play, best, "deal"), self._compare(play, best, "deck")
            if found := slips.reasons(moment, own, self._facts(best), *comparisons):
                own, other = found
            else:  # A reader who goes by `loss` alone must not take it for a mistake either.
                verdict, loss = "unclear", 0.0
        elif verdict in ("lost", "won"):
            as_good = [each for each in moment.view["legal"] if self.chance(each) >= chance]
            own = [*passed_up(moment.state, play, as_good), *own]
        facts = [fact | {"about": "played"} for fact in own]
        facts += [fact | {"about": "best"} for fact in other]
        return {"chance": chance, "loss": loss, "verdict": verdict, "facts": facts}

    def chance(self, play: LegalPlay) -> float:
        return self._chances[self._moves.index(move_of(play))]

    def _facts(self, play: LegalPlay) -> list[Fact]:
        place = self._moves.index(move_of(play))
        risks = (_rounded_risk(float(self._answer[name][place])) for name in Risks._fields)
        return list(facts_about(self._moment, play, Risks(*risks)))

    def _line(self, play: LegalPlay) -> list[Step]:
        if (key := (play["card"], *play["take"])) not in self._lines:
            self._lines[key] = line_of(self._moment.state, play)
        return self._lines[key]

    def _compare(self, play: LegalPlay, best: LegalPlay, until: Horizon) -> Iterator[Comparison]:
        if self._moment.hands_are_known and until == "deal":
            made, better = (as_playouts(self._moment.state, self._line(p)) for p in (play, best))
            yield Comparison(made, better, "deal")
        for look in (each for each in self.outlooks if each.horizon == until):
            yield Comparison(look.after(move_of(play)), look.after(move_of(best)), until)


def _rounded_risk(risk: float) -> float:
    """Rounding must not make the unlikely impossible, nor the likely certain."""
    if risk == 0 or isclose(risk, 1, rel_tol=1e-12):
        return float(round(risk))
    least = 1 / 10.0**_DIGITS
    return round(min(max(risk, least), 1 - least), _DIGITS)
