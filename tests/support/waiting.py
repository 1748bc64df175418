import time
from contextlib import closing
from functools import partial
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import urlsplit


def wait_until(check, what, timeout=120):
    """Return `check()`'s first true value. The time-out is for hangs, not a bar for speed."""
    deadline = time.monotonic() + timeout
    while not (found := check()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {timeout} s for {what}")
        time.sleep(0.1)
    return found


def http_get(url, timeout=15, headers=None, tls=None):
    """The status and the text of the answer; (0, the cause) if there is none.

    An https address needs `tls`, an `ssl.SSLContext`.
    """
    address = urlsplit(url)
    path = address._replace(scheme="", netloc="").geturl()
    connect = partial(HTTPSConnection, context=tls) if tls else HTTPConnection
    try:
        with closing(connect(address.netloc, timeout=timeout)) as connection:
            connection.request("GET", path, headers=headers or {})
            answer = connection.getresponse()
            return answer.status, answer.read().decode()
    except (OSError, HTTPException) as error:
        return 0, repr(error)
