"""Ids that any replica derives alike, so that a request sent twice is known without a lookup."""

import hmac
import random
import secrets
from typing import Final

_OFFERS: Final = 20


class Ids:
    def __init__(self, secret: str) -> None:
        self._key = secret.encode()

    def match(self, player: str, key: str) -> str:
        return self.unique("match", player, key)

    def unique(self, kind: str, player: str, key: str) -> str:
        """For something new that a request makes. The same Idempotency-Key gives the same id."""
        if key := key.strip():
            return self._derive(32, kind, player, key)
        return secrets.token_hex(16)

    def command(self, player: str, route: str, key: str) -> str:
        """Unique within its match. Nothing depends on its being secret."""
        if key := key.strip():
            return self._derive(16, "command", player, route, key)
        return f"{random.getrandbits(64):016x}"

    def invite(self, match_id: str) -> str:
        return self._derive(16, "invite", match_id)

    def rematches(self, match_id: str) -> list[str]:
        """An offer that is cancelled keeps its id until it is deleted, so there are several."""
        later = (self._derive(32, "rematch", match_id, str(n)) for n in range(1, _OFFERS))
        return [self._derive(32, "rematch", match_id), *later]

    def _derive(self, digits: int, *parts: str) -> str:
        return hmac.digest(self._key, "\0".join(parts).encode(), "sha256").hex()[:digits]
