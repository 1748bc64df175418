"""Addresses and bodies, in which a caller's text stays one value whatever characters it has."""

from urllib.parse import quote, urlencode

from .types import Json


def segment(value: str | int) -> str:
    # `.` and `..` would lead to another route, escaped or not. Escaped twice, they name nothing.
    if value in (".", ".."):
        value = str(value).replace(".", "%2E")
    return quote(str(value), safe="")


def given(**fields: object) -> Json:
    """Those that are not None. The server has the defaults of the others."""
    return {name: value for name, value in fields.items() if value is not None}


def with_query(path: str, query: Json) -> str:
    texts = {name: str(v).lower() if isinstance(v, bool) else v for name, v in query.items()}
    return f"{path}?{urlencode(texts, doseq=True)}" if texts else path
