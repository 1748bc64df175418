"""Ids that any replica derives alike, so that a request sent twice is known without a lookup.

While the secret is being changed, the first of the two may have been given an id by another
secret. Only then is there a lookup, of the ids that the other secrets give.
"""

import hmac
import random
import secrets
from collections.abc import Awaitable, Callable, Sequence
from typing import Final

from cuarenta_contracts.base import RefusedError

_OFFERS: Final = 20


class Ids:
    def __init__(self, keys: Sequence[bytes]) -> None:
        self._keys = keys

    async def unique(
        self, kind: str, player: str, key: str, find: Callable[[str], Awaitable[object]]
    ) -> str:
        """For something new that a request makes. The same Idempotency-Key gives the same id.

        `find` gives `None` or refuses for an id that is not in use.
        """
        if not (key := key.strip()):
            return secrets.token_hex(16)
        current, *others = self._derive(32, kind, player, key)
        for id in others:
            try:
                if await find(id) is not None:
                    return id
            except RefusedError as refusal:
                if refusal.code != "not_found":
                    raise
        return current

    def command(self, player: str, route: str, key: str) -> list[str]:
        """Its id, unique within its match, and then any that it has by the other secrets."""
        if key := key.strip():
            return self._derive(16, "command", player, route, key)
        return [f"{random.getrandbits(64):016x}"]

    def invite(self, match_id: str) -> str:
        """The match stores it, so it outlasts the secret."""
        return self._derive(16, "invite", match_id)[0]

    def rematches(self, match_id: str) -> list[list[str]]:
        """For each offer in turn, its id by each secret.

        An offer that is cancelled keeps its id until it is deleted, so there are several.
        """
        later = (self._derive(32, "rematch", match_id, str(n)) for n in range(1, _OFFERS))
        return [self._derive(32, "rematch", match_id), *later]

    def _derive(self, digits: int, *parts: str) -> list[str]:
        message = "\0".join(parts).encode()
        return [hmac.digest(key, message, "sha256").hex()[:digits] for key in self._keys]
