"""`cuarenta doctor`: what is unreachable or set wrong, and what to do. It changes nothing."""

import asyncio
from argparse import Namespace
from collections.abc import AsyncIterator

from cuarenta_gateway.service import BLUEPRINT as GATEWAY
from cuarenta_match.service import BLUEPRINT as MATCH
from cuarenta_rivals.service import BLUEPRINT as RIVALS
from cuarenta_runtime.setting_names import unknown_settings
from cuarenta_runtime.settings import Settings, faults_in, load_settings
from cuarenta_season.service import BLUEPRINT as SEASON

from ...console import plain
from ...folder import up_command
from ..target import Target, operate
from .data import check_data, check_folder
from .databases import check_database
from .disk import check_disk
from .feed import check_feed
from .findings import Finding, fault, fine, warning
from .kafka import check_kafka
from .services import check_gateway, check_service

_BLUEPRINTS = (MATCH, SEASON, RIVALS, GATEWAY)


def run(args: Namespace) -> int:
    return operate(lambda target: _report(target, args.url), args)


async def examine(target: Target, url: str | None = None) -> list[Finding]:
    findings = [*check_folder(target), *_check_settings()]
    if not any((finding.level, finding.subject) == ("fault", "settings") for finding in findings):
        for found in await asyncio.gather(*map(_collect, _checks(target, url))):
            findings += found
    return list(dict.fromkeys(findings))  # One cause may show in all three databases.


async def _report(target: Target, url: str | None) -> int:
    findings = await examine(target, url)
    for finding in findings:
        print(plain(f"{finding.level:8}{finding.subject}: {finding.text}"))
        if finding.remedy:
            print(plain(f"{'':8}-> {finding.remedy}"))
    levels = [finding.level for finding in findings]
    print(f"\nFaults: {levels.count('fault')}. Warnings: {levels.count('warning')}.")
    return int("fault" in levels)


def _check_settings() -> list[Finding]:
    causes = faults_in(each.settings for each in _BLUEPRINTS)
    remedy = "Mend it, and ask again: docs/settings.md describes each setting."
    findings = [fault("settings", cause, remedy) for cause in causes]
    for unknown in unknown_settings():
        findings.append(warning("settings", f"{unknown.name} is not a setting", unknown.advice))
    return findings or [fine("settings", "all are valid")]


def _checks(target: Target, url: str | None) -> list[AsyncIterator[Finding]]:
    if target.stopped:
        return [_stopped(target), *([_check_databases(target)] if target.embedded else [])]
    checks = [_check_databases(target), check_feed(target), check_disk(target)]
    if not target.embedded:
        settings = load_settings(Settings)
        checks.append(check_kafka(settings))
        checks += [check_service(name, settings) for name in settings.peers]
    public = [url] if url else target.layout.urls if target.layout else []
    return checks + [check_gateway(each) for each in public]


async def _check_databases(target: Target) -> AsyncIterator[Finding]:
    damaged = await check_data(target)
    checks = [
        check_database(target, each.name, each.migrations)
        for each in _BLUEPRINTS
        if each.migrations and not (target.embedded and each.name in damaged)
    ]
    for found in (*damaged.values(), *await asyncio.gather(*map(_collect, checks))):
        for finding in found:
            yield finding


async def _stopped(target: Target) -> AsyncIterator[Finding]:
    assert target.folder
    command = f"{up_command(target.mode)} --data {target.folder.path}"
    yield fault("platform", "it is not running", f"Start it: {command}")


async def _collect(check: AsyncIterator[Finding]) -> list[Finding]:
    return [finding async for finding in check]
