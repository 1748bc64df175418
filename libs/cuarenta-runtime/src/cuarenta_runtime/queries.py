"""Asking another service: a call in the embedded mode, HTTP in the cluster."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar, cast

from cuarenta_contracts.base import Model, UnavailableError
from cuarenta_contracts.queries import Query

Q = TypeVar("Q", bound=Model)
A = TypeVar("A", bound=Model)


@dataclass(frozen=True)
class Answerer(Generic[Q, A]):
    query: Query[Q, A]
    answer: Callable[[Q], Awaitable[A]]


class Peers(Protocol):
    async def ask(self, query: Query[Q, A], question: Q) -> A:
        """Raises `RefusedError` as the answerer did, or `UnavailableError`."""

    async def close(self) -> None: ...


class LocalPeers:
    def __init__(self, answerers: Iterable[Answerer[Any, Any]] = ()) -> None:
        self._answerers: dict[Query[Any, Any], Answerer[Any, Any]] = {}
        self.add(answerers)

    def add(self, answerers: Iterable[Answerer[Any, Any]]) -> None:
        self._answerers |= {answerer.query: answerer for answerer in answerers}

    async def ask(self, query: Query[Q, A], question: Q) -> A:
        if query not in self._answerers:
            raise UnavailableError(f"{query.service} is not running")
        return cast("A", await self._answerers[query].answer(question))

    async def close(self) -> None:
        self._answerers.clear()
