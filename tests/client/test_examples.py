"""The example bot and the README's programs, run as a reader would."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
README = (ROOT / "libs/cuarenta-client/README.md").read_text()
PROGRAMS = re.findall(r"```python\n(.*?)```", README, re.DOTALL)
FINISHED = r"finished \[\d+, \d+\]"


def python(*arguments):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


def test_the_bot_plays_the_whole_ladder(embedded):
    lines = python(ROOT / "examples/ladder_bot.py", embedded.url)
    results = [re.fullmatch(r"(\d+) .+ (\d+) to (\d+)", line).groups() for line in lines]
    assert [int(level) for level, *_ in results] == list(range(1, 15))


@pytest.mark.parametrize(
    ("program", "printed"),
    list(zip(PROGRAMS, [FINISHED, r"entered \['Wilson P'\]", FINISHED], strict=True)),
    ids=["a match", "the routes", "two friends"],
)
def test_the_readmes_programs_do_what_they_say(embedded, program, printed):
    lines = python("-c", program.replace("http://127.0.0.1:8040", embedded.url))
    assert any(re.fullmatch(printed, line) for line in lines)


def test_mypy_accepts_a_readmes_program_and_refuses_its_slips(tmp_path):
    slips = PROGRAMS[1].replace('["rows"]', '["rowz"]').replace('"swiss"', '"league"')
    (tmp_path / "right.py").write_text(PROGRAMS[1])
    (tmp_path / "wrong.py").write_text(slips.replace("limit=", "limt="))
    mypy = [sys.executable, "-m", "mypy", "--check-untyped-defs", "."]
    report = subprocess.run(mypy, cwd=tmp_path, capture_output=True, encoding="utf-8").stdout
    assert re.findall(r"^(\w+)\.py:\d+: error: .*\[(.+)\]$", report, re.MULTILINE) == [
        ("wrong", code) for code in ("call-arg", "typeddict-item", "arg-type")
    ]
