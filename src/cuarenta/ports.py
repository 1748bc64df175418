"""Finding ports that are free, and saying why one is not."""

import errno
import os
import random
import socket
from collections.abc import Container
from ipaddress import ip_address

from .console import CommandError

LOOPBACK = "127.0.0.1"
# The hosts that stand for every address of this machine, each with its loopback.
ANY_ADDRESS = {"0.0.0.0": LOOPBACK, "": LOOPBACK, "::": "::1"}

# Systems lend the ports from 32768 up to outgoing connections, so one of those could be
# taken in the moment while its part restarts.
_UNLENT = range(20000, 32000)


def free_port(taken: Container[int] = (), preferred: int | None = None, run: int = 1) -> int:
    """The first of `run` consecutive free ports on loopback: `preferred`, if that will do."""
    if preferred and all(n not in taken and _is_free(n) for n in range(preferred, preferred + run)):
        return preferred
    for first in random.SystemRandom().sample(_UNLENT, 200):
        if all(n not in taken and _reserve(n) for n in range(first, first + run)):
            return first
    raise CommandError(f"found no free port from {_UNLENT.start} to {_UNLENT.stop}.")


def require_free(host: str, port: int) -> None:
    try:
        _bind(host, port)
    except (socket.gaierror, UnicodeError):
        raise CommandError(f"--host {host!r} is not a name or address that resolves.") from None
    except OverflowError:
        raise CommandError(f"there is no port {port}. Choose a lower one with --port.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"port {port} is in use. Stop what listens there, or choose another with --port."
            ) from None
        raise CommandError(
            f"can't listen on {host} port {port}: {error.strerror}. Check --host and --port."
        ) from None


def url_of(host: str, port: int) -> str:
    """The address at which this machine reaches a server that is bound to `host`."""
    host = ANY_ADDRESS.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def urls_for_others(host: str, port: int) -> list[str]:
    """Where other devices reach a server that is bound to all of this machine's addresses."""
    import psutil

    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    states = psutil.net_if_stats()
    addresses = [
        ip_address(each.address)
        for name, of_interface in psutil.net_if_addrs().items()
        if name in states and states[name].isup
        for each in of_interface
        if each.family == family
    ]
    return [url_of(str(a), port) for a in addresses if not (a.is_loopback or a.is_link_local)]


def _is_free(port: int) -> bool:
    try:
        _bind(LOOPBACK, port)
    except OSError:
        return False
    return True


def _reserve(port: int) -> bool:
    """Keep other processes from drawing the port in the seconds before its server listens.

    A closed connection holds its port for about a minute (TIME_WAIT). Only a socket that asks for
    SO_REUSEADDR can bind it meanwhile: servers do, and this one doesn't until it is bound.
    """
    try:
        with socket.socket() as listener:
            listener.bind((LOOPBACK, port))
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.listen()
            with socket.create_connection((LOOPBACK, port)):
                listener.accept()[0].close()
    except OSError:
        return False
    return True


def _bind(host: str, port: int) -> None:
    family, *_, address = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)[0]
    with socket.socket(family) as probe:
        if os.name == "posix":  # As servers do, so that closed connections don't count.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((address[0], port))
