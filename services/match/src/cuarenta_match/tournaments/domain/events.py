"""A tournament's events. An entry is known by its number, and a person by an opaque id.

They hold no secret, so the feed shows them as they are stored. After a change, `make specs`
generates the feed's models again.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

from cuarenta_contracts.tournaments import DecidedBy, Terms, TieBreaks

Sides: TypeAlias = tuple[int | None, int | None]
"""The entries that meet in a round. One that meets `None` has a bye."""

Reason: TypeAlias = Literal["withdrew", "removed", "account_gone"]


class _Event(Struct, frozen=True, tag_field="type"):
    pass


class Created(_Event, frozen=True, tag="tournament_created"):
    """Always the first. The name is in no event, since it may have to be erased."""

    organiser: str
    terms: Terms


class NameRemoved(_Event, frozen=True, tag="tournament_name_removed"):
    """An operator has erased its name."""


class PartnerProposed(_Event, frozen=True, tag="tournament_partner_proposed"):
    """It replaces the player's earlier proposal. With no `partner`, it only takes that back."""

    player: str
    partner: str | None


class Entered(_Event, frozen=True, tag="tournament_entered"):
    """A player, or a pair, has entered. Later events know them by the number `entry`."""

    entry: int
    players: tuple[str, ...]


class Withdrawn(_Event, frozen=True, tag="tournament_withdrawn"):
    """The entry is paired no more, and loses its live match."""

    entry: int
    reason: Reason


class Readmitted(_Event, frozen=True, tag="tournament_readmitted"):
    """Before the start, a removed entry's players may enter again. After it, the entry is back."""

    entry: int


class SubstituteAsked(_Event, frozen=True, tag="tournament_substitute_asked"):
    """The organiser offers the place of `out` to `newcomer`. With null, the offer was declined."""

    entry: int
    out: str
    newcomer: str | None


class Substituted(_Event, frozen=True, tag="tournament_substituted"):
    """`newcomer` has confirmed, and plays the entry's later matches in place of `out`."""

    entry: int
    out: str
    newcomer: str


class OrganiserGone(_Event, frozen=True, tag="tournament_organiser_gone"):
    """The organiser's account was deleted or banned, so nothing waits for them any more."""


class Started(_Event, frozen=True, tag="tournament_started"):
    """`draw` has the entries in the order that chance gave them.

    Standings are computed as they are read, so the rule that orders them is stored here. Release
    1.1 stored none, and its tournaments keep the order that they had.
    """

    draw: tuple[int, ...]
    rounds: int
    tie_breaks: TieBreaks = "opponents_met"


class RoundCalled(_Event, frozen=True, tag="tournament_round_called"):
    """The organiser has let the round that waited begin."""


class RoundRecalled(_Event, frozen=True, tag="tournament_round_recalled"):
    """Nobody came to these `tables`, and the organiser has them called again, to new matches."""

    tables: tuple[int, ...]


class Paused(_Event, frozen=True, tag="tournament_paused"):
    """The clock stands at `table`, or with null at all of them, and no new match begins there."""

    table: int | None


class Resumed(_Event, frozen=True, tag="tournament_resumed"):
    """The pause is over at `table`, or with null at all of them."""

    table: int | None


class RoundPaired(_Event, frozen=True, tag="tournament_round_paired"):
    """The entries that meet at each table, by side. One that meets null has a bye.

    The pairings are stored, so that no later way of pairing can change a past round.
    """

    pairings: tuple[Sides, ...]


class MatchOrdered(_Event, frozen=True, tag="tournament_match_ordered"):
    """A table's next match. `table` is always a pairing's place in the latest round, from 0.

    The id is stored before the match is asked for, so that asking again can only name the same one.
    """

    table: int
    match: str


class MatchSeated(_Event, frozen=True, tag="tournament_match_seated"):
    """The table's latest match exists."""

    table: int


class AttendanceNoted(_Event, frozen=True, tag="tournament_attendance_noted"):
    """`absent` has the seats that have not turned up at the table's latest match."""

    table: int
    absent: tuple[int, ...]


class MatchVoided(_Event, frozen=True, tag="tournament_match_voided"):
    """The table's latest match counts for nobody, and another is ordered if one is needed."""

    table: int


class MatchDecided(_Event, frozen=True, tag="tournament_match_decided"):
    """The table's latest match goes to `side`, or with null to nobody.

    A `walkover` is a forfeit before the deal. Release 1.1 marked none.
    """

    table: int
    side: int | None
    by: DecidedBy
    walkover: bool = False


class PairingDecided(_Event, frozen=True, tag="tournament_pairing_decided"):
    """`winner` is the entry that has won the round at this table, or null for neither."""

    table: int
    winner: int | None


class MatchCorrected(_Event, frozen=True, tag="tournament_match_corrected"):
    """The organiser gives a decided match to `side`, or to nobody. `round` counts from 1."""

    round: int
    table: int
    match: str
    side: int | None


class PairingRevised(_Event, frozen=True, tag="tournament_pairing_revised"):
    """How a pairing stands after a correction. If its `sides` are new, its matches are void."""

    round: int
    table: int
    sides: Sides
    is_decided: bool
    winner: int | None


class Reopened(_Event, frozen=True, tag="tournament_reopened"):
    """A correction has left a match to be played, so the finished tournament runs again."""


class Finished(_Event, frozen=True, tag="tournament_finished"):
    """Its last round has all its results, or no further one can be paired."""


class Cancelled(_Event, frozen=True, tag="tournament_cancelled"):
    """It ends with no winner, and its live matches are void."""


Event: TypeAlias = (
    Created
    | NameRemoved
    | PartnerProposed
    | Entered
    | Withdrawn
    | Readmitted
    | SubstituteAsked
    | Substituted
    | OrganiserGone
    | Started
    | RoundCalled
    | RoundRecalled
    | Paused
    | Resumed
    | RoundPaired
    | MatchOrdered
    | MatchSeated
    | AttendanceNoted
    | MatchVoided
    | MatchDecided
    | PairingDecided
    | MatchCorrected
    | PairingRevised
    | Reopened
    | Finished
    | Cancelled
)
