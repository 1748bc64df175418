"""The web client's page, and the headers that every answer carries."""

import html
import re
from base64 import b64encode
from functools import lru_cache
from hashlib import sha256
from string import Template
from typing import Final

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from ..settings import GatewaySettings
from .files import WEB, built_at, file_response

# The routes of web/js/main.js, where `*` is any one part.
SCREENS: Final = frozenset(
    {
        *("/", "/entrar", "/registro", "/recuperar", "/cuenta", "/codigo", "/rivales", "/mesa/*"),
        *("/invitacion/*", "/aprende", "/aprende/*", "/tabla", "/tabla/*", "/jugador"),
        *("/historial", "/repeticion/*", "/armar", "/reglas", "/alguien", "/mirar/*"),
        *("/puntaje", "/puntaje/*", "/torneos", "/torneo/*", "/privacidad", "/reto", "/invitacion"),
    }
)
_NOT_SCREENS: Final = ("v1", "static", "metrics", "livez", "healthz", "queries")
# A service worker and an installed app reach only what is under their own file's folder.
_AT_THE_ROOT: Final = ("/service-worker.js", "/manifest.webmanifest")
# The title and the text that a chat shows for a link, by the link's first part.
_PREVIEWS: Final = {
    "": (
        "Cuarenta",
        "El juego de naipes de las fiestas de Quito, contra catorce rivales o con un amigo.",
    ),
    "invitacion": (
        "Te invitan a jugar Cuarenta",
        "Abre el enlace y siéntate a la mesa. No necesitas una cuenta ni instalar nada.",
    ),
    "repeticion": ("Una partida de Cuarenta", "Mírala jugada por jugada."),
    "reto": ("El reto del día de Cuarenta", "Solo una jugada gana. ¿La encuentras?"),
    "mirar": ("Cuarenta en vivo", "Mira la partida mientras se juega."),
    "torneo": ("Un torneo de Cuarenta", "Inscríbete, o sigue las mesas y los resultados en vivo."),
}
# By first part, the screens that come with the page. Any other waits for the file of screens.
_WITH_THE_PAGE: Final = ("", "mesa", "codigo")
_POLICY: Final = (
    "default-src 'none'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; connect-src 'self'; manifest-src 'self'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'; script-src 'self'"
)
_DOCUMENTS: Final = ("text/html", "image/svg+xml")
_DOCUMENT_HEADERS: Final = {
    "content-security-policy": _POLICY,
    # An address may hold an invite's code or a match's id.
    "referrer-policy": "no-referrer",
}


class Pages:
    """Takes what no route does. Every screen's address gives the same page."""

    def __init__(self, settings: GatewaySettings) -> None:
        self._settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)  # The client gets a 403.
            return
        section, _, rest = scope["path"].removeprefix("/").partition("/")
        if section == "static":
            response = file_response(Request(scope), rest)
        elif scope["path"] in _AT_THE_ROOT:
            response = file_response(Request(scope), section)
        elif section in _NOT_SCREENS or "." in section or scope["method"] not in ("GET", "HEAD"):
            raise HTTPException(404)
        else:
            response = self._page(Request(scope), section.lower())
        await response(scope, receive, send)

    def _page(self, request: Request, section: str) -> HTMLResponse:
        prefix, public_url = self._settings.path_prefix, self._settings.public_url or ""
        title, description = _PREVIEWS.get(section, _PREVIEWS[""])
        content = filled(
            "index.html",
            prefix=prefix,
            public_url=public_url,
            site=public_url or origin_of(request),
            title=title,
            description=description,
            screens_rel="" if section in _WITH_THE_PAGE else "modulepreload",
        )
        # The page tells a person that there is no such screen, and the status tells a program.
        status = 200 if _is_screen(request.scope["path"]) else 404
        return HTMLResponse(content, status, {"content-security-policy": _page_policy(built_at())})


def origin_of(request: Request) -> str:
    return f"{request.url.scheme}://{request.url.netloc}"


def filled(page: str, **values: str) -> str:
    escaped = {name: html.escape(text) for name, text in values.items()}
    return _template(page, built_at()).substitute(escaped)


@lru_cache(2)
def _template(page: str, _built: int) -> Template:
    return Template((WEB / page).read_text(encoding="utf-8"))


@lru_cache(1)
def _page_policy(built: int) -> str:
    """Allows the page's one inline script, web/js/guard.js, by its hash."""
    [guard] = re.findall("<script>(.*?)</script>", _template("index.html", built).template, re.S)
    digest = sha256(Template(guard).substitute().encode()).digest()
    return f"{_POLICY} 'sha256-{b64encode(digest).decode()}'"


def _is_screen(path: str) -> bool:
    section, *rest = [part for part in path.lower().split("/") if part] or [""]
    return f"/{section}{'/*' if rest else ''}" in SCREENS


class SafeHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_api = scope["path"].startswith("/v1/")

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                # A file that one gateway lacks may be on the next, so no failure is to be kept.
                is_kept = not is_api and message["status"] < 400
                headers.setdefault("cache-control", "no-cache" if is_kept else "no-store")
                headers["x-content-type-options"] = "nosniff"
                if headers.get("content-type", "").startswith(_DOCUMENTS):
                    for name, value in _DOCUMENT_HEADERS.items():
                        headers.setdefault(name, value)
            await send(message)

        await self._app(scope, receive, send_with_headers)
