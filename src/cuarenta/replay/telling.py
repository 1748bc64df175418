"""A replayed match in words, play by play."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from cuarenta_rules import (
    TEMPORADA,
    Award,
    CardPlayed,
    Cards,
    CardsDealt,
    DealerDrawn,
    DeckEnded,
    Event,
    MatchAbandoned,
    MatchFinished,
    MuerteSubita,
    Record,
    Replay,
    State,
    evolve,
    in_rank_order,
    playing_order,
    side_of,
)

_AWARDS = {
    "caida": "caída",
    "caida_de_ronda": "caída de ronda",
    "carton": "cartón",
    "dos_por_dar": "dos por dar",
}
_REFUSALS = {
    "no_juega": "38 que no juega",
    "from_30": "from 30, only caídas, limpias and a mesa score",
    "over_target": "it would pass 40",
    "muerte_subita": "only a caída or a mesa decides muerte súbita",
}
_INDENT = " " * 5


def tell(record: Record, played: Replay, names: Sequence[str]) -> Iterator[str]:
    """The lines of the story. Plays are numbered as in the record, from 0."""
    by_rules = "" if record.ruleset is TEMPORADA else f", by the rules of {record.ruleset.id}"
    yield f"{_side(0, names)} against {_side(1, names)}, from {_score(record.start)}{by_rules}."
    if record.shuffle and record.commitment:
        yield "The shuffle checks out: the seed fits the commitment, the dealer and every deck."
    elif record.shuffle:
        yield "The seed fits the dealer and every deck. There is no commitment to check it against."
    state = State.new(record.ruleset, record.seats, record.start)
    for plays, step in enumerate(played.steps):
        for event in step.events:
            state = evolve(state, event)
            yield from _lines(event, state, plays - 1, names)
    if state.status == "playing":
        yield f"\nThe record stops here, at {_score(state.scores)}."


def position(state: State, names: Sequence[str]) -> Iterator[str]:
    """Where every card is, if somebody is to play."""
    if state.status != "playing" or state.turn is None:
        return
    for seat in range(state.seats):
        to_play = ", to play" if seat == state.turn else ""
        yield f"{_INDENT}{names[seat]}{to_play}: {_cards(state.hands[seat])}"
    piles = _score([len(pile) for pile in state.piles])
    yield f"{_INDENT}Table: {_cards(state.table)}. Piles: {piles}. Stock: {len(state.stock)}."


def _lines(event: Event, after: State, play: int, names: Sequence[str]) -> Iterator[str]:
    match event:
        case DealerDrawn():
            pass
        case CardsDealt():
            yield f"\nDeck {event.deck + 1}, deal {event.deal + 1}: {names[event.dealer]} deals."
            for seat in playing_order(event.dealer, len(names)):
                yield f"{_INDENT}{names[seat]} holds {_cards(event.hands[seat])}"
        case CardPlayed():
            taking = f" and takes {_cards(event.take)}" if event.take else ""
            deed = f"{names[event.seat]} plays {event.card}{taking}"
            yield f"{play:3}  {deed:{max(map(len, names)) + 31}}  table: {_cards(after.table)}"
        case Award():
            award = f"{_INDENT}* {_AWARDS.get(event.kind, event.kind)} for {names[event.seat]}"
            if event.granted:
                yield f"{award}: +{event.points}, {_score(after.scores)}"
            else:
                yield f"{award}: {event.points} refused ({_REFUSALS[event.reason or '']})"
        case DeckEnded():
            left = f" Nobody gets {_cards(event.cleared)}." if event.cleared else ""
            yield f"The deck is played out, with piles of {_score(event.piles)}.{left}"
        case MuerteSubita():
            yield "Muerte súbita: both had mesa. The first caída or lone mesa wins."
        case MatchFinished():
            wins, are = ("wins", "is") if len(names) == 2 else ("win", "are")
            zapatero = (
                f" {_side(1 - event.winner, names)} {are} zapatero." if event.zapatero else ""
            )
            yield f"\n{_side(event.winner, names)} {wins}, {_score(event.scores)}.{zapatero}"
        case MatchAbandoned():
            yield f"\n{names[event.seat]} abandons the match at {_score(after.scores)}."
        case _:
            assert_never(event)


def _side(side: int, names: Sequence[str]) -> str:
    return " and ".join(name for seat, name in enumerate(names) if side_of(seat) == side)


def _cards(cards: Cards) -> str:
    return " ".join(in_rank_order(cards)) or "empty"


def _score(by_side: Sequence[int]) -> str:
    return "-".join(map(str, by_side))
