"""The rows of the tournaments' directory that follow from a stream."""

from typing import Final

from cuarenta_runtime.bulk import Rows, Step

from . import tables
from .domain.state import State
from .streams import Stream

_TOURNAMENTS: Final = Step("overwrite", tables.tournaments)
_PLAYERS: Final = Step("overwrite", tables.players)
_NO_PLAYERS: Final = Step("delete", tables.players)
_NAMES: Final = Step("overwrite", tables.names)
_NO_NAMES: Final = Step("delete", tables.names)


def rows_after(before: Stream | None, after: Stream, name: str | None = None) -> Rows:
    """Those that differ from `before`. `name` is a new tournament's."""
    state, id = after.state, after.state.id
    old, new = _players_in(before.state) if before else {}, _players_in(state)
    listing = {
        "id": id,
        "status": state.status,
        "created_at": after.created_at,
        "changed_at": after.changed_at,
        "organiser": state.organiser,
        "seq": state.seq,
        "listed": state.terms.listed,
    }
    return {
        _TOURNAMENTS: [_TOURNAMENTS.row(listing)],
        _PLAYERS: [(who, id, needed) for who, needed in new.items() if old.get(who) != needed],
        _NO_PLAYERS: [(who, id) for who in old if who not in new],
        _NAMES: [(id, name)] if name else [],
        _NO_NAMES: [] if state.has_name else [(id,)],
    }


def _players_in(state: State) -> dict[str, bool]:
    """Everybody who has a part in it, and whether it still needs them."""
    needed = {player: False for each in state.games for player in each.players}
    needed |= dict.fromkeys(state.removed, False)
    needed |= {
        player: not state.is_over and state.is_in(entry)
        for entry, players in state.entries.items()
        for player in players
    }
    needed |= dict.fromkeys(state.proposals, not state.is_over)
    needed |= {each.newcomer: not state.is_over for each in state.substitutions}
    needed[state.organiser] = state.needs_organiser or needed.get(state.organiser, False)
    return needed
