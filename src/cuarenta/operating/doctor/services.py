"""The doctor's look at the running services."""

import json
import time
from collections.abc import AsyncIterator, Iterator

import aiohttp

from cuarenta_contracts.base import UnavailableError
from cuarenta_contracts.queries import Health, Nothing, health_of
from cuarenta_runtime.http_peers import HttpPeers
from cuarenta_runtime.logs import describe
from cuarenta_runtime.queries import address_setting
from cuarenta_runtime.settings import PREFIX, Settings

from .databases import LARGEST_SKEW_SECONDS
from .findings import Finding, fault, fine

_DEPENDENCIES = {"bus": "Kafka", "database": "its database", "disk": "its database's full disk"}
# One address may have several replicas behind it, and each new connection goes to any of them.
_CONNECTIONS = 12


async def check_service(service: str, settings: Settings) -> AsyncIterator[Finding]:
    """Asks as the gateway does, so that a secret which differs shows too."""
    field, setting = address_setting(service)
    if not settings.peers[service]:
        yield fault(service, f"{setting} is not set", "Set it to the service's internal address.")
    for url in settings.peers[service]:
        subject, alone = f"{service} at {url}", settings.model_copy(update={field: (url,)})
        findings: dict[str, list[Finding]] = {}
        try:
            for _ in range(_CONNECTIONS):
                health, ahead = await _ask(service, alone)
                findings[health.replica] = [*_troubles(subject, health, ahead)]
        except (UnavailableError, ValueError) as error:
            cause = str(error).removeprefix(f"{service}: ")
            remedy = f"Start {service} and read its log, or mend {setting}."
            if cause.startswith("401"):
                remedy = f"Give every service the same {PREFIX}SECRET."
            yield fault(subject, cause, remedy)
        else:
            troubles = [each for found in findings.values() for each in found]
            for finding in dict.fromkeys(troubles) or [fine(subject, "well")]:
                yield finding


async def _ask(service: str, settings: Settings) -> tuple[Health, float]:
    """A replica's health, and the least by which its clock is ahead of this one, or behind."""
    peers, asked = HttpPeers(settings), time.time()
    try:
        health = await peers.ask(health_of(service), Nothing())
    finally:
        await peers.close()
    return health, health.clock - min(max(health.clock, asked), time.time())


def _troubles(subject: str, health: Health, ahead: float) -> Iterator[Finding]:
    if not health.dependencies.get("link", True):
        remedy = f"The gateway's {PREFIX}MATCH_URL must give each replica's own address."
        yield fault(subject, f"no gateway has linked to {health.replica}", remedy)
    elif lost := [
        _DEPENDENCIES.get(name, name) for name, up in health.dependencies.items() if not up
    ]:
        remedy = "Its log has the cause. It reconnects by itself once that is mended."
        yield fault(subject, f"it can't use {' or '.join(lost)}", remedy)
    if abs(ahead) > LARGEST_SKEW_SECONDS:
        how = f"{abs(ahead):.0f} s {'ahead of' if ahead > 0 else 'behind'}"
        remedy = "Run NTP on every node. A play gets 503 if the clocks say that it came too late."
        yield fault(subject, f"the clock of {health.replica} is {how} this one", remedy)


async def check_gateway(url: str) -> AsyncIterator[Finding]:
    subject, timeout = f"gateway at {url}", aiohttp.ClientTimeout(total=15)
    try:
        async with aiohttp.request(
            "GET", f"{url.strip().rstrip('/')}/readyz", timeout=timeout
        ) as answer:
            status, body = answer.status, await answer.read()
    except (aiohttp.ClientError, TimeoutError) as error:
        yield fault(
            subject, describe(error), "Check the address, the Ingress and the gateway's log."
        )
        return
    if status == 200:
        yield fine(subject, "a match can be played")
    else:
        remedy = "Mend the other faults first. If there are none, read the gateway's log."
        yield fault(subject, f"/readyz answers {status}{_detail(body)}", remedy)


def _detail(body: bytes) -> str:
    try:
        return f": {json.loads(body)['detail']}"
    except (ValueError, LookupError, TypeError):
        return ""  # A proxy has answered in the gateway's place.
