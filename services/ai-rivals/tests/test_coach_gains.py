"""What the coach says of later plays, held to the rules library."""

from collections import Counter
from functools import cache
from random import Random
from statistics import mean, stdev
from typing import NamedTuple

import numpy as np
import pytest

from cuarenta_rivals import thinking
from cuarenta_rivals.arena.contestants import contestant
from cuarenta_rivals.coach.gains import Comparison, clear_mean
from cuarenta_rivals.coach.outlook import _play_out
from cuarenta_rivals.coach.playouts import PLAYOUT
from cuarenta_rivals.coach.review import Turn, turns
from cuarenta_rivals.coach.slips import reasons
from cuarenta_rivals.engine.tables import GAMES
from cuarenta_rivals.questions import move_of
from cuarenta_rules import (
    QUITO,
    RANK_OF,
    RANKS,
    TEMPORADA,
    Award,
    CardPlayed,
    Game,
    Play,
    Record,
    decide,
    event_for,
    fold,
    legal_plays,
    side_of,
    view,
)

# Near the end, where a carton may be refused and a deal may win, and once from the start.
STARTS = ((0, 0), (24, 24), (26, 22), (30, 30), (32, 28), (28, 32), (34, 34))
PROSPECTS = {"wins_more", "loses_less", "saves_carton", "spoils_carton", "sets_up_caida"}
KINDS = {"gains", "gains_at_count", "ends_deck", *PROSPECTS}


def one_deck(rules, seats, number, start, first, others):
    """`first` plays at seat 0."""
    game, dice = Game(f"gains:{number}", ruleset=rules, seats=seats), Random(number)
    if any(game.state.scores):
        start = (0, 0)  # The first deal had a ronda, which was scored from nothing.
    else:
        game.state = game.state._replace(scores=start)
    while (seat := game.state.turn) is not None and game.state.decks == 1:
        player = contestant(others if seat else first)
        game.play(**player(game.view(seat), game.history(seat), dice.randbytes(32)))
    whole = game.record()
    return Record(rules, whole.dealer, whole.decks[:1], whole.plays, start, seats=seats)


class Slip(NamedTuple):
    moment: object
    turn: Turn
    played: dict
    entry: dict

    @property
    def facts(self):
        return [fact for fact in self.entry["facts"] if fact["kind"] in KINDS]

    @property
    def plays(self):
        return self.entry["best"], self.played


def slips_in(record):
    for _, moment, played in turns(record, 0):
        turn = Turn(moment, thinking.think)
        if (entry := turn.entry(played))["verdict"] == "slip":
            yield Slip(moment, turn, played, entry)


@pytest.fixture(scope="module")
def slips(few_playouts):
    """Those of a player at random among good ones."""
    return [
        slip
        for rules, seats in GAMES
        for number in range(42)
        for slip in slips_in(one_deck(rules, seats, number, STARTS[number % 7], "random", "roxana"))
    ]


@pytest.fixture(scope="module")
def trapped(few_playouts):
    """Those of a player who grabs every point and card, just short of where a carton is refused."""
    return [
        slip
        for rules, start in ((QUITO, (26, 24)), (TEMPORADA, (30, 30)))
        for number in range(20)
        for slip in slips_in(one_deck(rules, 2, number, start, "greedy", "random"))
    ]


def after(state, play):
    events = decide(state, Play(state.turn, play["card"], tuple(play["take"])))
    return fold(state, events), events


class Ending(NamedTuple):
    """By side: what the rules made of a run of plays by seat 0 and those after it."""

    scores: list
    piles: list
    counted: list
    refused: list
    has_caida: bool

    @classmethod
    def of(cls, start, events, until):
        if until == "deal":  # The next deal's rondas are no part of this one.
            dealt = (at for at, event in enumerate(events) if event.type == "cards_dealt")
            events = events[: next(dealt, None)]
        state, counted, refused, has_caida = start, [0, 0], [False, False], False
        for event in events:
            before, state = state, fold(state, [event])
            if isinstance(event, Award):
                side = side_of(event.seat)
                has_caida |= side == 0 and event.kind.startswith("caida")
                if event.kind in ("carton", "dos_por_dar"):
                    counted[side] = event.score - before.scores[side]
                    refused[side] = not event.granted
        return cls(list(state.scores), list(map(len, state.piles)), counted, refused, has_caida)


def assert_tells(fact, best, played):
    """The fact's figures are those of these endings, and favour the better play."""

    def gain(field):
        leads = ([getattr(e, field)[0] - getattr(e, field)[1] for e in of] for of in (best, played))
        return pytest.approx(mean(next(leads)) - mean(next(leads)), abs=0.0501)

    def assert_chances(happens, sign):
        chances = [mean(map(happens, endings)) for endings in (best, played)]
        assert [fact["chance"], fact["instead"]] == pytest.approx(chances, abs=0.0011)
        assert sign * (chances[0] - chances[1]) >= 0.01

    match fact["kind"]:
        case "gains":
            points, cards = fact["points"], fact["cards"]
            assert points is None or points == gain("scores")
            assert cards is None or cards == gain("piles")
            assert max(points or 0, cards or 0) > 0 <= (points or 0) + max(cards or 0, 0) / 2 + 0.1
            assert fact["exact"] == (len(best) == 1)
        case "gains_at_count":
            assert 0 < fact["points"] == gain("counted")
        case "wins_more":
            assert_chances(lambda ending: ending.scores[0] == 40, +1)
        case "loses_less":
            assert_chances(lambda ending: ending.scores[1] == 40, -1)
        case "saves_carton":
            assert_chances(lambda ending: ending.refused[0], -1)
        case "spoils_carton":
            assert_chances(lambda ending: ending.refused[1], +1)
        case "sets_up_caida":
            assert_chances(lambda ending: ending.has_caida, +1)
        case "ends_deck":
            assert [fact["scores"], fact["instead"]] == [best[0].scores, played[0].scores]


def supposed(state, deals):
    """The state with a sample's hands, which must be made of the cards that seat 0 can't see."""
    unseen = sorted(sum(state.hands[1:], state.stock))

    def cards(counts):
        hand = []
        for rank in range(len(RANKS)):
            for _ in range(counts >> 4 * rank & 15):
                hand.append(next(card for card in unseen if RANK_OF[card] == rank))
                unseen.remove(hand[-1])
        return tuple(hand)

    def has_ronda(hand):
        return 3 in Counter(card[0] for card in hand).values()

    hands = (state.hands[0], *map(cards, deals[0][1:]))
    assert list(map(len, hands)) == list(map(len, state.hands))
    dealt = tuple(
        tuple(card for card in first if card not in real) + hand
        for first, real, hand in zip(state.dealt, state.hands, hands, strict=True)
    )
    assert list(map(has_ronda, dealt)) == list(map(has_ronda, state.dealt))
    order = [(state.dealer + 1 + place) % state.seats for place in range(state.seats)]
    stock = sum((cards(deal[seat]) for deal in deals[1:] for seat in order), ())
    return state._replace(hands=hands, dealt=dealt, stock=stock + tuple(unseen))


def replayed(slip, until, play):
    """Each of the coach's play-outs, played again by the rules, which refuse an illegal move."""
    (outlook,) = (each for each in slip.turn.outlooks if each.horizon == until)
    for deals, playout in zip(outlook.deals.tolist(), outlook.after(move_of(play)), strict=True):
        start = state = supposed(slip.moment.state, deals)
        events, moves = [], playout["moves"][: playout["move_count"]].tolist()
        assert moves[0] == move_of(play)
        for move in moves:
            state, new = after(state, next(p for p in legal_plays(state) if move_of(p) == move))
            events += new
        assert state.turn is None or (until == "deal" and state.deals > start.deals)
        yield Ending.of(start, events, until)


def test_every_expected_figure_is_what_the_rules_make_of_the_play_outs(slips, trapped):
    checked = Counter()
    for slip in slips + trapped:
        if slip.moment.hands_are_known or not slip.facts:
            continue
        until, state = slip.facts[0]["until"], slip.moment.state
        cases = [(fact["kind"], until, state.ruleset.id, state.seats) for fact in slip.facts]
        if min(checked[case] for case in cases) < 3:  # The common cases would take minutes.
            checked.update(cases)
            best, played = (list(replayed(slip, until, play)) for play in slip.plays)
            for fact in slip.facts:
                assert_tells(fact, best, played)
    assert {kind for kind, *_ in checked} == KINDS - {"ends_deck"}
    assert len({tuple(game) for kind, *game in checked if kind == "gains"}) >= 5


def played_out(moment, play, dice):
    """With the cards that the seats really held, and a rival at each who knows only its own."""
    state, events = after(moment.state, play)
    while state.turn is not None and state.deals == moment.state.deals:
        history = [*moment.history, *(event_for(event, None) for event in events)]
        chosen = contestant("fausto")(view(state, state.turn), history, dice.randbytes(32))
        state, new = after(state, chosen)
        events += new
    return Ending.of(moment.state, events, "deal")


@pytest.mark.parametrize(("figure", "field"), [("points", "scores"), ("cards", "piles")])
def test_the_expected_gains_come_about_with_the_real_cards_and_other_players(slips, figure, field):
    said, errors, dice = [], [], Random(0)
    for slip in slips:
        for fact in slip.facts:
            is_expected = fact["kind"] == "gains" and fact["until"] == "deal" and not fact["exact"]
            if is_expected and fact[figure]:
                ends = (getattr(played_out(slip.moment, p, dice), field) for p in slip.plays)
                best, played = (ours - theirs for ours, theirs in ends)
                said.append(fact[figure])
                errors.append(best - played - fact[figure])
    margin = 4 * stdev(errors) / len(errors) ** 0.5
    assert abs(mean(errors)) < margin < mean(said) / 2


def chance_of(state):
    """Seat 0's once the deck or the match has ended."""
    if state.winner is not None:
        return float(state.winner == 0)
    decks = thinking.models()["decks"][GAMES.index((state.ruleset, 2))]
    dealer = 1 - state.dealer
    chance = float(decks[state.scores[1 - dealer] // 2, state.scores[dealer] // 2])
    return 1 - chance if dealer else chance


@cache
def enumerated(state):
    """Seat 0's chance with best play, over every way to play the deal and with no pruning."""
    if state.turn is None:
        return chance_of(state)
    chances = [enumerated(after(state, play)[0]) for play in legal_plays(state)]
    return min(chances) if state.turn else max(chances)


def followed(start, choice):
    """A line's events are those that the rules give, and no play of it gives anything away."""
    state, events = start, []
    for step in choice["line"]:
        state, new = after(state, step[0])
        assert step == [event_for(event, None) for event in new]
        if sum(map(len, state.hands)) <= 6:
            assert enumerated(state) == pytest.approx(choice["chance"], abs=1e-4)
        events += new
    assert events[0] == CardPlayed(0, choice["card"], tuple(choice["take"])) and state.turn is None
    assert chance_of(state) == pytest.approx(choice["chance"], abs=1e-4)
    return [Ending.of(start, events, "deal")]


def test_a_last_deals_lines_are_best_play_by_the_rules_and_bear_out_its_reasons(slips, trapped):
    told = set()
    for slip in slips + trapped:
        choices, state = slip.entry["choices"], slip.moment.state
        assert all(("line" in each) == (state.seats == 2 and not state.stock) for each in choices)
        if "line" in choices[0]:
            endings = {move_of(choice): followed(state, choice) for choice in choices}
            for choice in (each for each in choices if each["verdict"] == "slip"):
                assert choice["facts"]
                for fact in (each for each in choice["facts"] if each["kind"] in KINDS):
                    best = endings[move_of(slip.entry["best"])]
                    assert_tells(fact, best, endings[move_of(choice)])
                    told.add(fact["kind"])
    assert told == KINDS


def test_a_higher_score_is_held_against_a_play_only_where_it_costs_the_carton(slips, trapped):
    told = [{fact["kind"] for fact in slip.entry["facts"]} for slip in slips + trapped]
    traps = [kinds for kinds in told if kinds & {"reaches_30", "reaches_38"}]
    assert traps and all("saves_carton" in kinds for kinds in traps)


def test_a_loss_that_the_play_outs_do_not_bear_out_is_no_slip(slips):
    moment = slips[0].moment
    worse, better = np.zeros((2, 64), PLAYOUT)
    better["chance"], better["scores"][:, 0] = 0.1, 2
    assert reasons(moment, [], [], [Comparison(worse, better, "deal")])[1][0]["points"] == 2
    assert reasons(moment, [], [], [Comparison(worse, worse, "deal")]) is None
    better["chance"] = -0.1  # More points don't make up for a lower chance.
    assert reasons(moment, [], [], [Comparison(worse, better, "deal")]) is None


def test_a_play_out_is_the_same_whatever_the_memos_hold(slips):
    """The last sample is played after many others, and then after none that is like it."""
    compared = 0
    for slip in slips[::5]:
        for outlook in slip.turn.outlooks:
            move, deals = move_of(slip.played), outlook.deals
            for last in range(len(deals) - 8, len(deals)):
                apart = np.concatenate((deals[:1].repeat(last, axis=0), deals[last : last + 1]))
                again = _play_out(outlook._turn, move, apart)[-1]
                assert again == outlook.after(move)[last]
                compared += 1
    assert compared


def test_luck_in_the_samples_is_seldom_taken_for_a_gain():
    dice = np.random.default_rng(0)
    # Each value comes eight times running, as alike deals do at four seats.
    noise = [dice.normal(0, 3, 256).repeat(8) for _ in range(500)]
    assert sum(clear_mean(each, 0.1) != 0 for each in noise) < 10
    assert all(clear_mean(each + 2, 0.1) > 1 for each in noise)
    assert clear_mean(np.full(2048, 0.09), 0.1) == 0
