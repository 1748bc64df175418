"""A tournament through its decider alone. Entry 1 is the player `p1`, with `q1` in pairs."""

from msgspec import json

from cuarenta_contracts import tournaments as t
from cuarenta_match.tournaments.domain import events as e
from cuarenta_match.tournaments.domain.decisions import decide
from cuarenta_match.tournaments.domain.evolution import fold
from cuarenta_match.tournaments.domain.progress import Report, advance
from cuarenta_match.tournaments.views import view_of

NOBODY_CAME = Report(None, "forfeit", absent=(0, 1))


class Club:
    def __init__(self, entries, format="knockout", seats=2, **terms):
        self.state = None
        self.rule(t.Create("Copa", t.Terms(format, "quito", seats, **terms)))
        for n in range(1, entries + 1):
            if seats == 4:
                self.ask(f"p{n}", t.Enter(f"q{n}"))
                self.ask(f"q{n}", t.Enter(f"p{n}"))
            else:
                self.ask(f"p{n}", t.Enter())

    @property
    def view(self):
        return view_of(self.state, "Copa", 0)

    @property
    def live(self):
        return [game.match for *_, game in self.state.live_games]

    def store(self, events):
        self.state = fold("t", self.state, json.decode(json.encode(events), type=list[e.Event]))

    def decide(self, player, action, now=0):
        return decide(self.state, t.TournamentCommand("c", "t", player, action), now)

    def ask(self, player, action):
        self.store(self.decide(player, action))

    def rule(self, action):
        self.ask("organiser", action)

    def start(self):
        self.rule(t.Start())
        self.report()
        return self

    def report(self, *reports):
        """On the first of the live matches. A number is the side that has won by play."""
        reports = [Report(each, "play") if isinstance(each, int) else each for each in reports]
        self.store(advance(self.state, dict(zip(self.live, reports, strict=False))))

    def play(self, winner, meanwhile=lambda: None):
        """`winner` gives a side for a pairing."""
        self.rule(t.Start())
        while self.state.status == "running":
            live = self.state.live_games
            reports = {game.match: Report(winner(each), "play") for _, each, game in live}
            self.store(advance(self.state, reports))
            assert advance(self.state, reports) == []
            meanwhile()
        return self.state


def lower_number(pairing):
    return pairing.sides.index(min(pairing.sides))
