"""The manual says what the code does."""

import re
import subprocess
from pathlib import Path

from cuarenta_gateway.rates import PER_MINUTE
from cuarenta_gateway.settings import GatewaySettings
from cuarenta_match.settings import MatchSettings
from cuarenta_season.settings import SeasonSettings

ROOT = Path(__file__).parents[2]
SETTINGS = (ROOT / "docs/settings.md").read_text()


def test_every_setting_is_listed_with_its_default():
    defaults = {
        name.upper(): ""
        if field.is_required() or field.default in (None, ())
        else f"{field.default}"
        for kind in (GatewaySettings, MatchSettings, SeasonSettings)
        for name, field in kind.model_fields.items()
    }
    assert (
        dict(re.findall(r"^\| `([A-Z_]+)` \| (?:`(.*?)` )?\|", SETTINGS, re.MULTILINE)) == defaults
    )


def test_every_rate_is_listed():
    listed = re.findall(r"^\| ([a-z -]+) \| (\d+) \|", SETTINGS, re.MULTILINE)
    assert {name: int(count) for name, count in listed} == PER_MINUTE


def test_every_link_leads_somewhere():
    tracked = subprocess.check_output(["git", "ls-files", "*.md"], cwd=ROOT, text=True).split()
    assert "README.md" in tracked
    for page in (ROOT / name for name in tracked):
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name}: {file}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
                slugs = [
                    re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings
                ]
                assert anchor in slugs, f"{page.name}: {file}#{anchor}"


def test_the_code_in_the_tutorial_is_code_that_is_run():
    tutorial = (ROOT / "docs/architecture.md").read_text("utf-8")
    blocks = re.findall(r"```python\n(.*?)```", tutorial, re.DOTALL)
    lobby = "services/season/src/cuarenta_season/lobby/projection.py"
    for shown, source in zip(blocks, ("examples/aggregate.py", lobby, lobby), strict=True):
        assert shown in (ROOT / source).read_text("utf-8")
