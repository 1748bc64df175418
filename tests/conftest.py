"""How the tests that cross services are shared out and started. docs/testing.md describes them."""

import gc
from contextlib import ExitStack

import pytest

from tests.support import Platform, servers
from tests.support.platform_fixtures import UNLIMITED

# These groups are handed out first, since a worker that began one late would finish long after the
# others. A file that is named here is a group of its own. The first mostly waits for the network.
LONGEST_FIRST = (
    "cli/test_packaging",
    "browser",
    "durability/test_simulation",
    "durability",
    "e2e",
    "e2e-cluster",
    "deploy",
    "cli",
    "browser/test_pairs",
    "durability/test_lost_node",
    "browser-cluster",
    "browser/test_tournaments",
    "compatibility",
    "ai-rivals",
)


def pytest_configure():
    # At Python's default threshold, scanning for cycles took a seventh of the tests' own time.
    gc.set_threshold(100_000)


def pytest_collection_finish():
    gc.freeze()  # The modules and the tests' own descriptions last for the whole run.


def pytest_xdist_setupnodes(config):
    if config.option.dist == "loadgroup":  # As in `make test`. `make check` needs no server.
        servers.share_kafka()


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """One worker runs a whole group, in order, so what its tests share is started only once."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group(_group_of(item)))
    yield
    items.sort(key=_place_of)


def _group_of(item):
    """`browser` for a test in tests/browser, and `match` for one in services/match."""
    folder = item.path.relative_to(item.config.rootpath).parts[1]
    if (file := f"{folder}/{item.path.stem}") in LONGEST_FIRST:
        return file
    # Apart, a folder's cluster isn't left idling beside its other tests.
    in_cluster = hasattr(item, "callspec") and item.callspec.params.get("mode") == "cluster"
    return f"{folder}-cluster" if in_cluster else folder


def _place_of(item):
    group = _group_of(item)
    return LONGEST_FIRST.index(group) if group in LONGEST_FIRST else len(LONGEST_FIRST), group


@pytest.fixture
def start_platform(tmp_path_factory):
    """Starts platforms for this test alone. Takes `Platform`'s arguments, with `data` optional."""
    with ExitStack() as running:

        def start(mode, data=None, env=None, **options):
            data = data or tmp_path_factory.mktemp(mode)
            env = UNLIMITED | (env or {})
            return running.enter_context(Platform(mode, data, env=env, **options))

        yield start
