"""The embedded mode, watched by a real Prometheus with the shipped job, alerts and dashboard."""

import asyncio
import re

import yaml
from prometheus_client import REGISTRY

from cuarenta.ports import LOOPBACK, free_port
from cuarenta_contracts.commands import WakeMatch
from cuarenta_contracts.topics import COMMANDS
from cuarenta_runtime.bus import Outgoing, Subscription
from cuarenta_runtime.memory_bus import MemoryBus
from tests.deploy.prometheus import ALERTS, MONITORING, PANELS, scraping
from tests.support import wait_until
from tests.support.playing import Player


def test_every_panel_has_data_and_only_an_outage_raises_the_alarm(start_platform, tmp_path):
    port = free_port()
    platform = start_platform("embedded", env={"CUARENTA_INTERNAL_PORT": port})
    config = yaml.safe_load((MONITORING / "prometheus-embedded.yaml").read_text())
    config["scrape_configs"][0]["static_configs"][0]["targets"] = [f"{LOOPBACK}:{port}"]
    with scraping(config, tmp_path) as query:
        player = Player(platform.url)
        player.play(player.start(), plays=2)
        assert f"http://{LOOPBACK}:{port}/metrics" in platform.logs("up")
        selectors = re.findall(r"\bcuarenta_\w+(?:\{.*?\})?", " ".join(ALERTS.values()))
        for expression in ["cuarenta_plays_total >= 4", *selectors, *PANELS]:
            wait_until(lambda expression=expression: query(expression), expression)
        assert not query(ALERTS["CuarentaServiceDown"])

        platform.stop()
        [down] = wait_until(lambda: query(ALERTS["CuarentaServiceDown"]), "the alert")
        assert down["metric"] == {"service": "embedded"}


async def test_lag_counts_the_batch_of_a_stuck_handler_and_what_waits_behind_it():
    bus, stuck, freed, stop = MemoryBus(), asyncio.Event(), asyncio.Event(), asyncio.Event()
    message = Outgoing(COMMANDS, "a", WakeMatch(id="w", match_id="a", seq=1))

    async def handle(_):
        stuck.set()
        await freed.wait()

    def lag():
        return REGISTRY.get_sample_value("cuarenta_consumer_lag", {"topic": "commands"})

    running = asyncio.create_task(bus.run([Subscription("test", COMMANDS, handle)], stop))
    await asyncio.sleep(0)
    await bus.publish([message] * 2)
    await stuck.wait()
    await bus.publish([message] * 3)
    assert lag() == 5
    freed.set()
    await asyncio.to_thread(wait_until, lambda: lag() == 0, "the lag to clear")
    stop.set()
    await running
