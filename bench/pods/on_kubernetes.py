"""The trials on the contained node."""

import asyncio
import json
import shutil
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Final

from cuarenta.console import CommandError
from cuarenta.data.restore import opened_backup
from cuarenta_client import Client, UnreachableError

from ..released import unpack_release
from ..smoke.check import Check, playing, report
from ..smoke.cluster import SERVICES, Cluster, run
from ..smoke.player import Player, lost_plays
from .images import TARGETS
from .manual import ROOT, block, paste
from .node import ADDRESS, lose_the_servers_disks, serve_ingresses, serve_routes, start_node

_URL: Final = f"http://{ADDRESS}"
_DEV: Final = "deploy/k8s/overlays/dev"
_TYPO: Final = "mtach"
_HELD_SECONDS: Final = 30


async def try_smoke(folder: Path) -> None:
    """A first install, and `make smoke` on it."""
    serve_ingresses(start_node(folder))
    await _install(ROOT)
    await _forward_the_port()
    await paste("doctor")
    await _make_smoke()


async def try_faults(folder: Path) -> None:
    """A mistyped peer, and the loss of Kafka's and PostgreSQL's pods."""
    serve_ingresses(start_node(folder))
    cluster = await _install(ROOT)
    setting = f"CUARENTA_MATCH_URL=http://{_TYPO}:9040"
    settings = [{"name": "settings", "behavior": "merge", "literals": [setting]}]
    mistyped = _variant(ROOT, folder / "mistyped", configMapGenerator=settings)
    async with playing(_URL) as check:
        async with check.step(f"Applying {setting}", graceful=True):
            await cluster.kubectl("apply", "-k", str(mistyped / _DEV))
            await asyncio.gather(*(_is_held(cluster, name) for name in ("gateway", "season")))
        async with check.step("Applying the right setting again", graceful=True):
            await _apply(cluster, ROOT)
        for store in ("kafka", "postgres"):
            async with check.step(f"Killing the pod of {store}", graceful=False):
                await cluster.kill_a_pod(store, "statefulset")
        await _conclude(cluster, check)


async def try_upgrade(folder: Path) -> None:
    """From the last release to today's: back up, stop, migrate, start, and play on."""
    serve_ingresses(start_node(folder))
    images = [{"name": f"cuarenta-{target}", "newTag": "released"} for target in TARGETS]
    released = unpack_release(folder / "source", "deploy")
    cluster = await _install(_variant(released, folder / "released", images=images))
    await _require_tag(cluster, "released")
    async with playing(_URL) as check:
        async with check.step("Upgrading by the manual's commands", graceful=False):
            await paste("stop", folder)
            live = _plays_in_latest_matches(check)
            await paste("dev")
            report(await paste("migrate"), end="")
            await _require_tag(cluster, "dev")
        await check.finish()
        await _examine_interrupted(check, live)
        await _examine_leftovers(cluster, check)
        await check.examine(cluster.cuarenta)
    with opened_backup(folder / "before-upgrade.backup") as backup:
        report(f"The backup is whole, with {backup.header.rows} rows.")
    check.verdict()


def _plays_in_latest_matches(check: Check) -> dict[Player, tuple[str, int]]:
    """Each player's latest match, and how many of their plays in it have been acknowledged."""
    latest = {player: next(reversed(player.acknowledged)) for player in check.players}
    return {player: (id, len(player.acknowledged[id])) for player, id in latest.items()}


async def _examine_interrupted(check: Check, live: Mapping[Player, tuple[str, int]]) -> None:
    """A player may have been between two matches, but most were in the middle of one."""
    resumed = 0
    for player, (match_id, plays) in live.items():
        resumed += len(player.acknowledged[match_id]) > plays
        if (status := (await player.client.view(match_id))["status"]) != "finished":
            check.faults.append(f"match {match_id} is {status}, and should have been played out")
    report(f"{resumed} matches were begun before the upgrade and played on after it.")
    if resumed < len(live) / 2:
        check.faults.append(f"only {resumed} of {len(live)} matches went on after the upgrade")


async def _examine_leftovers(cluster: Cluster, check: Check) -> None:
    if letters := await cluster.cuarenta("dead-letters"):
        check.faults.append(f"the upgrade left dead letters:\n{letters}")
    again = ["exec", "deployment/tools", "--", "sh", "-c", "cuarenta migrate 2>&1"]
    if len((said := await cluster.kubectl(*again)).splitlines()) != 1:
        check.faults.append(f"a second `cuarenta migrate` still found work to do:\n{said}")


async def try_route(folder: Path) -> None:
    """The HTTPRoute in place of the Ingress, through a rollout of the gateway."""
    serve_routes(start_node(folder), folder / "gateway-api")
    routed = _variant(ROOT, folder / "routed", components=["../../components/httproute"])
    cluster = await _install(routed)
    async with playing(_URL) as check:
        async with check.step("Rolling gateway", graceful=True):
            await cluster.roll("gateway")
        await _conclude(cluster, check)


async def try_operator(folder: Path) -> None:
    """An install, play, a scheduled backup restored onto lost disks, and a new secret."""
    serve_ingresses(start_node(folder))
    cluster = await _install(_variant(ROOT, folder / "own", components=["../../components/backup"]))
    async with playing(_URL) as check:
        await check.finish()
        await _await_a_scheduled_backup(cluster)
        report(await paste("fetch-backup", folder), end="")
        await _lose_the_data(cluster)
        report("Restoring by the manual's commands ...")
        report(await paste("restore", folder), end="")
        for player in check.players:
            for match_id, plays in player.acknowledged.items():
                check.faults += lost_plays(plays, await player.client.events(match_id))
        check.verdict()
    async with playing(_URL) as check:
        token = await cluster.cuarenta("feed", "--token")
        async with check.step("Changing the secret by the manual's commands", graceful=True):
            await paste("secret")
            for name in (*SERVICES, "tools"):
                await cluster.settled(name)
        if await cluster.cuarenta("feed", "--token") == token:
            check.faults.append("the feed's token is the same, so the secret didn't change")
        await _conclude(cluster, check)


async def _await_a_scheduled_backup(cluster: Cluster) -> None:
    report("Waiting for a backup, with the schedule at every minute ...")
    patch = ("patch", "cronjob/backup", "--patch")
    await cluster.kubectl(*patch, json.dumps({"spec": {"schedule": "* * * * *"}}))
    succeeded = "--for=jsonpath={.status.lastSuccessfulTime}"
    await cluster.kubectl("wait", "cronjob/backup", succeeded, "--timeout=5m")
    await cluster.kubectl(*patch, json.dumps({"spec": {"suspend": True}}))


async def _lose_the_data(cluster: Cluster) -> None:
    report("Losing Kafka's and PostgreSQL's disks ...")
    await paste("stop-services")
    servers = ("statefulset", "kafka", "postgres")
    await cluster.kubectl("scale", *servers, "--replicas=0")
    await cluster.kubectl("wait", "--for=delete", "pod/kafka-0", "pod/postgres-0", "--timeout=2m")
    lose_the_servers_disks()
    await cluster.kubectl("scale", *servers, "--replicas=1")
    for name in ("kafka", "postgres"):
        await cluster.settled(name, "statefulset")


async def _install(checkout: Path) -> Cluster:
    report("Applying `dev` by the manual's commands ...")
    began = time.monotonic()
    await paste("dev", checkout)
    report(f"  {time.monotonic() - began:.0f} s")
    return await Cluster.current()


async def _apply(cluster: Cluster, checkout: Path) -> None:
    await paste("dev", checkout)
    for name in (*SERVICES, "tools"):
        await cluster.settled(name)


async def _conclude(cluster: Cluster, check: Check) -> None:
    await check.finish()
    await check.examine(cluster.cuarenta)
    check.verdict()


async def _make_smoke() -> None:
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bench.smoke", "--yes", cwd=ROOT
    )
    if await process.wait():
        raise CommandError("`make smoke` failed.")


async def _forward_the_port() -> None:
    forwarding = asyncio.create_task(run("bash", "-c", f"exec {block('port-forward')}"))
    try:
        async with Client(patience=30) as client:
            await client.request("GET", "/readyz")
    except UnreachableError as error:
        if forwarding.done():
            forwarding.result()
        raise CommandError(f"the manual's port-forward leads nowhere: {error}") from None
    finally:
        forwarding.cancel()


def _variant(checkout: Path, copy: Path, **changes: object) -> Path:
    """A copy of a checkout's deploy folder, whose `dev` is the original with these changes."""
    shutil.copytree(checkout / "deploy", copy / "deploy")
    dev = copy / _DEV
    dev.rename(dev.with_name("original"))
    dev.mkdir()
    overlay = {"namespace": "cuarenta", "resources": ["../original"], **changes}
    (dev / "kustomization.yaml").write_text(json.dumps(overlay))
    return copy


async def _require_tag(cluster: Cluster, tag: str) -> None:
    for service in SERVICES:
        await cluster.settled(service)
        for pod in await cluster.pods(service):
            if not (image := pod["spec"]["containers"][0]["image"]).endswith(f":{tag}"):
                raise CommandError(f"{service} runs {image}, and should have the tag {tag}.")


async def _is_held(cluster: Cluster, service: str) -> None:
    """The new pod's log names the typo, and the rollout gets no further."""
    logs = ["logs", f"--selector=app.kubernetes.io/name={service}", "--all-containers"]
    deadline = time.monotonic() + 180
    while _TYPO not in (said := await cluster.kubectl(*logs, "--ignore-errors")):
        if time.monotonic() > deadline:
            raise CommandError(f"no pod of {service} logged the mistyped name.")
        await asyncio.sleep(2)
    report(f"  {service}: {next(line for line in said.splitlines() if _TYPO in line)}")
    try:
        await cluster.kubectl(
            "rollout", "status", f"deployment/{service}", f"--timeout={_HELD_SECONDS}s"
        )
    except CommandError as error:
        if "timed out waiting" not in str(error):
            raise
    else:
        raise CommandError(f"{service} rolled out with the mistyped address.")
