"""The example bot and the README's programs, run as a reader would."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
README = (ROOT / "libs/cuarenta-client/README.md").read_text()


def python(*arguments):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


def test_the_bot_plays_the_whole_ladder(embedded):
    lines = python(ROOT / "examples/ladder_bot.py", embedded.url)
    results = [re.fullmatch(r"(\d+) .+ (\d+) to (\d+)", line).groups() for line in lines]
    assert [int(level) for level, *_ in results] == list(range(1, 15))


@pytest.mark.parametrize("number", range(README.count("```python")))
def test_the_readmes_programs_finish_a_match(embedded, number):
    program = re.findall(r"```python\n(.*?)```", README, re.DOTALL)[number]
    lines = python("-c", program.replace("http://127.0.0.1:8040", embedded.url))
    assert any(re.fullmatch(r"finished \[\d+, \d+\]", line) for line in lines)
