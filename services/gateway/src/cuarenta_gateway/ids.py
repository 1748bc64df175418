"""Ids that any replica derives alike, so that a request sent twice is known without a lookup."""

import hmac
import random
import secrets


class Ids:
    def __init__(self, secret: str) -> None:
        self._key = secret.encode()

    def match(self, player: str, key: str) -> str:
        if key := key.strip():
            return self._derive(32, "match", player, key)
        return secrets.token_hex(16)

    def command(self, player: str, route: str, key: str) -> str:
        """Unique within its match. Nothing depends on its being secret."""
        if key := key.strip():
            return self._derive(16, "command", player, route, key)
        return f"{random.getrandbits(64):016x}"

    def invite(self, match_id: str) -> str:
        return self._derive(16, "invite", match_id)

    def rematch(self, match_id: str) -> str:
        return self._derive(32, "rematch", match_id)

    def _derive(self, digits: int, *parts: str) -> str:
        return hmac.digest(self._key, "\0".join(parts).encode(), "sha256").hex()[:digits]
