"""Matches that end before their deal, from their own logs through `Reports` to the tournament."""

import pytest

from cuarenta_contracts import tournaments as t
from cuarenta_contracts.base import Occupant
from cuarenta_contracts.commands import CutDeck, TurnUp
from cuarenta_match.domain.decisions import decide, time_out
from cuarenta_match.log.store import MatchStore
from cuarenta_match.log.streams import Change
from cuarenta_match.projections.rows import rows_after
from cuarenta_match.service import BLUEPRINT
from cuarenta_match.settings import MatchSettings
from cuarenta_match.tournaments.domain.progress import advance
from cuarenta_match.tournaments.process_manager import commands_due
from cuarenta_match.tournaments.reports import Reports
from cuarenta_runtime.migrations import migrate
from tests.support.club import Club
from tests.support.table import SEED

SETTINGS = MatchSettings(secret="-" * 32)


class Room:
    """It does for a club what the process manager and the timers would, with stored matches."""

    def __init__(self, database):
        self.store, self.reports = MatchStore(database), Reports(database)

    async def open(self, club):
        self.club = club.start()
        await self.catch_up()
        return club

    async def catch_up(self):
        while True:
            for command in commands_due(self.club.state, {}):
                await self.send(command)
            if not (events := advance(self.club.state, await self.reports.on(self.club.live))):
                return
            self.club.store(events)

    async def send(self, command):
        control = SETTINGS.time_control(True)
        await self.change(command.match_id, lambda at: decide(at, command, lambda: SEED, control))

    async def change(self, id, decision):
        change = Change((await self.store.load([id]))[id])
        change.accept(f"c{change.stream.version}", 0, decision(change.match))
        await self.store.append([change], rows_after([change], SETTINGS))

    async def do(self, kind, table, *seats, **fields):
        game = self.club.state.latest_round[table].live_game
        for seat in seats:
            player = Occupant(game.players[seat], "account")
            await self.send(kind(id="c", match_id=game.match, player=player, **fields))

    async def remove(self, table, side):
        self.club.rule(t.Remove(self.club.state.latest_round[table].sides[side]))
        await self.catch_up()

    async def wait_in_vain(self):
        for id in self.club.live:
            await self.change(id, time_out)
        await self.catch_up()


@pytest.fixture
async def room(database):
    await migrate(database, "match", BLUEPRINT.migrations)
    return Room(database)


@pytest.mark.parametrize("came", [(), (0,), (1,), (0, 1)])
async def test_a_removal_before_the_deal_crowns_nobody_until_it_is_confirmed(room, came):
    club = await room.open(Club(2, cut=True))
    [final] = club.live
    await room.do(TurnUp, 0, *came)
    await room.remove(0, 1)
    assert (club.view.status, club.view.champions) == ("finished", [])
    assert club.view.tables[0].absent == [seat for seat in (0, 1) if seat not in came]
    club.rule(t.Settle(final, 0, correct=True))
    assert club.view.champions == [club.state.latest_round[0].sides[0]]


async def test_running_out_of_time_to_cut_is_a_walkover_too(room):
    club = await room.open(Club(2, cut=True))
    await room.do(TurnUp, 0, 0, 1)
    await room.wait_in_vain()
    assert (club.view.status, club.view.champions) == ("finished", [])


async def test_a_removal_after_the_deal_ends_a_match_that_was_played(room):
    club = await room.open(Club(2, cut=True))
    await room.do(CutDeck, 0, 0, 1, text="ya")
    await room.remove(0, 1)
    assert club.view.champions == [club.state.latest_round[0].sides[0]]


async def test_a_walkover_counts_as_a_win_over_an_entry_with_ones_own_points(room):
    club = await room.open(Club(2, "swiss"))
    await room.remove(0, 1)
    first = club.view.standings[0]
    assert (first.points, first.buchholz, first.sonneborn_berger) == (1, 1, 1)


async def test_a_final_that_was_never_dealt_leaves_the_semi_finals_correctable(room):
    club = await room.open(Club(4))
    semi, (_, loser) = club.live[0], club.state.latest_round[0].sides
    for table in (0, 1):
        await room.do(TurnUp, table, 0)
    await room.wait_in_vain()
    await room.remove(0, 0)
    club.rule(t.Settle(semi, 1, correct=True))
    await room.catch_up()
    assert club.live and club.state.latest_round[0].sides[0] == loser


@pytest.mark.parametrize(("format", "round"), [("knockout", 1), ("swiss", 2)])
async def test_a_round_that_nobody_comes_to_waits_despite_a_removal(room, format, round):
    club = await room.open(Club(4, format))
    await room.remove(0, 1)
    await room.wait_in_vain()
    assert (club.view.round, club.view.waiting_reason) == (1, "nobody_came")
    club.rule(t.BeginRound())
    await room.catch_up()
    assert (club.view.round, len(club.live)) == (round, 1)


async def test_a_round_goes_on_if_the_side_that_a_removal_favours_had_come(room):
    club = await room.open(Club(4, "swiss"))
    await room.do(TurnUp, 0, 0)
    await room.remove(0, 1)
    await room.wait_in_vain()
    assert (club.view.round, club.view.waiting_reason) == (2, None)
