"""GitHub's workflow, as far as it can be checked without GitHub."""

import re
import subprocess

import yaml

from cuarenta.cluster.programs import from_conda
from tests.support import required
from tests.support.installing import ROOT

WORKFLOW = ROOT / ".github/workflows/ci.yaml"


def test_actionlint_accepts_it():
    actionlint = required(from_conda, "actionlint-1", ["actionlint"], "conda") / "actionlint"
    done = subprocess.run([actionlint, WORKFLOW], capture_output=True, text=True)
    assert (done.returncode, done.stdout + done.stderr) == (0, "")


def test_a_tag_publishes_every_image_once_the_tests_pass():
    jobs = yaml.safe_load(WORKFLOW.read_text())["jobs"]
    targets = re.findall(r"^FROM runtime AS (\S+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)
    assert jobs["publish"]["strategy"]["matrix"]["target"] == targets
    assert (jobs["publish"]["needs"], jobs["publish"]["if"]) == ("test", "github.ref_type == 'tag'")
    assert jobs["test"]["steps"][-1] == {"run": "bash .ci/run"}
