"""The `cuarenta` command, in a fork of a process that has already done the imports.

Importing is most of what a short command costs, and the tests run hundreds. A fork is still a
process of its own, with its own arguments, variables, signals and exit status.
"""

import multiprocessing
import os
import resource
import signal
import subprocess
import sys
import threading

from argon2 import PasswordHasher

from cuarenta.cli import main
from cuarenta_gateway.accounts import passwords

from . import calendar, dealing, forked_services

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(["tests.support.preloaded"])


class Fork:
    """What the tests use of `subprocess.Popen`. `streams` are the paths of stdin, out and err."""

    def __init__(self, args, env, cwd, streams, limits=None):
        self.args = list(map(str, args))
        self._process = _forks.Process(target=_run, args=(self.args, env, cwd, streams, limits))
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()

    def send_signal(self, how):
        if self.poll() is None:
            os.kill(self.pid, how)

    def kill(self):
        self._process.kill()


def _run(args, env, cwd, streams, limits):
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    for kind, most in (limits or {}).items():
        resource.setrlimit(kind, (most, most))
    for number, path in enumerate(streams):
        mode = os.O_WRONLY | os.O_CREAT | os.O_APPEND if number else os.O_RDONLY
        os.dup2(os.open(path, mode), number)
    sys.stdin = os.fdopen(0, encoding="utf-8")
    threading.Thread(target=_end_with_the_tests, daemon=True).start()
    dealing.install()
    calendar.install()
    # The real cost of a hash is there to slow a thief down, and the tests sign up hundreds.
    passwords.PasswordHasher = lambda **_: PasswordHasher(1, memory_cost=8, parallelism=1)
    forked_services.install()
    sys.exit(main(args))


def _end_with_the_tests():
    multiprocessing.parent_process().join()
    os.kill(os.getpid(), signal.SIGTERM)
