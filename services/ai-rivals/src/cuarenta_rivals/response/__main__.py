"""Train a best response to one level: a mimic of its plays, and a value network against that."""

import argparse
from typing import Any, Final

import numpy as np
from tqdm import trange

from cuarenta_rules import TEMPORADA

from ..engine import workspace
from ..engine.answers import ANSWER, TURN, answer_all
from ..engine.dials import Dials
from ..engine.position import MOST_MOVES
from ..engine.tables import RULES
from ..engine.turn import LONGEST
from ..engine.workspace import WORK, blank, load_models
from ..roster import ROSTER
from ..training.learning import Adam, Course, share_of_rate, train
from ..training.selfplay import LESSON
from . import RESPONSES, model_file
from .watching import list_turns, note_plays

_RULES: Final = RULES.index(TEMPORADA)
_PLAYS_A_ROUND: Final = 16_384
_PLAYS_A_BATCH: Final = 256
_MIMIC_RATE: Final = 0.0007
_VALUE_RATE: Final = 0.0003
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
    parser = argparse.ArgumentParser(prog="python -m cuarenta_rivals.response", description=__doc__)
    parser.add_argument("--level", type=int, choices=RESPONSES.values(), default=ROSTER[-1].level)
    parser.add_argument(
        "--plays", type=int, default=300_000, help="of the level itself, for the mimic to watch"
    )
    parser.add_argument("--rounds", type=int, default=1000, help="each is about 2,000 decks")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if min(args.plays, args.rounds) < 1:
        parser.error("--plays and --rounds must be 1 or more")
    random, dials = np.random.default_rng(args.seed), ROSTER[args.level - 1].dials
    model, mimic = (load_models(workspace.model_file(TEMPORADA.id, 2)) for _ in range(2))

    hasty = dials._replace(depth=dials.depth / _HASTE)
    print("In haste, foresaw", watch(mimic, hasty, _HASTE * args.plays, _MIMIC_RATE, random))
    print("In earnest, foresaw", watch(mimic, dials, args.plays, _MIMIC_RATE / 2, random))
    np.save(model_file(args.level, "mimic"), mimic.view("<f4"))
    course = Course((_RULES, 2), 0.0, mimic, args.rounds, _VALUE_RATE)
    train(model, course, model_file(args.level, "value"), random)


if __name__ == "__main__":
    main()
