"""Playing a record through the rules."""

from dataclasses import dataclass
from typing import Any

from .commands import Abandon, Command, DealDeck, DrawDealer, Play, Refusal
from .decider import decide
from .events import Award, CardPlayed, Event
from .record import Record, RecordError
from .state import State, fold
from .views import legal_plays
from .visibility import event_for


@dataclass(frozen=True, slots=True)
class Step:
    """A position, with the events that led to it from the one before."""

    events: tuple[Event, ...]
    state: State

    def to_json(self) -> dict[str, Any]:
        state = self.state
        plays = [event for event in self.events if isinstance(event, CardPlayed)]
        return {
            "play": event_for(plays[0], None) if plays else None,
            "awards": _awards(self.events),
            "events": [event_for(event, None) for event in self.events],
            "status": state.status,
            "turn": state.turn,
            "dealer": state.dealer,
            "scores": list(state.scores),
            "muerte_subita": state.muerte_subita,
            "hands": [list(hand) for hand in state.hands],
            "table": list(state.table),
            "last": state.last,
            "piles": [len(pile) for pile in state.piles],
            "stock": len(state.stock),
            "legal": legal_plays(state),
        }


@dataclass(frozen=True, slots=True)
class Replay:
    """`steps[n]` is the position after `n` plays, so play `n` is chosen from it."""

    steps: tuple[Step, ...]

    @property
    def state(self) -> State:
        return self.steps[-1].state

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(event for step in self.steps for event in step.events)

    def report(self) -> dict[str, Any]:
        state = self.state
        return {
            "status": state.status,
            "scores": list(state.scores),
            "winner": state.winner,
            "zapatero": state.zapatero,
            "abandoned": state.abandoned,
            "table": list(state.table),
            "awards": _awards(self.events),
        }


def replay(record: Record) -> Replay:
    """Deal, play and count as far as the record reaches, or raise `RecordError`."""
    _check_draw(record)
    empty = State.new(record.ruleset, record.seats, record.start)
    opening = _after(Step((), empty), DrawDealer(record.dealer))
    steps = [_deal(opening, record)]
    for index, (card, take) in enumerate(record.plays):
        state = steps[-1].state
        decided = (
            Refusal("illegal_play", "The record has no deck left for it.")
            if state.needs_deck
            else decide(state, Play(state.turn or 0, card, take))
        )
        if isinstance(decided, Refusal):
            raise RecordError("illegal_play", f"plays[{index}]: {decided.message}", index)
        steps.append(_deal(Step(decided, fold(state, decided)), record))
    if record.abandoned is not None:
        if steps[-1].state.status != "playing":
            raise RecordError("bad_record", "abandoned: the match had already been won")
        steps[-1] = _after(steps[-1], Abandon(record.abandoned))
    return Replay(tuple(steps))


def _check_draw(record: Record) -> None:
    if record.shuffle is None:
        return
    if record.commitment not in (None, record.shuffle.commitment):
        raise RecordError("bad_shuffle", "commitment: it is not the SHA-256 of the seed")
    if record.dealer != record.shuffle.dealer_of(record.seats):
        raise RecordError("bad_shuffle", "dealer: the seed and the cut give another seat")


def _deal(step: Step, record: Record) -> Step:
    while step.state.needs_deck and (number := step.state.decks) < len(record.decks):
        if record.shuffle is not None and record.decks[number] != record.shuffle.deck(number):
            raise RecordError("bad_shuffle", f"decks[{number}]: the seed and the cut give another")
        step = _after(step, DealDeck(record.decks[number]))
    return step


def _after(step: Step, command: Command) -> Step:
    decided = decide(step.state, command)
    if isinstance(decided, Refusal):
        raise RecordError("bad_record", decided.message)
    return Step(step.events + decided, fold(step.state, decided))


def _awards(events: tuple[Event, ...]) -> list[dict[str, Any]]:
    return [
        {"seat": event.seat, "kind": event.kind, "points": event.points, "granted": event.granted}
        for event in events
        if isinstance(event, Award)
    ]
