"""Count the coach's marks that have no reason, for players of several strengths. Prints JSON."""

import argparse
import json
import time
from collections import Counter
from statistics import mean

from tqdm import trange

from cuarenta_rivals.arena.matches import play_match
from cuarenta_rivals.coach.review import review
from cuarenta_rivals.compiling import load_or_compile
from cuarenta_rules import RULESETS

GAMES = (("temporada", 2), ("quito", 2), ("quito", 4))
PLAYERS = ("random", "greedy", "wilson", "segundo", "piedad", "fausto")
OPPONENTS = ("maritza", "nina", "bolivar", "roxana", "mama-rosa")
NUMBERED = 3
"""The page numbers and lists this many of a match's slips, the costliest. Those are its marks."""


def measure(ruleset: str, seats: int, matches: int, seed: str) -> dict[str, object]:
    counts = {player: Counter[str]() for player in PLAYERS}
    seconds = []
    for number in trange(matches, unit=" matches", mininterval=10):
        player, opponent = PLAYERS[number % len(PLAYERS)], OPPONENTS[number % len(OPPONENTS)]
        names, deeds = (player, opponent) * (seats // 2), (Counter[str](), Counter[str]())
        record = play_match(names, f"{seed}:{number}", deeds, RULESETS[ruleset]).record()
        began = time.process_time()
        entries = review(record, 0)
        seconds.append(time.process_time() - began)
        slips = [entry for entry in entries if entry["verdict"] == "slip"]
        counts[player]["unclear"] += sum(entry["verdict"] == "unclear" for entry in entries)
        for place, slip in enumerate(sorted(slips, key=lambda entry: -entry["loss"])):
            kinds = {fact["kind"] for fact in slip["facts"]}
            for group in ("slips", "marks") if place < NUMBERED else ("slips",):
                counts[player][group] += 1
                counts[player][f"{group}_with_no_reason"] += not kinds
                counts[player][f"{group}_with_points_or_cards"] += "gains" in kinds
    total = Counter[str]()
    for each in counts.values():
        total.update(each)
    cpu = {"mean": round(mean(seconds), 2), "most": round(max(seconds), 2)}
    game = {"ruleset": ruleset, "seats": seats, "matches": matches}
    return {**game, **total, "review_cpu_seconds": cpu, "by_player": counts}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=120, help="of each game")
    parser.add_argument("--seed", default="reasons")
    args = parser.parse_args()
    load_or_compile()
    games = [measure(ruleset, seats, args.matches, args.seed) for ruleset, seats in GAMES]
    print(json.dumps({"seed": args.seed, "games": games}, indent=1))


if __name__ == "__main__":
    main()
