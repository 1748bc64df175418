"""`cuarenta up` as a supervisor, and what it says when it can't start."""

import re
import signal
from socket import AF_INET
from unittest.mock import Mock

import psutil
import pytest

from cuarenta.cluster.parts import Part
from cuarenta.cluster.supervisor import Supervisor
from cuarenta.console import CommandError
from cuarenta.greeting import greet
from cuarenta.ports import free_port
from tests.support import run_cuarenta
from tests.support.platform import CUARENTA
from tests.support.playing import Player


def test_a_taken_port_or_folder_is_named(embedded, tmp_path):
    port_taken = run_cuarenta("up", "--port", embedded.port, "--data", tmp_path)
    folder_taken = run_cuarenta("up", "--port", free_port(), "--data", embedded.data)
    assert (port_taken.returncode, folder_taken.returncode) == (1, 1)
    assert f"port {embedded.port} is in use" in port_taken.stderr
    assert f"in use by another `cuarenta up` (process {embedded.process.pid}" in folder_taken.stderr


def test_a_bad_setting_stops_start_up_with_its_name(tmp_path):
    env = {"CUARENTA_IDLE_SECONDS": "soon"}
    done = run_cuarenta("up", "--port", free_port(), "--data", tmp_path, env=env)
    assert done.returncode == 1
    assert "CUARENTA_IDLE_SECONDS: Input should be a valid number" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_part_that_never_starts_ends_the_cluster_with_its_last_words(tmp_path, monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)  # Ctrl-C stays with pytest.
    store = Part("store-0", tmp_path, ["sleep", "600"])
    broken = Part("match-0", tmp_path, ["sh", "-c", "echo CUARENTA_X: required; exit 2"])
    with pytest.raises(CommandError, match=r"match-0 exited with status 2\..*\nCUARENTA_X"):
        Supervisor([store], [broken], drain=0).run(lambda: True, lambda: ["match-0"], pytest.fail)
    assert not list((tmp_path / "pids").iterdir())


def test_the_cluster_restarts_a_dead_part_and_leaves_nothing_running(start_platform):
    platform = start_platform("cluster", own_servers=True, command=CUARENTA)
    player = Player(platform.url)
    match = player.start()
    platform.kill("match-0")
    assert player.play(match, plays=1)["status"] == "playing"

    parts = psutil.Process(platform.process.pid).children()
    names = [*platform.services, "kafka-0", "postgres-0"]
    assert {part.pid for part in parts} == set(map(platform.pid, names))
    assert platform.stop(signal.SIGINT) == 0
    assert not any(part.is_running() for part in parts)
    assert not list((platform.data / "pids").iterdir())


def test_on_all_addresses_it_prints_those_that_a_phone_can_reach(monkeypatch, capsys):
    interfaces = {
        "lo": (True, "127.0.0.1"),
        "wifi": (True, "192.168.1.20"),
        "unplugged": (False, "10.0.0.7"),
        "unconfigured": (True, "169.254.3.4"),
    }
    states = {name: Mock(isup=up) for name, (up, _) in interfaces.items()}
    addresses = {name: [Mock(family=AF_INET, address=ip)] for name, (_, ip) in interfaces.items()}
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    for host, others in (("0.0.0.0", ["192.168.1.20"]), ("127.0.0.1", [])):
        greet(host, 8040)
        assert re.findall(r"http://(\S+):8040", capsys.readouterr().out) == ["127.0.0.1", *others]
