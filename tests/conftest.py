"""How the tests that cross services are shared out and started. docs/testing.md describes them."""

import gc
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support import Platform
from tests.support.platform_fixtures import UNLIMITED

# A worker that began one of these late would finish long after the others.
LONGEST_FIRST = ("browser", "durability", "e2e", "cli", "deploy")


def pytest_configure():
    # At Python's default threshold, scanning for cycles took a seventh of the tests' own time.
    gc.set_threshold(100_000)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """One worker runs a whole group, in order, so what its tests share is started only once."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group(_group_of(item)))
    yield
    items.sort(key=_place_of)


def _folder_of(item):
    """`browser` for a test in tests/browser, and `match` for one in services/match."""
    return Path(item.nodeid).parts[1]


def _group_of(item):
    return _folder_of(item) + "-cluster" * _is_in_cluster_mode(item)


def _is_in_cluster_mode(item):
    return hasattr(item, "callspec") and item.callspec.params.get("mode") == "cluster"


def _place_of(item):
    """A folder's cluster starts last, so that it isn't left idling beside its other tests."""
    folder = _folder_of(item)
    rank = LONGEST_FIRST.index(folder) if folder in LONGEST_FIRST else len(LONGEST_FIRST)
    return rank, folder, _is_in_cluster_mode(item)


@pytest.fixture
def start_platform(tmp_path_factory):
    """Starts platforms for this test alone. Takes `Platform`'s arguments, with `data` optional."""
    with ExitStack() as running:

        def start(mode, data=None, env=None, **options):
            data = data or tmp_path_factory.mktemp(mode)
            env = UNLIMITED | (env or {})
            return running.enter_context(Platform(mode, data, env=env, **options))

        yield start
