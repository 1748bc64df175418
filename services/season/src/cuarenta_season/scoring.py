"""Scoring an ended match again: season takes the record's word, never the event's."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import cuarenta_rules as rules
from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.events import (
    CloudEvent,
    MatchAbandoned,
    MatchFinished,
    MatchStopped,
    Record,
)
from cuarenta_contracts.outcomes import Result

Ending: TypeAlias = MatchFinished | MatchAbandoned | MatchStopped


class Replayed(NamedTuple):
    """How a record ends. `awards` counts the granted ones, by seat and kind."""

    state: rules.State
    awards: Counter[tuple[int, rules.AwardKind]]


class ContradictionError(Exception):
    """The record breaks the rules, or ends otherwise than its event says."""


def ruleset_of(event: CloudEvent[Ending]) -> rules.Ruleset:
    assert event.data.record
    if (ruleset := event.data.record["ruleset"]) not in rules.RULESETS:
        raise UnavailableError(f"match {event.subject}: only a later release knows {ruleset!r}")
    return rules.RULESETS[ruleset]


def replay_ending(event: CloudEvent[Ending]) -> Replayed:
    """For the last event of a kept match."""
    ending, ruleset = event.data, ruleset_of(event)
    assert ending.record
    if (seats := ending.record.get("seats", 2)) not in ruleset.table_sizes:
        raise ContradictionError(f"{ruleset.id} has no table of {seats}")
    if any(ending.record["start"]):
        raise ContradictionError("the record doesn't start at 0-0")
    try:
        replayed = _replay(_as_the_librarys(ending.record))
    except rules.RecordError as error:
        raise ContradictionError(f"{error.code}: {error.message}") from None
    state = replayed.state
    found = {"winner": state.winner, "scores": list(state.scores), "seat": state.abandoned}
    if isinstance(ending, MatchStopped):  # Its `winner` is not the game's, which nobody has won.
        if state.status != "playing":
            raise ContradictionError("the record ends by itself, and so was not stopped")
        return replayed
    for name, claimed in ending.model_dump(include=set(found)).items():
        if claimed != found[name]:
            raise ContradictionError(f"{name}: the record gives {found[name]}, not {claimed}")
    return replayed


def results_in(event: CloudEvent[Ending]) -> list[Result]:
    """By seat, as match decided them, for the last event of a kept match."""
    if event.data.results is None:
        # The projector then reads the same event from the history, which always has them.
        raise UnavailableError(f"match {event.subject}: 1.x published its ending without results")
    return event.data.results


def replay_until_leaving(event: CloudEvent[Ending], seat: int, plays: int) -> Replayed:
    """The match as it ended for a person who left `seat` after that many plays."""
    replay_ending(event)
    assert event.data.record
    record = _as_the_librarys(event.data.record)
    try:
        return _replay(replace(record, plays=record.plays[:plays], abandoned=seat))
    except rules.RecordError as error:
        raise ContradictionError(f"{error.code}: {error.message}") from None


def _as_the_librarys(record: Record) -> rules.Record:
    """Its model has checked its shape, and the replay checks every card."""
    return rules.Record(
        rules.RULESETS[record["ruleset"]],
        record["dealer"],
        tuple(map(tuple, record["decks"])),
        tuple([(play["card"], tuple(play["take"])) for play in record["plays"]]),
        abandoned=record.get("abandoned"),
        shuffle=rules.Shuffle(record["seed"], record["cut"]),
        commitment=record["commitment"],
        seats=record.get("seats", 2),
    )


@lru_cache(256)  # Each projection asks for the same matches in turn.
def _replay(record: rules.Record) -> Replayed:
    played = rules.replay(record)
    awards = (event for event in played.events if isinstance(event, rules.Award))
    return Replayed(played.state, Counter((a.seat, a.kind) for a in awards if a.granted))
