"""The gateway warns when a proxy hides the players' addresses. These are only ASGI scopes."""

import pytest
from prometheus_client import REGISTRY

from cuarenta_gateway.api.shared_addresses import SAMPLE, SharedAddresses


async def nothing(*_):
    pass


@pytest.mark.parametrize(
    ("address", "are_shared"),
    [
        pytest.param(lambda n: f"10.0.0.{n % 3}", True, id="three nodes"),
        pytest.param(lambda n: "127.0.0.1", True, id="a proxy that is not trusted"),
        pytest.param(lambda n: f"fd00::{n}", True, id="a private IPv6 network"),
        pytest.param(lambda n: f"192.168.1.{n % 40}", False, id="a club's phones"),
        pytest.param(lambda n: "181.39.0.1", False, id="a school"),
        pytest.param(lambda n: f"181.39.0.{n}" if n % 2 else "10.0.0.1", False, id="only half"),
        pytest.param(lambda n: "junk", False, id="no address"),
    ],
)
async def test_it_warns_once_if_nearly_all_come_from_a_few_private_ones(
    address, are_shared, caplog
):
    app = SharedAddresses(nothing)
    for n in range(2 * SAMPLE):
        await app({"path": "/v1/guests", "method": "POST", "client": (address(n), 1)}, None, None)
    assert ["TRUSTED_PROXIES" in line.message for line in caplog.records] == [True] * are_shared
    assert REGISTRY.get_sample_value("cuarenta_addresses_shared") == are_shared
