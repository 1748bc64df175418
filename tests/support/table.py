"""A match in the domain alone: commands are decided and their events folded, with no service."""

import cuarenta_rules as rules
from cuarenta_contracts.base import Occupant
from cuarenta_contracts.commands import JoinMatch, PlayCard, SeatPlayers, StartMatch
from cuarenta_contracts.wire import encode
from cuarenta_match.domain.decisions import decide
from cuarenta_match.domain.match import Commit, apply
from cuarenta_match.log import codec

SEED = "40" * 32
ANA, BETO, CARLA, DORA = PEOPLE = [Occupant(id, "guest") for id in ("ana", "beto", "carla", "dora")]


def command(kind, player, **fields):
    return kind(id="c", match_id="m", player=player, **fields)


def start(player=ANA, **fields):
    return command(StartMatch, player, **{"ruleset": "quito", "seats": 4, **fields})


def join(player, **fields):
    return command(JoinMatch, player, ruleset="quito", **fields)


def paired(*players, **fields):
    return SeatPlayers(id="c", match_id="m", players=players, ruleset="quito", seats=4, **fields)


class Table:
    def __init__(self, *commands):
        self.match, self.commits = None, []
        for each in commands:
            self.store(self.decide(each))

    def decide(self, asked):
        return decide(self.match, asked, lambda: SEED)

    def store(self, events):
        events = codec.decode(codec.FORMAT, encode(codec.encode(events)).decode())
        self.commits.append(Commit(self.match.seq + 1 if self.match else 1, "c", 0, events))
        self.match = apply("m", self.match, self.commits[-1])

    def play(self, dice):
        game = self.match.game
        play, player = dice.choice(rules.legal_plays(game)), self.match.seats[game.turn]
        self.store(self.decide(command(PlayCard, player, seq=self.match.seq, **play)))


FULL = [start(), *map(join, PEOPLE[1:])]
CUTTING = [start(cut=True, rivals=(None, "r", None, "r")), join(BETO)]
