"""Paging cursors: a place in an order, as text that clients treat as opaque."""

import re

from cuarenta_contracts.base import RefusedError


def write_cursor(number: int, id: str) -> str:
    return f"{number}.{id}"


def read_cursor(cursor: str) -> tuple[int, str]:
    found = re.fullmatch(r"([0-9]{1,19})\.([A-Za-z0-9_-]{1,64})", cursor)
    if found is None or int(found[1]) >= 2**63:
        raise RefusedError("invalid_request", "cursor: give the `next` of the page before.")
    return int(found[1]), found[2]
