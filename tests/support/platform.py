"""The whole platform, run as a user runs it: `cuarenta up` in a subprocess."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from cuarenta.cluster import programs
from cuarenta.cluster.parts import end_with_parent, last_lines, stop_leftovers
from cuarenta.folder import DataFolder, database_setting
from cuarenta.ports import LOOPBACK, free_port, url_of

from . import servers
from .forking import Fork
from .needs import required
from .waiting import http_get, wait_until

CUARENTA = (sys.executable, "-m", "cuarenta")

# A fork would ignore these variables.
_READ_AT_IMPORT = ("PYTHON", "NUMBA", "CUARENTA_KERNEL_CACHE")

# A child ends with the thread that started it, and this thread lasts as long as the tests do.
# It also runs no event loop, so an async test may start a platform too.
_starter = ThreadPoolExecutor(1)


def clean_environment(env=None):
    """This process's variables without the developer's own settings, and then `env`."""
    kept = {name: text for name, text in os.environ.items() if not name.startswith("CUARENTA_")}
    return kept | {name: str(value) for name, value in (env or {}).items()}


def run_cuarenta(*args, env=None, input="", limits=None, timeout=120):
    """Run the command to its end, and return the `CompletedProcess`, with its output as text.

    `limits` maps such as `resource.RLIMIT_FSIZE` to the most that the command may use.
    """
    with TemporaryDirectory() as folder:
        stdin, stdout, stderr = (Path(folder, name) for name in ("in", "out", "err"))
        stdin.write_text(input, encoding="utf-8")
        process = Fork(args, clean_environment(env), Path.cwd(), (stdin, stdout, stderr), limits)
        try:
            status = process.wait(timeout)
        finally:
            process.kill()
        printed = (file.read_text(encoding="utf-8") for file in (stdout, stderr))
        return subprocess.CompletedProcess(process.args, status, *printed)


class Platform:
    """`with Platform("cluster", tmp_path) as platform:` enters once a match can be played.

    A cluster has its own topics and databases on the test run's shared servers. With
    `own_servers` it starts Kafka and PostgreSQL itself, as the parts `kafka-0` and `postgres-0`.
    The other parts are `gateway-N`, `match-N`, `ai-rivals-N` and `season-N`, from 0.
    With `command`, that program is run in place of a fork of this checkout's.
    """

    def __init__(self, mode, data, replicas=1, env=None, own_servers=False, command=None):
        assert mode in ("embedded", "cluster")
        self.mode, self.data, self.replicas = mode, Path(data).resolve(), replicas
        self.env, self.own_servers, self.command = dict(env or {}), own_servers, command
        self.port = free_port(run=replicas)
        self.urls = [url_of(LOOPBACK, self.port + n) for n in range(replicas)]
        self.url = self.urls[0]
        self.process = None
        self._log = self.data / "logs/up.log"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, failure, *_):
        if failure:
            print(self._tails())
        self.stop()

    def start(self, *options):
        """Start on the same port and data, with `self.env` as it is now, and `up`'s `options`."""
        self._log.parent.mkdir(parents=True, exist_ok=True)
        self.process = _starter.submit(self._spawn, options).result()
        try:
            self.wait_ready()
        except BaseException:
            self.stop()
            raise

    def stop(self, how=signal.SIGTERM):
        """End `cuarenta up` and all of its parts, and return its exit status."""
        if self.process is None:
            return None
        process, self.process = self.process, None
        process.send_signal(how)
        try:
            return process.wait(60)
        finally:
            process.kill()
            process.wait()
            stop_leftovers(self.data)

    def restart(self, how=signal.SIGTERM):
        """Stop and start everything; `signal.SIGKILL` makes it a crash."""
        self.stop(how)
        self.start()

    def wait_ready(self, timeout=120):
        """Wait until every gateway and every other service says that it is ready."""

        def ready(url):
            if (status := self.process.poll()) is not None:
                raise RuntimeError(f"cuarenta up exited with status {status}\n{self._tails()}")
            return http_get(f"{url}/readyz")[0] == 200

        try:
            for url in self.urls:
                wait_until(lambda url=url: ready(url), f"{url}/readyz", timeout)
            for name in self.services:
                wait_until(lambda name=name: ready(self.internal_url(name)), name, timeout)
        except TimeoutError as error:
            raise TimeoutError(f"{error}\n{self._tails()}") from None

    def run(self, *args, **options):
        """An operator's command on this platform's data: `platform.run("season", "rebuild")`."""
        return run_cuarenta(*args, "--data", self.data, env=self.env, **options)

    @property
    def services(self):
        """The names of the service processes; none in the embedded mode."""
        kinds = ("gateway", "match", "ai-rivals", "season") if self.mode == "cluster" else ()
        return [f"{kind}-{n}" for kind in kinds for n in range(self.replicas)]

    def pid(self, part):
        """The part's process id, or None while it is down."""
        try:
            return int((self.data / "pids" / f"{part}.pid").read_text())
        except FileNotFoundError:
            return None

    def send(self, part, how):
        pid = wait_until(lambda: self.pid(part), f"{part} to run")
        os.kill(pid, how)
        return pid

    def kill(self, part, how=signal.SIGKILL):
        """End a part, and wait until its successor has been started (not until that is ready)."""
        pid = self.send(part, how)
        return wait_until(lambda: (new := self.pid(part)) != pid and new, f"a new {part}")

    def pause(self, part):
        self.send(part, signal.SIGSTOP)

    def resume(self, part):
        self.send(part, signal.SIGCONT)

    def logs(self, part="*"):
        """The text of a part's log, or of all. `up` is the command's own output."""
        files = sorted((self.data / "logs").glob(f"{part}.log"))
        return "".join(file.read_text(errors="replace") for file in files)

    def internal_url(self, part):
        """Where a service process has /livez, /readyz, /healthz and /metrics."""
        return url_of(LOOPBACK, self._layout().ports[part])

    @property
    def secret(self):
        return self.env.get("CUARENTA_SECRET") or (self.data / "secret").read_text().strip()

    @property
    def kafka_servers(self):
        return self._layout().settings["CUARENTA_KAFKA_SERVERS"]

    @property
    def topic_prefix(self):
        return self._layout().settings.get("CUARENTA_TOPIC_PREFIX", "cuarenta")

    def database_url(self, service):
        """Of `match`, `season` or `gateway`: postgresql://… in a cluster, else sqlite:///…"""
        if self.mode == "embedded":
            return f"sqlite:///{self.data / service}.db"
        return self._layout().settings[database_setting(service)]

    def _layout(self):
        return DataFolder(self.data).layout()

    def _spawn(self, options):
        arguments = ["up", "--port", str(self.port), "--data", str(self.data), *map(str, options)]
        env = {}
        if self.mode == "cluster":
            arguments += ["--cluster", "--replicas", str(self.replicas)]
            if self.own_servers:
                for fetch in (programs.java, programs.kafka_jars, programs.postgres_programs):
                    required(fetch)
            else:
                env = self._on_shared_servers()
        env = clean_environment(env | self.env)
        if not self.command and not any(name.startswith(_READ_AT_IMPORT) for name in self.env):
            return Fork(arguments, env, self.data, (os.devnull, self._log, self._log))
        with self._log.open("ab") as log:
            return subprocess.Popen(
                [*(self.command or CUARENTA), *arguments],
                env=env,
                cwd=self.data,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                preexec_fn=end_with_parent(signal.SIGTERM),
            )

    def _on_shared_servers(self):
        return servers.kafka_settings() | {
            "CUARENTA_POSTGRES_URL": servers.postgres_url(),
            "CUARENTA_TOPIC_PREFIX": servers.RUN + sha256(bytes(self.data)).hexdigest()[:8],
        }

    def _tails(self):
        files = sorted((self.data / "logs").glob("*.log"))
        return "\n".join(f"--- {file}\n{last_lines(file)}" for file in files)
