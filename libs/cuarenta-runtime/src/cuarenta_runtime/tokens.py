"""The internal port's tokens. They are derived from the secret, which itself never travels."""

import hmac
from typing import Literal, TypeAlias

from .settings import Settings

Use: TypeAlias = Literal["queries", "feed"]


def tokens_for(use: Use, settings: Settings) -> list[str]:
    """One for each of the secrets, the current one's first. The feed's open nothing else."""
    return [hmac.new(key, use.encode(), "sha256").hexdigest() for key in settings.keys]


def peer_headers(settings: Settings) -> dict[str, str]:
    """A caller shows all its tokens, so two replicas need only have one secret in common."""
    return {"Authorization": f"Bearer {','.join(tokens_for('queries', settings))}"}


def bears_any(authorization: str, tokens: list[str]) -> bool:
    scheme, _, given = authorization.strip().encode(errors="replace").partition(b" ")
    return scheme == b"Bearer" and any(
        hmac.compare_digest(each, token.encode()) for each in given.split(b",") for token in tokens
    )
