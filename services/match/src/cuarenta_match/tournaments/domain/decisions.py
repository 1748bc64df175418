"""From what a player or the organiser asks to the events that follow."""

import random
from collections.abc import Collection
from typing import Final, TypeAlias, assert_never

from cuarenta_contracts import tournaments as t
from cuarenta_rules import Refusal

from . import corrections, entries, knockout, swiss
from . import events as e
from .evolution import after
from .progress import next_round
from .state import State

Decision: TypeAlias = list[e.Event] | Refusal

_MOST_ACTS: Final = 2000  # Otherwise an organiser could grow a log without end.

NOT_FOUND: Final = Refusal("not_found", "There is no such tournament.")
_NO_SUCH_MATCH: Final = Refusal("not_found", "This tournament has no such match.")
_OVER: Final = Refusal("tournament_over", "The tournament has finished or was cancelled.")


def decide(state: State | None, command: t.TournamentCommand, now: float) -> Decision:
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
    if refusal := _refuse_any_more(state, action, now):
        return refusal
    match action:
        case t.Enter():
            return entries.enter(state, player, action.partner)
        case t.Withdraw():
            return entries.withdraw(state, player, "withdrew")
        case t.Remove(entry):
            return entries.remove(state, entry)
        case t.Readmit(entry):
            return entries.readmit(state, entry)
        case t.Substitute():
            return entries.ask_substitute(state, action)
        case t.Start():
            return _start(state, random.Random(command.id))
        case t.BeginRound():
            return _begin_round(state)
        case t.Pause() | t.Resume():
            return _set_paused(state, action.match, isinstance(action, t.Pause))
        case t.Settle():
            return _settle(state, action)
        case _:
            assert_never(action)


def cancel(state: State) -> Decision:
    if state.status == "finished":
        return _OVER
    return [] if state.is_over else [e.Cancelled()]


def expel(state: State, players: Collection[str]) -> Decision:
    """Their accounts are deleted or banned. Once it has begun, it goes on with no organiser."""
    if state.is_over:
        return []
    events: list[e.Event] = []
    if state.needs_organiser and state.organiser in players:
        if state.status == "open":
            return [e.Cancelled()]
        events.append(e.OrganiserGone())
    for player in sorted(players):
        events += entries.withdraw(after(state, events), player, "account_gone")
    return events


def _refuse_any_more(state: State, action: t.Action, now: float) -> Refusal | None:
    is_correction = isinstance(action, t.Settle) and action.correct
    until = corrections.correctable_until(state)
    if state.is_over and not (is_correction and until is not None and now <= until):
        return _OVER
    can_be_endless = is_correction or isinstance(action, t.Pause | t.Substitute | t.Readmit)
    if can_be_endless and len(state.acts) >= _MOST_ACTS:
        return Refusal("too_many_tries", "This tournament has been changed too often.")
    return None


def _start(state: State, dice: random.Random) -> Decision:
    if state.status != "open":
        return entries.BEGUN
    if (count := len(state.entries)) < 2:
        return Refusal("too_few_entries", "A tournament needs two entries or more.")
    rounds = knockout.rounds_for(count)
    if state.terms.format == "swiss":
        rounds = min(state.terms.rounds or rounds, swiss.most_rounds(count))
    return [e.Started(tuple(dice.sample([*state.entries], count)), rounds, "fide_2023")]


def _begin_round(state: State) -> Decision:
    if state.waiting_reason is None:
        return Refusal("not_waiting", "No round waits to be begun.")
    # After a round that nobody came to, only a Swiss with rounds left has anything else to play.
    can_go_on = state.terms.format == "swiss" and state.has_rounds_left
    if state.waiting_reason == "nobody_came" and not can_go_on:
        last_games = {at: each.games[-1] for at, each in enumerate(state.rounds[-1]) if each.games}
        return [e.RoundRecalled(tuple(at for at, game in last_games.items() if game.is_deserted))]
    step = next_round(state)
    return [step] if isinstance(step, e.Finished) else [e.RoundCalled(), step]


def _set_paused(state: State, match: str | None, is_paused: bool) -> Decision:
    if state.status == "open":
        return Refusal("not_running", "The tournament has not begun.")
    event = e.Paused if is_paused else e.Resumed
    if match is None:
        tables = [each.is_paused for each in state.latest_round if not each.is_decided]
        return [] if {state.is_paused, *tables} == {is_paused} else [event(None)]
    if (place := state.place_of(match)) is None:
        return _NO_SUCH_MATCH
    if (pairing := state.pairing_at(place.round, place.table)).is_decided:
        return Refusal("table_decided", "That table has its result.")
    return [] if pairing.is_paused == is_paused else [event(place.table)]


def _settle(state: State, action: t.Settle) -> Decision:
    if (place := state.place_of(action.match)) is None:
        return _NO_SUCH_MATCH
    game = state.pairing_at(place.round, place.table).games[place.game]
    if game.by is None:
        return [e.MatchDecided(place.table, action.winner, "organiser")]
    if action.correct:
        return corrections.correct(state, place, action.winner)
    if game.side == action.winner:
        return []
    return Refusal("table_decided", 'That match has its result: to change it, add "correct": true.')
