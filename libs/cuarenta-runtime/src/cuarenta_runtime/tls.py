"""Checking a server's certificate, alike on every Python."""

import ssl
from collections.abc import Iterable
from pathlib import Path


def client_context(authorities: Path | None = None) -> ssl.SSLContext:
    """It checks the chain, the dates and the host's name, by default with the system's CAs."""
    context = ssl.create_default_context(cafile=authorities)
    # From 3.13 Python also demands extensions that an ordinary private CA lacks, such as the key
    # usage that `openssl req -x509` leaves out. Kafka's own clients and psql don't.
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context


def aiohttp_ssl(urls: Iterable[str]) -> ssl.SSLContext | bool:
    """aiohttp's `ssl` option. Loading the CAs takes time, so it is done only for https."""
    return client_context() if any(url.lower().startswith("https:") for url in urls) else True
