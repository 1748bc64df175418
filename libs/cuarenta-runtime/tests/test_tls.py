"""An ordinary private CA is trusted, and a refusal's cause is named.

The images' Python 3.14 is only imitated, by turning on the strict checks that are its default.
"""

import asyncio
import ssl
import subprocess
from contextlib import asynccontextmanager

import pytest

from cuarenta_contracts.base import UnavailableError
from cuarenta_runtime.kafka.bus import KafkaBus
from cuarenta_runtime.kafka.connection import tls_context
from cuarenta_runtime.settings import Settings
from cuarenta_runtime.topic_migration import migrate_topics


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Two CAs as a tutorial makes them, and a leaf for 127.0.0.1 that the first has signed."""
    made = tmp_path_factory.mktemp("tls")
    (made / "san").write_text("subjectAltName=IP:127.0.0.1")
    request = "req -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes"
    for words in (
        f"{request} -x509 -subj /CN=ca -keyout ca.key -out ca.pem",
        f"{request} -x509 -subj /CN=other -keyout other.key -out other.pem",
        f"{request} -subj /CN=broker -keyout leaf.key -out leaf.csr",
        "x509 -req -in leaf.csr -CA ca.pem -CAkey ca.key -set_serial 1 -extfile san -out leaf.pem",
    ):
        subprocess.run(["openssl", *words.split()], cwd=made, check=True, capture_output=True)
    return made


@pytest.fixture(autouse=True)
def defaults_of_the_images_python(monkeypatch):
    create = ssl.create_default_context

    def strict(**options):
        context = create(**options)
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    monkeypatch.setattr(ssl, "create_default_context", strict)


@asynccontextmanager
async def broker(folder, authority):
    """It gets no further than the handshake."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "leaf.pem", folder / "leaf.key")
    server = await asyncio.start_server(lambda _, out: out.close(), "127.0.0.1", ssl=context)
    port = server.sockets[0].getsockname()[1]
    try:
        yield (
            port,
            Settings(
                secret="-" * 32,
                kafka_servers=f"127.0.0.1:{port}",
                kafka_security_protocol="SSL",
                kafka_ca_file=folder / authority,
            ),
        )
    finally:
        server.close()


async def shake_hands(port, context, name="127.0.0.1"):
    _, writer = await asyncio.open_connection("127.0.0.1", port, ssl=context, server_hostname=name)
    writer.transport.abort()


async def test_a_leaf_that_python_would_refuse_is_taken_but_only_for_its_own_name(folder):
    async with broker(folder, "ca.pem") as (port, settings):
        with pytest.raises(ssl.SSLCertVerificationError, match=r"key usage|Key Identifier"):
            await shake_hands(port, ssl.create_default_context(cafile=folder / "ca.pem"))
        await shake_hands(port, tls_context(settings))
        with pytest.raises(ssl.SSLCertVerificationError, match="mismatch"):
            await shake_hands(port, tls_context(settings), "another.example")


async def test_another_authority_is_refused_and_the_log_says_why(folder, caplog):
    cause, stop = "certificate verify failed: unable to get local issuer", asyncio.Event()
    async with broker(folder, "other.pem") as (_, settings), asyncio.timeout(60):
        with pytest.raises(UnavailableError, match=cause):
            await migrate_topics(settings)
        running = asyncio.create_task(KafkaBus(settings).run([], stop))
        while not (lines := [line for line in caplog.records if hasattr(line, "cause")]):
            await asyncio.sleep(0.02)
        stop.set()
        await running
    assert cause in lines[0].cause
