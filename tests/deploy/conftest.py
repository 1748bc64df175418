import shutil
import subprocess
from typing import NamedTuple

import pytest

from tests.support import require
from tests.support.platform_fixtures import embedded

__all__ = ["embedded"]


class Identity(NamedTuple):
    certificate: object
    key: object


@pytest.fixture(scope="package")
def identity(tmp_path_factory):
    """A self-signed certificate for 127.0.0.1, which is also its own authority."""
    require(shutil.which("openssl"), "openssl is missing", "install it")
    folder = tmp_path_factory.mktemp("identity")
    made = Identity(folder / "certificate.pem", folder / "key.pem")
    command = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "2"]
    command += ["-subj", "/CN=cuarenta-test", "-addext", "subjectAltName=IP:127.0.0.1"]
    command += ["-out", made.certificate, "-keyout", made.key]
    subprocess.run(command, check=True, capture_output=True)
    return made
