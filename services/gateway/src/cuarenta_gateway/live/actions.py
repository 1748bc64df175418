"""What a player can do at a table, each as one command. HTTP and the socket share these."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Literal, Protocol

from msgspec import Raw
from msgspec.structs import replace

from cuarenta_contracts.base import Occupant, RefusedError, UnavailableError
from cuarenta_contracts.commands import (
    AbandonMatch,
    CutDeck,
    DeclineInvite,
    JoinMatch,
    NoteSignUp,
    PlayCard,
    PlayerCommand,
    SeatCommand,
    Seating,
    SeatPlayers,
    SeatRival,
    StartMatch,
    TurnUp,
)
from cuarenta_contracts.queries import MatchOutline
from cuarenta_rules import TEMPORADA

from ..ids import Ids
from ..notice import KnownNotice
from ..rates import Rates
from .congestion import Congestion
from .dispatch import Dispatcher
from .pacing import Pacing
from .priority import PlayPriority


class Play(Protocol):
    card: str
    take: list[str] | None
    seq: int


class Actions:
    """Each returns the player's view. `key` is the request's Idempotency-Key, or blank."""

    def __init__(
        self,
        dispatcher: Dispatcher,
        ids: Ids,
        rates: Rates,
        congestion: Congestion,
        priority: PlayPriority,
        pacing: Pacing,
        notice: KnownNotice,
    ) -> None:
        self._notice = notice
        self._dispatcher, self._ids, self._rates = dispatcher, ids, rates
        self._congestion, self._priority, self._pacing = congestion, priority, pacing

    async def start(
        self,
        player: Occupant,
        others: Sequence[str | None],
        cut: bool,
        key: str,
        ruleset: str = TEMPORADA.id,
        address: str = "",
    ) -> Raw:
        """`others` has a rival's id for each seat after the player's, or `None` for a friend."""
        id, seats = await self.prepare_match(player, key, address), len(others) + 1
        rival, rivals = (others[0], ()) if seats == 2 else (None, (None, *others))
        invite = None if rival else self._ids.invite(id)
        table = {"rival": rival, "rivals": rivals, "seats": seats, "ruleset": ruleset}
        start = self._command(StartMatch, id, player, key, invite=invite, cut=cut, **table)
        return await self._dispatcher.execute(start)

    async def prepare_match(self, player: Occupant, key: str, address: str) -> str:
        """The id for the player's new match, once they may have one."""
        self.admit(player)
        if wait := self._pacing.wait_to_start(player.id, address):
            await asyncio.sleep(wait)
        read = partial(self._dispatcher.read, player=player.id)
        return await self._ids.unique("match", player.id, key, read)

    async def challenge(
        self, id: str, player: Occupant, invitee: str, cut: bool, key: str, ruleset: str
    ) -> Raw:
        """Start the prepared match `id`, with an invite that only `invitee` may take."""
        table = {"invite": self._ids.invite(id), "reserved_for": invitee, "ruleset": ruleset}
        start = self._command(StartMatch, id, player, key, cut=cut, **table)
        return await self._dispatcher.execute(start)

    async def rematch(self, id: str, player: Occupant, other: str | None, cut: bool) -> Raw:
        """Whoever asks first starts the match `id`, and the other's same command joins it."""
        return await self._start_rematch(id, player, reserved_for=other, cut=cut)

    async def rematch_in_same_seats(self, id: str, player: Occupant, ended: MatchOutline) -> Raw:
        """As `rematch`, with each seat kept for whoever had it, and the tally carried over."""
        seated = [who for who in ended.seats if who]
        return await self._start_rematch(
            id,
            player,
            cut=ended.cut,
            seats=len(seated),
            rivals=tuple(who.id if who.kind == "rival" else None for who in seated),
            held_for=tuple(None if who.kind == "rival" else who.id for who in seated),
            tally=() if ended.leavers else ended.tally,  # A rival inherits nobody's wins.
            ruleset=ended.ruleset,
        )

    async def join(
        self,
        match_id: str,
        player: Occupant,
        key: str,
        ruleset: str = TEMPORADA.id,
        seat: int | None = None,
    ) -> Raw:
        self._notice.admit_match()  # An invite may wait for a day, and then begin a whole match.
        self._rates.spend("matches", player.id)
        join = self._command(JoinMatch, match_id, player, key, ruleset=ruleset, seat=seat)
        return await self._dispatcher.execute(join)

    async def decline(self, match_id: str, player: Occupant) -> None:
        self._rates.spend("plays", player.id)
        await self._dispatcher.execute(self._command(DeclineInvite, match_id, player, ""))

    async def seat_strangers(
        self,
        match_id: str,
        command_id: str,
        players: tuple[Occupant, ...],
        ruleset: str,
        seats: int,
    ) -> Raw:
        """The view is the first player's, and so is not for passing on."""
        command = SeatPlayers(
            id=command_id,
            match_id=match_id,
            deadline=self._dispatcher.deadline(),
            keyed=True,  # All who send it must get the same answer, a refusal too.
            players=players,
            ruleset=ruleset,
            seats=seats,
        )
        return await self._dispatcher.execute(command)

    async def seat_rival(
        self, match_id: str, player: Occupant, rival: str, seat: int | None, key: str
    ) -> Raw:
        self._notice.admit_match()
        self._rates.spend("plays", player.id)
        command = self._command(SeatRival, match_id, player, key, rival=rival, seat=seat)
        return await self._dispatcher.execute(command)

    async def at_seat(
        self, kind: type[SeatCommand], match_id: str, player: Occupant, seat: int, key: str
    ) -> Raw:
        self._rates.spend("plays", player.id)
        return await self._dispatcher.execute(self._command(kind, match_id, player, key, seat=seat))

    async def turn_up(self, match_id: str, player: Occupant) -> None:
        await self._dispatcher.execute(self._command(TurnUp, match_id, player, ""))

    async def cut(self, match_id: str, player: Occupant, text: str, key: str) -> Raw:
        self._rates.spend("plays", player.id)
        return await self._dispatcher.execute(
            self._command(CutDeck, match_id, player, key, text=text)
        )

    async def play(
        self, match_id: str, player: Occupant, play: Play, key: str, address: str = ""
    ) -> Raw:
        self._rates.spend("plays", player.id)
        card, take, seq = play.card, play.take, play.seq
        command = self._command(PlayCard, match_id, player, key, card=card, take=take, seq=seq)
        if wait := self._pacing.wait_for(player.id, address):
            await asyncio.sleep(wait)
        else:
            self._priority.note_play()
        return await self._dispatcher.execute(command)

    async def abandon(
        self, match_id: str, player: Occupant, key: str, only_if_waiting: bool = False
    ) -> Raw:
        self._rates.spend("plays", player.id)
        command = self._command(
            AbandonMatch, match_id, player, key, only_if_waiting=only_if_waiting
        )
        return await self._dispatcher.execute(command)

    async def note_sign_up(self, match_id: str, player: Occupant) -> None:
        await self._dispatcher.execute(self._command(NoteSignUp, match_id, player, ""))

    async def give_up_seat(
        self, match_id: str, player: str, reason: Literal["left", "expired"] = "left"
    ) -> None:
        """On a player's behalf, unless the match has begun. `expired` ends it for everybody."""
        who = Occupant(id=player, kind="guest")  # A seat is found by its id alone.
        await self._dispatcher.execute(
            self._command(AbandonMatch, match_id, who, "", only_if_waiting=True, reason=reason)
        )

    async def abandon_if_possible(self, match_id: str, player: Occupant, **how: Any) -> None:
        with suppress(RefusedError, UnavailableError):
            await self._dispatcher.execute(self._command(AbandonMatch, match_id, player, "", **how))

    async def _start_rematch(self, id: str, player: Occupant, **fields: Any) -> Raw:
        self.admit(player)
        start = self._command(StartMatch, id, player, "rematch", **fields)
        return await self._dispatcher.execute(
            replace(start, keyed=False)
        )  # A refusal may not last.

    def admit(self, player: Occupant) -> None:
        """It raises if the player may not have a new match just now."""
        self._notice.admit_match()
        self._rates.spend("matches", player.id)
        self._congestion.admit()

    def _command(
        self,
        kind: type[
            Seating
            | DeclineInvite
            | SeatRival
            | SeatCommand
            | TurnUp
            | CutDeck
            | PlayCard
            | AbandonMatch
            | NoteSignUp
        ],
        match_id: str,
        player: Occupant,
        key: str,
        **fields: Any,
    ) -> PlayerCommand:
        id, *aliases = self._ids.command(player.id, kind.__name__, key)
        return kind(
            id=id,
            aliases=tuple(aliases),
            match_id=match_id,
            player=player,
            deadline=self._dispatcher.deadline(),
            keyed=bool(key.strip()),
            **fields,
        )
