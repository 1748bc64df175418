"""Learn one game's value network, habits and clues by self-play."""

import argparse
from pathlib import Path
from typing import Any

import numpy as np

from cuarenta_rules import RULESETS, TEMPORADA

from ..engine.tables import RULES
from ..engine.workspace import MODEL, blank, load_models, model_file
from .learning import Course, train


def _untrained(random: np.random.Generator) -> Any:
    model = blank(MODEL)
    for layer, spread in (("first", 0.05), ("second", 0.12), ("third", 0.1)):
        model[layer] = random.normal(0, spread, model[layer].shape)
    return model


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m cuarenta_rivals.training", description=__doc__)
    parser.add_argument("--ruleset", choices=RULESETS, default=TEMPORADA.id)
    parser.add_argument("--seats", type=int, default=2)
    parser.add_argument(
        "--others", type=float, default=0.0, help="the share of seats for other kinds of player"
    )
    parser.add_argument("--rounds", type=int, default=6000, help="each is about 1,200 decks")
    parser.add_argument("--rate", type=float, default=0.002, help="Adam's rate at the start")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--resume", type=Path, help="a model to go on from")
    parser.add_argument("--out", type=Path, help="default: the engine's own file for this game")
    args = parser.parse_args()
    try:
        RULESETS[args.ruleset].check_seats(args.seats)
    except ValueError as error:
        parser.error(str(error))
    random = np.random.default_rng(args.seed)
    model = load_models(args.resume) if args.resume else _untrained(random)
    game = RULES.index(RULESETS[args.ruleset]), args.seats
    course = Course(game, args.others, blank(MODEL, 0), args.rounds, args.rate)
    train(model, course, args.out or model_file(args.ruleset, args.seats), random)


if __name__ == "__main__":
    main()
