"""The README's and the docstrings' examples run."""

import doctest
import importlib
import pkgutil
import re
from pathlib import Path

import cuarenta_rules


def test_the_readme_plays_a_match(capsys):
    readme = (Path(__file__).parent.parent / "README.md").read_text()
    exec(re.search(r"```python\n(.*?)```", readme, re.DOTALL)[1], {})
    assert re.search(r"seat [01] wins .*40", capsys.readouterr().out)


def test_the_docstrings_are_true():
    modules = pkgutil.iter_modules(cuarenta_rules.__path__, "cuarenta_rules.")
    results = [doctest.testmod(importlib.import_module(module.name)) for module in modules]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0
