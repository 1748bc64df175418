import pytest
from playwright.sync_api import sync_playwright

from bench.chromium import MISSING, chromium_path
from tests.support import Platform, require
from tests.support.platform_fixtures import UNLIMITED, embedded, mode

from .visitor import Visitor

__all__ = ["embedded", "mode"]


# Not for the whole session: Playwright's event loop would be in the way of the async tests.
@pytest.fixture(scope="package")
def browser():
    path = require(chromium_path(), *MISSING)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path,
            args=["--disable-gpu", "--host-resolver-rules=MAP laptop.test 127.0.0.1"],
        )


@pytest.fixture(scope="package")
def two_gateways(tmp_path_factory):
    data = tmp_path_factory.mktemp("two_gateways")
    with Platform("cluster", data, replicas=2, env=UNLIMITED) as running:
        yield running


@pytest.fixture(scope="package")
def unhurried(tmp_path_factory):
    """A platform whose turns among strangers and in tournaments outlast a loaded machine."""
    env = UNLIMITED | {"CUARENTA_TURN_SECONDS": 600, "CUARENTA_PAIRING_SECONDS": 0.2}
    with Platform("embedded", tmp_path_factory.mktemp("unhurried"), env=env) as running:
        yield running


@pytest.fixture(scope="package")
def platform(request, mode):
    """The shared platform of each mode in turn; here the cluster has two of each service."""
    return request.getfixturevalue("two_gateways" if mode == "cluster" else mode)


@pytest.fixture
def visit(browser):
    """Makes a `Visitor` of a platform. The test fails if any of their consoles gets an error."""
    visitors = []

    def arrive(platform, *args, gateway=0, **options):
        options.setdefault("reduced_motion", "reduce")
        visitors.append(Visitor(browser, platform.urls[gateway], *args, **options))
        return visitors[-1]

    yield arrive
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor in visitors:
        visitor.context.close()
    assert not errors
