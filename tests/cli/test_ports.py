import socket
import sys

import pytest

from cuarenta import ports
from cuarenta.console import CommandError
from cuarenta.ports import LOOPBACK, free_port


@pytest.mark.skipif(sys.platform != "linux", reason="it relies on how Linux treats TIME_WAIT")
def test_a_drawn_port_is_not_drawn_again_before_its_server_listens(monkeypatch):
    port = free_port()
    monkeypatch.setattr(ports, "_UNLENT", range(port, port + 1))
    monkeypatch.setattr(ports.random.SystemRandom, "sample", lambda _, among, __: among)
    with pytest.raises(CommandError, match="no free port"):
        free_port()
    assert free_port(preferred=port) == port
    with socket.create_server((LOOPBACK, port)), pytest.raises(CommandError, match="no free port"):
        free_port(preferred=port)
