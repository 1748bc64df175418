"""Train the engine's mimic: it watches level 14 play by the habits, and learns to foresee it."""

import argparse
from pathlib import Path
from typing import Any, Final

import numpy as np
from tqdm import trange

from cuarenta_rules import TEMPORADA

from ..engine.answers import ANSWER, TURN, answer_all
from ..engine.dials import Dials
from ..engine.position import MOST_MOVES
from ..engine.tables import RULES
from ..engine.turn import LONGEST
from ..engine.workspace import MIMIC_FILE, WORK, blank, load_models, model_file
from ..roster import ROSTER
from .learning import Adam, share_of_rate
from .selfplay import LESSON
from .watching import list_turns, note_plays

FINE_RATE: Final = 0.00035
"""For a mimic that is already near its mark."""
_RULES: Final = RULES.index(TEMPORADA)
_PLAYS_A_ROUND: Final = 16_384
_PLAYS_A_BATCH: Final = 256
_HASTE: Final = 8
"""A search that is so many times shallower is about as many times quicker, and plays much alike."""


def watch(mimic: Any, dials: Dials, plays: int, rate: float, random: np.random.Generator) -> str:
    """Teach `mimic` the engine's plays at `dials`; tell how well it foresaw the last round's."""
    models, work, adam = load_models(), blank(WORK), Adam(mimic)
    work["dice"] = random.integers(2**63)
    rows, lessons = (
        np.zeros((_PLAYS_A_ROUND, TURN + LONGEST), np.int64),
        np.zeros(_PLAYS_A_BATCH * MOST_MOVES, LESSON),
    )
    rounds = -(-plays // _PLAYS_A_ROUND)
    for done in trange(rounds, unit="round", mininterval=5):
        asked = random.permutation(rows[: list_turns(mimic, work, _RULES, rows)])
        answers, foreseen, loss = np.zeros(len(asked), ANSWER), 0, 0.0
        answer_all(models, work, asked, np.tile(dials, (len(asked), 1)), False, answers)
        for start in range(0, len(asked), _PLAYS_A_BATCH):
            batch = slice(start, start + _PLAYS_A_BATCH)
            noted = note_plays(mimic, work, asked[batch], answers["move"][batch], lessons)
            adam.step(lessons, np.arange(noted[0]), rate * share_of_rate(done, rounds))
            foreseen, loss = foreseen + noted[1], loss + noted[2]
    return f"{foreseen / len(asked):.1%} of {len(asked):,} plays, log loss {loss / len(asked):.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m cuarenta_rivals.training.mimicry", description=__doc__
    )
    parser.add_argument("--plays", type=int, default=300_000, help="to watch at full depth")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=MIMIC_FILE)
    args = parser.parse_args()
    if args.plays < 1:
        parser.error("--plays must be 1 or more")
    random, dials = np.random.default_rng(args.seed), ROSTER[-1].dials._replace(reading=0)
    mimic, hasty = load_models(model_file(TEMPORADA.id, 2)), dials.depth / _HASTE
    foreseen = watch(mimic, dials._replace(depth=hasty), _HASTE * args.plays, 2 * FINE_RATE, random)
    print("In haste, foresaw", foreseen)
    print("In earnest, foresaw", watch(mimic, dials, args.plays, FINE_RATE, random))
    np.save(args.out, mimic.view("<f4"))


if __name__ == "__main__":
    main()
