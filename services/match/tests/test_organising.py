"""What an organiser can do to a tournament, through the decider alone."""

import pytest

from cuarenta_contracts import tournaments as t
from cuarenta_match.tournaments.domain.decisions import expel
from cuarenta_match.tournaments.domain.progress import Report
from tests.support.club import NOBODY_CAME, Club

WAITS, DEALT = Report(absent=(0,)), Report()


def correction(match, side):
    return t.Settle(match, side, correct=True)


def acts(club):
    return [act.type for act in club.view.acts]


def test_a_manual_round_waits_for_the_organiser_but_the_end_does_not():
    club = Club(4, manual=True).start()
    assert club.decide("organiser", t.BeginRound()).code == "not_waiting"
    club.report(0, 0)
    assert (club.view.status, club.view.waiting_reason, club.live) == ("running", "manual", [])
    club.rule(t.BeginRound())
    club.report()
    club.report(0)
    assert (club.view.status, acts(club)) == ("finished", ["started", "round_begun"])


def test_it_waits_for_no_organiser_whose_account_has_gone():
    club = Club(4, manual=True).start()
    club.rule(t.Pause())
    club.store(expel(club.state, ["organiser"]))
    club.report(0, 0)
    assert club.view.round == 2 and club.live and not club.state.needs_organiser


@pytest.mark.parametrize(("format", "round"), [("knockout", 1), ("swiss", 2)])
def test_a_round_that_nobody_comes_to_waits_for_the_organiser(format, round):
    club = Club(3, format).start()
    [first] = club.live
    club.report(NOBODY_CAME)
    assert (club.view.waiting_reason, club.view.champions, club.live) == ("nobody_came", [], [])
    club.rule(t.BeginRound())
    club.report()
    assert club.view.round == round and len(club.live) == 1 and club.live != [first]


def test_no_entry_is_champion_without_a_match_played_or_ruled():
    club = Club(2).start()
    [final] = club.live
    club.report(Report(0, "forfeit", absent=(1,)))
    assert (club.view.status, club.view.champions) == ("finished", [])
    club.rule(correction(final, 0))
    assert club.view.champions == [club.state.latest_round[0].sides[0]]


def test_no_match_begins_at_a_paused_table():
    club = Club(4, best_of=3).start()
    club.rule(t.Pause(club.live[0]))
    club.report(0, 0)
    assert [table for table, *_ in club.state.live_games] == [1]
    club.rule(t.Resume())
    club.report()
    assert len(club.live) == 2 and club.decide("organiser", t.Resume()) == []


def test_a_knockouts_result_is_corrected_until_the_next_match_is_dealt():
    club = Club(4).start()
    semi, (_, loser) = club.live[0], club.state.latest_round[0].sides
    club.report(0, 0)
    club.report(WAITS)
    [wrong_final] = club.live
    assert club.decide("organiser", t.Settle(semi, 1)).code == "table_decided"
    club.rule(correction(semi, 1))
    club.report()
    assert club.state.latest_round[0].sides[0] == loser and club.state.voided == (wrong_final,)
    club.report(DEALT)
    assert [table.correctable for table in club.view.tables] == [False] * 3
    assert club.decide("organiser", correction(semi, 0)).code == "too_late_to_correct"


def test_a_swiss_result_is_corrected_at_any_time_until_an_hour_after_the_end():
    club = Club(4, "swiss").start()
    first, (winner, loser) = club.live[0], club.state.latest_round[0].sides
    club.report(0, 0)
    club.report(0, 0)
    before = {row.entry: row.points for row in club.view.standings}
    assert club.decide("organiser", correction(first, 1), now=3601).code == "tournament_over"
    club.store(club.decide("organiser", correction(first, 1), now=3599))
    gains = {row.entry: row.points - before[row.entry] for row in club.view.standings}
    assert (gains[winner], gains[loser], club.view.status) == (-1, 1, "finished")


def test_a_correction_that_levels_a_final_has_its_third_chica_played():
    club = Club(2, best_of=3).start()
    club.report(0)
    [second] = club.live
    club.report(Report(0, "forfeit"))
    club.rule(correction(second, 1))
    club.report()
    assert (club.view.status, club.view.pairings[0].wins) == ("running", [1, 1])
    club.report(1)
    assert club.view.champions == [club.state.latest_round[0].sides[1]]


def test_a_swiss_takes_entries_until_half_of_its_rounds_have_begun():
    club = Club(6, "swiss", seats=4, rounds=4).start()
    club.ask("eva", t.Enter("fito"))
    club.ask("fito", t.Enter("eva"))
    club.ask("gabo", t.Enter("hugo"))
    club.report(0, 0, 0)
    assert any(7 in pairing.sides for pairing in club.state.latest_round)
    assert club.view.lapsed_proposals == [t.LapsedProposal("gabo", "hugo", "entries_closed")]
    assert club.decide("hugo", t.Enter("gabo")).code == "tournament_begun"


@pytest.mark.parametrize(("report", "seated"), [(WAITS, "eva"), (DEALT, "q1")])
def test_a_substitute_confirms_and_sits_at_the_first_match_that_is_not_dealt(report, seated):
    club = Club(2, seats=4).start()
    club.report(report)
    assert club.decide("organiser", t.Substitute(1, "q1", "p2")).code == "already_entered"
    club.rule(t.Substitute(1, "q1", "eva"))
    assert club.state.entries[1] == ("p1", "q1")
    club.ask("eva", t.Enter())
    club.report()
    [(*_, game)] = club.state.live_games
    assert club.state.entries[1] == ("p1", "eva") and seated in game.players


def test_one_who_was_removed_enters_again_only_when_asked():
    club = Club(2)
    club.rule(t.Remove(1))
    assert club.decide("p1", t.Enter()).code == "removed"
    assert club.view.removed == [t.RemovedEntry(1, ["p1"])]
    club.rule(t.Readmit(1))
    club.ask("p1", t.Enter())
    assert (club.state.entry_of("p1"), acts(club)) == (3, ["removed", "readmitted"])


def test_a_proposal_lapses_when_its_partner_enters_with_another():
    club = Club(0, seats=4)
    for player, partner in (("carla", "ana"), ("ana", "beto"), ("beto", "ana")):
        club.ask(player, t.Enter(partner))
    assert club.view.proposals == []
    assert club.view.lapsed_proposals == [t.LapsedProposal("carla", "ana", "partner_taken")]
