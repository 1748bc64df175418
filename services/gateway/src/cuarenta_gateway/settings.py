"""The gateway's own settings."""

from ipaddress import ip_network
from typing import Annotated, Literal
from urllib.parse import urlsplit

from pydantic import BeforeValidator, field_validator

from cuarenta_runtime.settings import CommaList, Count, Port, Seconds, Settings

_DAY = 24 * 3600


class GatewaySettings(Settings):
    host: str = "127.0.0.1"
    port: Port = 8040
    cors_origins: CommaList = ()
    trusted_proxies: CommaList = ()
    rate_limits: Annotated[Literal["on", "off"], BeforeValidator(lambda v: str(v).lower())] = "on"
    token_seconds: Seconds = 90 * _DAY
    guest_token_seconds: Seconds = 7 * _DAY
    first_frame_seconds: Seconds = 10
    recheck_seconds: Seconds = 5
    overload_seconds: Seconds = 0.5
    max_sockets_per_player: Count = 64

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
