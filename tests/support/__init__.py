"""What the tests share: the real platform as subprocesses, and the servers that it runs on."""

from .needs import require, required
from .platform import CUARENTA, Platform, run_cuarenta
from .waiting import http_get, wait_until

__all__ = ["CUARENTA", "Platform", "http_get", "require", "required", "run_cuarenta", "wait_until"]
