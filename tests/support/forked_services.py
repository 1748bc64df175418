"""Inside a forked `cuarenta up --cluster`, the services are forks too.

Each is still a child of the supervisor, with a session, variables and a log of its own.
"""

import gc
import os
import runpy
import signal
import subprocess
import sys
import traceback

import psutil

from cuarenta.cluster import wiring
from cuarenta.cluster.parts import Part, end_with_parent


def install():
    wiring.Part = _Service


class _Service(Part):
    def launch(self):
        if pid := os.fork():
            return _Child(pid)
        status = 1
        try:
            self._leave_the_supervisor()
            sys.argv = [self.command[-1]]
            runpy.run_module(self.command[-1], run_name="__main__")
        except SystemExit as ending:
            status = ending.code or 0
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(status)

    def _leave_the_supervisor(self):
        os.setsid()
        if arrange := end_with_parent(self.stop_signal):
            arrange()
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)
        os.chdir(self.data)
        os.environ.clear()
        os.environ.update(self.env)
        # The supervisor's objects must never be collected here, or they would close our files.
        gc.freeze()
        os.closerange(3, os.sysconf("SC_OPEN_MAX"))
        with self.log.open("ab") as log:
            for stream in (sys.stdout, sys.stderr):
                os.dup2(log.fileno(), stream.fileno())


class _Child:
    """What the supervisor uses of `subprocess.Popen`."""

    def __init__(self, pid):
        self.pid, self._process, self._status = pid, psutil.Process(pid), None

    def poll(self):
        if self._status is None:
            ended, status = os.waitpid(self.pid, os.WNOHANG)
            self._status = os.waitstatus_to_exitcode(status) if ended else None
        return self._status

    def wait(self, timeout=None):
        if self._status is None:
            try:
                self._status = int(self._process.wait(timeout))
            except psutil.TimeoutExpired:
                raise subprocess.TimeoutExpired(str(self.pid), timeout) from None
        return self._status

    def send_signal(self, how):
        if self.poll() is None:
            os.kill(self.pid, how)

    def kill(self):
        self.send_signal(signal.SIGKILL)
