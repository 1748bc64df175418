"""Train a best response to one level: a mimic of its plays, and a value network against that."""

import argparse
from typing import Final

import numpy as np

from cuarenta_rules import TEMPORADA

from ..engine import workspace
from ..engine.tables import RULES
from ..engine.workspace import MIMIC_FILE, load_models
from ..roster import ROSTER
from ..training.learning import Course, train
from ..training.mimicry import FINE_RATE, watch
from . import RESPONSES, model_file

_VALUE_RATE: Final = 0.0003


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m cuarenta_rivals.response", description=__doc__)
    parser.add_argument("--level", type=int, choices=RESPONSES.values(), default=ROSTER[-1].level)
    parser.add_argument(
        "--plays", type=int, default=600_000, help="of the level itself, for the mimic to watch"
    )
    parser.add_argument("--rounds", type=int, default=1000, help="each is about 2,000 decks")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if min(args.plays, args.rounds) < 1:
        parser.error("--plays and --rounds must be 1 or more")
    random, dials = np.random.default_rng(args.seed), ROSTER[args.level - 1].dials
    model, mimic = load_models(workspace.model_file(TEMPORADA.id, 2)), load_models(MIMIC_FILE)
    print("The mimic foresaw", watch(mimic, dials, args.plays, FINE_RATE, random))
    np.save(model_file(args.level, "mimic"), mimic.view("<f4"))
    course = Course((RULES.index(TEMPORADA), 2), 0.0, mimic, args.rounds, _VALUE_RATE)
    train(model, course, model_file(args.level, "value"), random)


if __name__ == "__main__":
    main()
