"""What HTTP asks of every path and FastAPI leaves out: HEAD, and a 405's whole `Allow`."""

from typing import Final

from fastapi import FastAPI
from starlette.datastructures import MutableHeaders
from starlette.routing import Match
from starlette.types import Message, Receive, Scope, Send

_METHODS: Final = ("GET", "POST", "PUT", "PATCH", "DELETE")


class Methods:
    def __init__(self, routes: FastAPI) -> None:
        self._routes = routes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] == "HEAD":
            # The server still sees HEAD in its own scope, and so leaves the body out.
            scope = {**scope, "method": "GET"}

        async def send_with_allow(message: Message) -> None:
            # FastAPI names only the methods of the first route that has the path.
            if message.get("status") == 405 and (allowed := self._allowed(scope["path"])):
                MutableHeaders(scope=message)["allow"] = ", ".join(allowed)
            await send(message)

        await self._routes(scope, receive, send_with_allow)

    def _allowed(self, path: str) -> list[str]:
        allowed = []
        for method in _METHODS:
            asked: Scope = {"type": "http", "method": method, "path": path, "headers": []}
            if any(route.matches(asked)[0] is Match.FULL for route in self._routes.routes):
                allowed += ["GET", "HEAD"] if method == "GET" else [method]
        return allowed
