"""The gateway's own settings."""

import re
from ipaddress import ip_network
from typing import Annotated, Literal
from urllib.parse import urlsplit

from pydantic import BeforeValidator, Field, field_validator

from cuarenta_runtime.settings import CommaList, Count, Port, Seconds, Settings

_DAY = 24 * 3600
_PUBLIC_URL = re.compile(r"(?i)https?://([\w.-]+|\[[\da-f:.]+\])(:\d{1,5})?(/[a-z\d][a-z\d._~-]*)*")
# A request for `/v1/…` could not be told from one under a prefix of that name.
OWN_SECTIONS = frozenset(
    {
        *("v1", "static", "docs", "readyz", "entrar", "registro", "recuperar", "cuenta", "codigo"),
        *("rivales", "mesa", "invitacion", "aprende", "tabla", "jugador", "historial"),
        *("repeticion", "armar", "reglas", "alguien", "puntaje", "mirar", "torneos", "torneo"),
        *("privacidad", "reto"),
    }
)


class GatewaySettings(Settings):
    host: str = "127.0.0.1"
    port: Port = 8040
    public_url: str | None = None
    cors_origins: CommaList = ()
    trusted_proxies: CommaList = ()
    rate_limits: Annotated[Literal["on", "off"], BeforeValidator(lambda v: str(v).lower())] = "on"
    contact: str | None = Field(None, max_length=200)
    refused_words: CommaList = ()
    token_seconds: Seconds = 90 * _DAY
    guest_token_seconds: Seconds = 7 * _DAY
    first_frame_seconds: Seconds = 10
    recheck_seconds: Seconds = 5
    overload_seconds: Seconds = 0.5
    max_sockets_per_player: Count = 64
    max_spectators: Count = 5000
    # A request is answered within 9 s, and must be seated after this wait.
    pairing_seconds: float = Field(2, gt=0, le=5)
    lapse_seconds: Seconds = 30

    @property
    def path_prefix(self) -> str:
        """Empty, or such as `/cuarenta`."""
        return urlsplit(self.public_url or "").path

    @field_validator("public_url")
    @classmethod
    def _is_an_address(cls, url: str | None) -> str | None:
        if url is None:
            return None
        if not _PUBLIC_URL.fullmatch(url := url.strip().rstrip("/")):
            raise ValueError("expected an address such as https://example.org/cuarenta/")
        if (section := f"{urlsplit(url).path}/".split("/")[1]) in OWN_SECTIONS:
            raise ValueError(f"the gateway has a /{section} of its own, so choose another path")
        return urlsplit(url).geturl()

    @field_validator("cors_origins")
    @classmethod
    def _are_origins(cls, origins: tuple[str, ...]) -> tuple[str, ...]:
        origins = tuple(origin.lower().rstrip("/") for origin in origins)
        for origin in origins:
            url = urlsplit(origin)
            if origin != "*" and not (url.hostname and origin == f"{url.scheme}://{url.netloc}"):
                raise ValueError("expected origins such as https://example.org, or *")
        return origins

    @field_validator("trusted_proxies")
    @classmethod
    def _are_networks(cls, proxies: tuple[str, ...]) -> tuple[str, ...]:
        try:
            return tuple(str(ip_network(proxy, strict=False)) for proxy in proxies)
        except ValueError:
            raise ValueError("expected addresses or networks such as 10.0.0.0/8") from None
