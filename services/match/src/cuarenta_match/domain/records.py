"""A match's record, and its events held to the rules."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from msgspec import to_builtins

import cuarenta_rules as rules
from cuarenta_contracts.base import Json
from cuarenta_contracts.queries import Leaver

from .match import Commit, Match


def record_of(match: Match) -> Json:
    """It holds the seed and every deck, so only an ended match has one."""
    assert match.over
    return record_so_far(match).to_json()


def leavers_of(match: Match) -> list[Leaver]:
    return [Leaver(each.seat, each.player, each.plays) for each in match.leavers]


def players_of(match: Match) -> list[Json]:
    """Who held each seat at the end of a kept match, and from whom a rival took it over."""
    players: list[Json] = to_builtins([*match.seats])
    for seat, who in match.players:
        if match.began_as_guest(who.id):
            players[seat]["began_as_guest"] = True
    for each in leavers_of(match):
        players[each.seat]["took_over_from"] = to_builtins(each.player) | {"play": each.play}
    return players


def find_fault(match: Match, commits: Sequence[Commit]) -> str | None:
    """Where the stored events part from those that the rules give for the same seed and plays."""
    stored = _game_events(commits)
    if match.game.dealer is None:
        early = [seq for seq, event in stored.items() if type(event) is not rules.MatchAbandoned]
        return f"seq {early[0]}: it comes before the dealer is drawn" if early else None
    try:
        decided = rules.replay(record_so_far(match)).events
    except rules.RecordError as error:
        return f"{error.code}: {error.message}"
    for seq, right in zip_longest(stored, decided):
        found = stored.get(seq)
        if isinstance(found, rules.MatchAbandoned):
            found = replace(found, reason="left")  # A record doesn't say why.
        if found != right:
            place = "after the last event" if seq is None else f"seq {seq}"
            return f"{place}: the rules give {_brief(right)}, and the log has {_brief(found)}"
    return None


def _game_events(commits: Sequence[Commit]) -> dict[int, rules.Event]:
    return {
        seq: event
        for commit in commits
        for seq, event in enumerate(commit.events, commit.seq)
        if isinstance(event, rules.Event)
    }


def record_so_far(match: Match) -> rules.Record:
    """A live match's is for the operator alone."""
    events = (*match.past, *match.deal)
    return rules.Record.of(events, match.shuffle, match.game.ruleset, match.game.seats)


def _brief(event: rules.Event | None) -> object:
    """Without the hands: the match may be live."""
    return "nothing" if event is None else rules.event_for(event, None)
