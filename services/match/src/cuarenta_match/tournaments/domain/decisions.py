"""From what a player or the organiser asks to the events that follow."""

import random
from collections.abc import Collection
from typing import Final, TypeAlias, assert_never

from cuarenta_contracts import tournaments as t
from cuarenta_rules import Refusal

from . import events as e
from . import knockout, swiss
from .state import State, evolve

Decision: TypeAlias = list[e.Event] | Refusal

MOST_ENTRIES: Final = 128
_MOST_TRIES: Final = 20  # Otherwise one account could grow a log without end.

NOT_FOUND: Final = Refusal("not_found", "There is no such tournament.")
_OVER: Final = Refusal("tournament_over", "The tournament has finished or was cancelled.")
_BEGUN: Final = Refusal("tournament_begun", "The tournament has begun.")
_FULL: Final = Refusal("tournament_full", f"A tournament has {MOST_ENTRIES} entries at most.")


def decide(state: State | None, command: t.TournamentCommand) -> Decision:
    """No events means that things already stand as asked."""
    player, action = command.player, command.action
    if isinstance(action, t.Create):
        return [] if state else [e.Created(player, action.terms)]
    if state is None:
        return NOT_FOUND
    if player != state.organiser and not isinstance(action, t.Enter | t.Withdraw):
        return Refusal("not_organiser", "Only the organiser can do that.")
    if isinstance(action, t.Cancel):
        return cancel(state)
    if state.is_over:
        return _OVER
    match action:
        case t.Enter():
            return _enter(state, player, action.partner)
        case t.Withdraw():
            return _withdraw(state, player, "withdrew")
        case t.Remove(entry) if not 0 < entry <= state.last_entry:
            return Refusal("not_found", "There is no such entry.")
        case t.Remove(entry):
            return [e.Withdrawn(entry, "removed")] if state.is_in(entry) else []
        case t.Start():
            return _start(state, random.Random(command.id))
        case t.Settle():
            return _settle(state, action)
        case _:
            assert_never(action)


def cancel(state: State) -> Decision:
    if state.status == "finished":
        return _OVER
    return [] if state.is_over else [e.Cancelled()]


def expel(state: State, players: Collection[str]) -> Decision:
    """Their accounts are deleted or banned. Once it has begun, it needs no organiser."""
    if state.is_over:
        return []
    if state.status == "open" and state.organiser in players:
        return [e.Cancelled()]
    events = []
    for player in sorted(players):
        for event in _withdraw(state, player, "account_gone"):
            events.append(event)
            state = evolve(state, event)
    return events


def _enter(state: State, player: str, partner: str | None) -> Decision:
    if state.terms.seats == 2 and partner:
        return Refusal("invalid_request", "partner: this tournament is one against one")
    if state.terms.seats == 4 and partner in (None, player):
        return Refusal("invalid_request", "partner: this tournament is in pairs, so name yours")
    players = (partner, player) if partner else (player,)
    taken = [entry for entry in map(state.entry_of, players) if entry is not None]
    if len(taken) == len(players) and taken[0] == taken[-1] and state.is_in(taken[0]):
        return []
    if state.status != "open":
        return _BEGUN
    if taken:
        return Refusal("already_entered", "One of you has entered with somebody else.")
    if len(state.entries) >= MOST_ENTRIES:
        return _FULL
    if partner and state.proposals.get(player) == partner:
        return []
    if state.tries[player] >= _MOST_TRIES:
        return Refusal("too_many_tries", "You have entered this tournament too often.")
    if partner is None or state.proposals.get(partner) == player:
        return [e.Entered(state.last_entry + 1, players)]
    if player not in state.proposals and len(state.proposals) >= 2 * MOST_ENTRIES:
        return _FULL
    return [e.PartnerProposed(player, partner)]


def _withdraw(state: State, player: str, reason: e.Reason) -> list[e.Event]:
    if player in state.proposals:
        return [e.PartnerProposed(player, None)]
    entry = state.entry_of(player)
    return [e.Withdrawn(entry, reason)] if entry and state.is_in(entry) else []


def _start(state: State, dice: random.Random) -> Decision:
    if state.status != "open":
        return _BEGUN
    if (count := len(state.entries)) < 2:
        return Refusal("too_few_entries", "A tournament needs two entries or more.")
    rounds = knockout.rounds_for(count)
    if state.terms.format == "swiss":
        rounds = min(state.terms.rounds or rounds, swiss.most_rounds(count))
    return [e.Started(tuple(dice.sample([*state.entries], count)), rounds)]


def _settle(state: State, action: t.Settle) -> Decision:
    for table, _, game in state.live_games:
        if game.match == action.match:
            return [e.MatchDecided(table, action.winner, "organiser")]
    for game in (game for pairing in state.pairings for game in pairing.games):
        if game.match == action.match:
            is_as_asked = game.side == action.winner
            return [] if is_as_asked else Refusal("table_decided", "That match has its result.")
    return Refusal("not_found", "This tournament has no such match.")
