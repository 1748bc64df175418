"""Queries over HTTP, to whichever replica answers."""

import logging
import math
import time
from itertools import chain
from typing import Final, TypeVar

import aiohttp

from cuarenta_contracts.base import Model, RefusedError, UnavailableError
from cuarenta_contracts.queries import Health, Query
from cuarenta_contracts.wire import decode, encode
from cuarenta_rules import Refusal

from .logs import describe
from .queries import address_setting, blame
from .settings import Settings
from .tls import aiohttp_ssl
from .tokens import peer_headers

log = logging.getLogger(__name__)

Q = TypeVar("Q", bound=Model)
A = TypeVar("A", bound=Model)

REFUSED: Final = 409
CAUSE_HEADER: Final = "Cuarenta-Cause"
_WARNING_SECONDS: Final = 30


class HttpPeers:
    def __init__(self, settings: Settings) -> None:
        self._replicas = {service: list(urls) for service, urls in settings.peers.items()}
        self._warned_at: dict[str, float] = {}
        self._session = aiohttp.ClientSession(
            # The addresses behind a headless Service's name change with every rollout.
            connector=aiohttp.TCPConnector(
                ttl_dns_cache=1, ssl=aiohttp_ssl(chain(*settings.peers.values()))
            ),
            headers=peer_headers(settings),
        )

    async def ask(self, query: Query[Q, A], question: Q) -> A:
        replicas, reason = self._replicas[query.service], "no address is set"
        unwell: A | None = None
        its_word: str | None = None
        timeout = aiohttp.ClientTimeout(total=query.seconds, sock_connect=1)
        # A lone address is tried twice: there may be several replicas behind it.
        for url in replicas * 2 if len(replicas) == 1 else list(replicas):
            try:
                async with self._session.post(
                    f"{url}/queries/{query.name}", data=encode(question), timeout=timeout
                ) as response:
                    body = await response.read()
            except (aiohttp.ClientError, TimeoutError) as error:
                reason, its_word = describe(error), None
            else:
                if response.status == REFUSED:
                    refusal = decode(Refusal, body)
                    raise RefusedError(refusal.code, refusal.message)
                if response.status == 200:
                    answer = decode(query.answer, body)
                    if not isinstance(answer, Health) or answer.well:
                        return answer
                    unwell = answer  # A service is well if any of its replicas is.
                reason = f"{response.status} {body[:200].decode(errors='replace')}"
                its_word = response.headers.get(CAUSE_HEADER)
            replicas.sort(key=url.__eq__)  # The one that failed is asked last from now on.
        if unwell is None:
            self._warn(query.service, reason)
            raise UnavailableError(f"{query.service}: {reason}", blame(query.service, its_word))
        return unwell

    def _warn(self, service: str, cause: str) -> None:
        if time.monotonic() - self._warned_at.get(service, -math.inf) > _WARNING_SECONDS:
            self._warned_at[service] = time.monotonic()
            fields = {"peer": service, "setting": address_setting(service)[1], "cause": cause}
            log.warning("a peer doesn't answer", extra=fields)

    async def close(self) -> None:
        await self._session.close()
