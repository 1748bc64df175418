"""Measure the coach's calibration on level 14's self-play, and print it as JSON."""

import argparse
import json
from collections import Counter

import numpy as np
from tqdm import trange

from cuarenta_rivals.arena.matches import play_match
from cuarenta_rivals.coach.review import Turn, turns
from cuarenta_rivals.roster import ROSTER
from cuarenta_rivals.thinking import think
from cuarenta_rules import RULESETS, TEMPORADA, side_of

BINS = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ruleset", choices=RULESETS, default=TEMPORADA.id)
    parser.add_argument("--seats", type=int, default=2)
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--seed", default="calibration")
    args = parser.parse_args()
    rules, names = RULESETS[args.ruleset], [ROSTER[-1].id] * args.seats
    try:
        rules.check_seats(args.seats)
    except ValueError as error:
        parser.error(str(error))

    # By match and bin: the plays, the sum of their chances, and how many went on to win.
    plays, chances, wins = np.zeros((3, args.matches, BINS))
    squared_error = 0.0
    for number in trange(args.matches, unit=" matches", mininterval=10):
        game = play_match(names, f"{args.seed}:{number}", (Counter(), Counter()), rules)
        seat = number % args.seats
        won = game.state.winner == side_of(seat)
        for _, moment, played in turns(game.record(), seat):
            chance = Turn(moment, think).chance(played)
            place = number, min(int(chance * BINS), BINS - 1)
            plays[place] += 1
            chances[place] += chance
            wins[place] += won
            squared_error += (chance - won) ** 2

    total = plays.sum(axis=0).clip(1)
    said, won_rate = chances.sum(axis=0) / total, wins.sum(axis=0) / total
    # The plays of one match share its outcome, so the errors go by match.
    margins = 1.96 * np.sqrt(((wins - plays * won_rate) ** 2).sum(axis=0)) / total
    report = {
        "seed": args.seed,
        "ruleset": rules.id,
        "seats": args.seats,
        "matches": args.matches,
        "plays": int(plays.sum()),
        "brier": round(squared_error / plays.sum(), 4),
        "mean_gap": round(float(abs(said - won_rate) @ total / total.sum()), 4),
        "bins": [
            {"plays": int(count), "chance": chance, "won": won, "margin_95": margin}
            for count, chance, won, margin in np.c_[total, said, won_rate, margins].round(4)
        ],
    }
    print(json.dumps(report, indent=1))


if __name__ == "__main__":
    main()
