"""Links as QR codes, for a phone's camera."""

from collections.abc import Callable
from io import BytesIO
from typing import Annotated, Final, TypeAlias

import segno
from fastapi import Depends, Query, Request, Response

from cuarenta_contracts.base import Json

from ..dependencies import Address, Parts
from ..pages import origin_of

_SVG: Final = "image/svg+xml"
DESCRIBED: Final[dict[int | str, Json]] = {200: {"content": {_SVG: {"schema": {"type": "string"}}}}}

_LONGEST_ORIGIN: Final = 300
_Origin: TypeAlias = Annotated[
    str | None,
    Query(
        pattern=r"^https?://[A-Za-z0-9_.:\[\]-]+$",
        max_length=_LONGEST_ORIGIN,
        description="The page's own, which a proxy may hide. The server's public address wins.",
    ),
]


async def _drawer(
    request: Request, gateway: Parts, address: Address, origin: _Origin = None
) -> Callable[[str], Response]:
    gateway.rates.spend("qr codes", address)
    site = gateway.settings.public_url or origin or origin_of(request)[:_LONGEST_ORIGIN]

    def draw(path: str) -> Response:
        picture = BytesIO()
        # Any mask can be read, and trying all eight would hold up the players for milliseconds.
        symbol = segno.make_qr(site + path, error="m", mask=2)
        symbol.save(picture, kind="svg", light="#fff", omitsize=True)
        return Response(picture.getvalue(), media_type=_SVG)

    return draw


Drawer: TypeAlias = Annotated[Callable[[str], Response], Depends(_drawer)]
"""It takes the path of one of the web client's screens."""
