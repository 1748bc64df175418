"""Who may enter a tournament, leave it, or take another's place in it."""

from typing import Final

from cuarenta_contracts import tournaments as t
from cuarenta_rules import Refusal

from . import events as e
from .state import Offer, State

MOST_ENTRIES: Final = 128
_MOST_TRIES: Final = 20  # Otherwise one account could grow a log without end.

BEGUN: Final = Refusal("tournament_begun", "The tournament has begun.")
_FULL: Final = Refusal("tournament_full", f"A tournament has {MOST_ENTRIES} entries at most.")
_NO_SUCH_ENTRY: Final = Refusal("not_found", "There is no such entry.")


def enter(state: State, player: str, partner: str | None) -> list[e.Event] | Refusal:
    for offer in state.substitutions:
        if offer.newcomer == player and partner in (None, *state.entries[offer.entry]):
            return _take_place(state, offer)
    if partner is None and state.is_in(state.entry_of(player)):
        return []
    if state.terms.seats == 2 and partner:
        return Refusal("invalid_request", "partner: this tournament is one against one")
    if state.terms.seats == 4 and partner in (None, player):
        return Refusal("invalid_request", "partner: this tournament is in pairs, so name yours")
    players = (partner, player) if partner else (player,)
    taken = [entry for entry in map(state.entry_of, players) if entry is not None]
    if len(taken) == len(players) and taken[0] == taken[-1] and state.is_in(taken[0]):
        return []
    if refusal := _refuse_entry(state, players, taken):
        return refusal
    if partner and state.proposals.get(player) == partner:
        return []
    if state.tries[player] >= _MOST_TRIES:
        return Refusal("too_many_tries", "You have entered this tournament too often.")
    if partner is None or state.proposals.get(partner) == player:
        return [e.Entered(state.last_entry + 1, players)]
    if player not in state.proposals and len(state.proposals) >= 2 * MOST_ENTRIES:
        return _FULL
    return [e.PartnerProposed(player, partner)]


def _refuse_entry(state: State, players: tuple[str, ...], taken: list[int]) -> Refusal | None:
    """The one who asks is the last of `players`, and `taken` has the entries that they are in."""
    if players[-1] in state.removed:
        return Refusal("removed", "The organiser removed you, and only they can let you back in.")
    if players[0] in state.removed:
        return Refusal("partner_removed", "The organiser removed your partner.")
    if not state.takes_entries:
        return BEGUN
    if not all(map(state.is_in, taken)):
        return Refusal(BEGUN.code, "Only the organiser can bring back one who has withdrawn.")
    if taken:
        return Refusal("already_entered", "One of you has entered with somebody else.")
    return _FULL if len(state.entries) >= MOST_ENTRIES else None


def withdraw(state: State, player: str, reason: e.Reason) -> list[e.Event]:
    """It also declines a substitution, and takes back a proposal."""
    events: list[e.Event] = [
        e.SubstituteAsked(offer.entry, offer.out, None)
        for offer in state.substitutions
        if offer.newcomer == player
    ]
    if player in state.proposals or player in state.lapsed:
        events.append(e.PartnerProposed(player, None))
    if (entry := state.entry_of(player)) and state.is_in(entry):
        events.append(e.Withdrawn(entry, reason))
    return events


def remove(state: State, entry: int) -> list[e.Event] | Refusal:
    if not 0 < entry <= state.last_entry:
        return _NO_SUCH_ENTRY
    return [e.Withdrawn(entry, "removed")] if state.is_in(entry) else []


def readmit(state: State, entry: int) -> list[e.Event] | Refusal:
    if not 0 < entry <= state.last_entry:
        return _NO_SUCH_ENTRY
    if entry not in state.withdrawn:
        return [e.Readmitted(entry)] if state.removed_with(entry) else []
    if state.terms.format == "knockout":
        return Refusal(BEGUN.code, "Nobody comes back into a knockout that has begun.")
    if state.withdrawn[entry] == "account_gone":
        return Refusal("entry_withdrawn", "One of its accounts was deleted or banned.")
    return [e.Readmitted(entry)]


def ask_substitute(state: State, action: t.Substitute) -> list[e.Event] | Refusal:
    offer = Offer(action.entry, action.out, action.newcomer)
    if offer.entry not in state.entries:
        return _NO_SUCH_ENTRY
    if state.terms.seats == 2:
        return Refusal("invalid_request", "out: only one of a pair can have a substitute")
    if not state.is_in(offer.entry):
        return Refusal("entry_withdrawn", "That entry has left the tournament.")
    if offer.out not in state.entries[offer.entry]:
        return Refusal("invalid_request", "out: that player is not in this entry")
    if state.entry_of(offer.newcomer) is not None:
        return Refusal("already_entered", "The newcomer has entered already.")
    return [] if offer in state.substitutions else [e.SubstituteAsked(*offer)]


def _take_place(state: State, offer: Offer) -> list[e.Event]:
    """A match that still waits is made anew for the newcomer. One that has begun is played out."""
    waiting = [
        e.MatchVoided(table)
        for table, pairing, game in state.live_games
        if offer.entry in pairing.sides and not game.is_played_or_ruled
    ]
    return [e.Substituted(*offer), *waiting]
