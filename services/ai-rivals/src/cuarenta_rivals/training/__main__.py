"""Learn one game's value network, habits and clues by self-play."""

import argparse
from pathlib import Path
from typing import Any, Final

import numpy as np
from tqdm import trange

from cuarenta_rules import RULESETS, TEMPORADA

from ..engine.simd import NARROW, WIDE
from ..engine.tables import RULES
from ..engine.workspace import MODEL, WORK, blank, load_models, model_file
from .gradient import add_gradient
from .selfplay import LESSON, play_decks, tabulate_decks

_LESSONS_A_ROUND: Final = 32_768
_BATCHES_A_ROUND: Final = 32


def _untrained(random: np.random.Generator) -> Any:
    model = blank(MODEL)
    for layer, spread in (("first", 0.05), ("second", 0.12), ("third", 0.1)):
        model[layer] = random.normal(0, spread, model[layer].shape)
    return model


def train(model: Any, args: argparse.Namespace, random: np.random.Generator) -> None:
    """Alternate self-play and Adam, at a rate that falls to nothing."""
    rounds, game = args.rounds, (RULES.index(RULESETS[args.ruleset]), args.seats)
    work, gradient = blank(WORK), blank(MODEL)
    work["dice"] = random.integers(2**63)
    lessons, blame = np.zeros(_LESSONS_A_ROUND, LESSON), np.zeros(WIDE + NARROW, "f4")
    weights, slope = model.view("<f4"), gradient.view("<f4")
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    with trange(rounds, unit="round", mininterval=5) as progress:
        for done in progress:
            left = 1 - done / rounds
            step = np.float32(args.rate * left * min(1, (done + 1) / 20))
            tabulate_decks(model, work, *game)
            observing = 0.005 * left if done % 8 == 0 else 0.0
            filled = play_decks(model, work, lessons, *game, args.others, observing)
            squared = 0.0
            for batch in np.array_split(random.permutation(filled), _BATCHES_A_ROUND):
                # Not zero: the mean of a rare input would decay into slow subnormal numbers.
                slope[:] = 1e-12
                squared += add_gradient(model, work, lessons, batch, gradient, blame)
                mean += 0.1 * (slope - mean)
                square += 0.005 * (slope * slope - square)
                weights -= step * mean / (np.sqrt(square) + 1e-3)
            progress.set_postfix(error=f"{(squared / filled) ** 0.5:.4f}", refresh=False)
            if done % 100 == 0 or done == rounds - 1:
                np.save(args.out or model_file(args.ruleset, args.seats), weights)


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
    train(model, args, random)


if __name__ == "__main__":
    main()
