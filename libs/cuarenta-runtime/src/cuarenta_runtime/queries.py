"""Asking another service: a call in the embedded mode, HTTP in the cluster."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar, cast

from cuarenta_contracts.base import OUTAGE_CAUSES, Model, OutageCause, UnavailableError
from cuarenta_contracts.queries import Query

from .settings import PREFIX

Q = TypeVar("Q", bound=Model)
A = TypeVar("A", bound=Model)


def address_setting(service: str) -> tuple[str, str]:
    """The field of the settings that has a service's addresses, and its variable."""
    field = f"{service.removeprefix('ai-')}_url"
    return field, PREFIX + field.upper()


def blame(service: str, its_word: str | None = None) -> OutageCause:
    """A service that fails is itself the cause, unless it names another, such as its database."""
    causes = {str(cause): cause for cause in OUTAGE_CAUSES if cause != "other"}
    return causes.get(its_word or "") or causes.get(service) or "other"


@dataclass(frozen=True)
class QueryHandler(Generic[Q, A]):
    query: Query[Q, A]
    handle: Callable[[Q], Awaitable[A]]


class Peers(Protocol):
    async def ask(self, query: Query[Q, A], question: Q) -> A:
        """Raises `RefusedError` as the handler did, or `UnavailableError`."""

    async def close(self) -> None: ...


class LocalPeers:
    def __init__(self, query_handlers: Iterable[QueryHandler[Any, Any]] = ()) -> None:
        self._handlers: dict[Query[Any, Any], QueryHandler[Any, Any]] = {}
        self.add(query_handlers)

    def add(self, query_handlers: Iterable[QueryHandler[Any, Any]]) -> None:
        self._handlers |= {handler.query: handler for handler in query_handlers}

    async def ask(self, query: Query[Q, A], question: Q) -> A:
        if query not in self._handlers:
            raise UnavailableError(f"{query.service} is not running", blame(query.service))
        return cast("A", await self._handlers[query].handle(question))

    async def close(self) -> None:
        self._handlers.clear()
