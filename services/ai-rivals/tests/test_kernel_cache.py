"""The compiled engine on disk."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import cuarenta_rivals
from cuarenta_rivals import kernel_cache

LOAD = """
from cuarenta_rivals import compiling, kernel_cache
compiling.load_or_compile()
from cuarenta_rivals.engine.answers import answer_all
stats = answer_all.stats
print(compiling.__file__, stats.cache_hits.total(), stats.cache_misses.total())
"""


@pytest.fixture
def cache_at(monkeypatch):
    def choose(root):
        monkeypatch.setenv(kernel_cache.VARIABLE, str(root))
        return kernel_cache.folder.__wrapped__()

    return choose


def test_another_install_loads_a_filled_cache_without_writing_in_it(tmp_path):
    cache, install = tmp_path / "cache" / kernel_cache.folder().name, tmp_path / "install"
    shutil.copytree(kernel_cache.folder(), cache)
    package = Path(cuarenta_rivals.__file__).parent
    shutil.copytree(package, install / package.name, copy_function=shutil.copyfile)
    cache.chmod(0o555)
    written = cache.stat().st_mtime_ns  # Root ignores the mode, but any new file would change this.
    env = os.environ | {kernel_cache.VARIABLE: str(cache.parent), "PYTHONPATH": str(install)}
    said = subprocess.check_output([sys.executable, "-c", LOAD], env=env, text=True)
    assert said.strip() == f"{install / package.name / 'compiling.py'} 1 0"
    assert cache.stat().st_mtime_ns == written


def test_a_cache_that_cannot_be_written_gives_way_to_a_temporary_one(tmp_path, cache_at):
    (tmp_path / "file").touch()
    folder = cache_at(tmp_path / "file" / "cache")
    assert folder.is_dir() and tmp_path not in folder.parents


def test_code_for_another_processor_is_kept_apart(tmp_path, cache_at, monkeypatch):
    monkeypatch.delenv("NUMBA_CPU_NAME", raising=False)
    native = cache_at(tmp_path)
    monkeypatch.setenv("NUMBA_CPU_NAME", "generic")
    assert cache_at(tmp_path) != native and native.parent == tmp_path
