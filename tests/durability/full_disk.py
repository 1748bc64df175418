"""A platform whose disk fills up. It mounts that disk, so it needs a mount namespace of its own."""

import asyncio
import json
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from cuarenta_client import Client, UnreachableError
from tests.support import Platform, http_get, wait_until
from tests.support.playing import Player


def fill(disk):
    size = shutil.disk_usage(disk).used + 2**20
    resize(disk, size)
    with suppress(OSError), (disk / "filler").open("wb", buffering=0) as filler:
        while filler.write(bytes(4096)):
            pass


def resize(disk, size):
    options = ["--options-mode", "ignore", "-o", f"remount,size={size}"]
    subprocess.run(["mount", *options, disk], check=True)


async def start_until_refused(url, token):
    """The stores have files that were made ahead, so some matches may yet be stored.

    It never waits for a rival: once Kafka has stopped, that wait would get no answer and no error.
    """
    async with Client(url, token=token, patience=0) as client:
        rival = (await client.rivals())[0]["id"]
        for _ in range(5000):
            if (view := await client.start(rival))["status"] == "playing":
                await client.abandon(view["id"])


def main(mode, disk):
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=2g", "tmpfs", disk], check=True)
    env = {"CUARENTA_RATE_LIMITS": "off"}
    with Platform(mode, disk / "data", env=env, own_servers=True) as platform:
        player = Player(platform.url)
        match, supervisor = player.start(), platform.process
        view = player.play(match, plays=1)
        fill(disk)
        with pytest.raises(UnreachableError, match="503"):
            asyncio.run(start_until_refused(platform.url, player.token))

        def unready():
            status, body = http_get(f"{platform.url}/readyz")
            return status == 503 and json.loads(body)["detail"]

        detail = wait_until(unready, "/readyz to fail")
        assert mode == "cluster" or "full disk" in detail, detail
        doctor = platform.run("doctor")
        assert doctor.returncode == 1, doctor
        assert f"fault   disk: the disk of {platform.data} is full" in doctor.stdout, doctor
        assert supervisor.poll() is None

        (disk / "filler").unlink()
        resize(disk, "2g")
        platform.wait_ready(timeout=300)
        assert player.turn(match)["seq"] == view["seq"]
        assert player.play(match)["status"] == "finished"
        assert player.row()["played"] >= 1
        assert "Traceback" not in platform.logs("up"), platform.logs("up")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
