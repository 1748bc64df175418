"""The production overlay, running on loopback."""

import json
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

from cuarenta.cluster.parts import stop
from cuarenta.cluster.wiring import URL_SETTINGS
from cuarenta.ports import LOOPBACK, free_port, url_of
from cuarenta_runtime.settings import Settings
from tests.support import http_get, run_cuarenta, wait_until
from tests.support.servers import postgres_answers

from .kubernetes import SERVICES, by_name, environment, production_secrets, rendered
from .pods import Pod, build_image, require_namespaces
from .secured import KAFKA_PASSWORD, KAFKA_USER, run_client, secured_kafka, secured_postgres


class Production:
    """Each service has two pods, as during a rollout. `pods` are those that should be running."""

    def __init__(self, folder, identity):
        require_namespaces()
        self.folder, self._certificate = folder, identity.certificate
        self.kafka = secured_kafka(folder, identity)
        self.kafka_settings = Settings(
            secret="-" * 32,
            kafka_servers=self.kafka.servers,
            kafka_security_protocol="SASL_SSL",
            kafka_username=KAFKA_USER,
            kafka_password=KAFKA_PASSWORD,
            kafka_ca_file=identity.certificate,
        )
        self.postgres = secured_postgres(folder, identity)
        server = urlsplit(self.postgres.url).netloc.rpartition("@")[2]
        self._objects = rendered("production") + production_secrets(
            folder, identity.certificate, server, KAFKA_USER, KAFKA_PASSWORD
        )
        first = free_port(run=2 * len(SERVICES) + 2)
        self._ports = {name: (first + 2 * n, first + 2 * n + 1) for n, name in enumerate(SERVICES)}
        self._public = first + 2 * len(SERVICES)
        targets = sorted([*SERVICES, "tools"])  # ai-rivals first: it also compiles.
        with ThreadPoolExecutor(3) as pool:
            images = pool.map(lambda name: build_image(name, folder / "images" / name), targets)
            self._images = dict(zip(targets, images, strict=True))
        self.pods = {name: self._pod(name, 0) for name in SERVICES}
        self.spares = {name: self._pod(name, 1) for name in SERVICES}
        self.tools = self._pod("tools", 0)

    def deploy(self):
        """As the manual says: the roles, and then each pod's init container before its service."""
        self.kafka.start()
        self.start_postgres()
        run_client(self.postgres, "psql", "-v", "ON_ERROR_STOP=1", "-f", self.folder / "roles.sql")
        wait_until(lambda: "Kafka Server started" in self.kafka.log.read_text(), "Kafka")
        with ThreadPoolExecutor() as pool:
            for done in pool.map(self.initialise, self.pods.values()):
                assert done.returncode == 0, done.stderr
        self.start(self.pods)

    def close(self):
        stop([*self.pods.values(), *self.spares.values(), self.kafka], grace=0)
        stop([self.postgres])

    def start_postgres(self):
        self.postgres.start()
        wait_until(lambda: postgres_answers(self.postgres.url), "PostgreSQL")

    def initialise(self, pod, env=None):
        [container] = [each for each in pod.spec["initContainers"] if each["name"] == "migrate"]
        return pod.run(container, env=env)

    def start(self, pods):
        for pod in pods.values():
            pod.start()
        for pod in pods.values():
            wait_until(lambda pod=pod: self.probe(pod, "readinessProbe") == 200, pod.name)

    def probe(self, pod, kind):
        assert pod.process.poll() is None, pod.failure("ended")
        return http_get(self.internal_url(pod) + pod.main[kind]["httpGet"]["path"])[0]

    def wait_well(self):
        for url in (f"{self.internal_url(pod)}/healthz" for pod in self.pods.values()):
            wait_until(lambda url=url: http_get(url)[0] == 200, url)
        wait_until(lambda: http_get(f"{self.url}/readyz")[0] == 200, "the gateway")

    def internal_url(self, pod):
        return url_of(LOOPBACK, int(pod.swaps["CUARENTA_INTERNAL_PORT"]))

    @property
    def url(self):
        return url_of(LOOPBACK, int(self.pods["gateway"].swaps["CUARENTA_PORT"]))

    def operate(self, *args, **changes):
        """An operator's command with the tools' settings, from this checkout, which is quicker."""
        env = environment(self.tools.main, self._objects) | self.tools.swaps | self.live_peers()
        mounted = "/authorities/kafka.pem", "/authorities/postgres.pem"
        for path in mounted:
            env = {name: text.replace(path, str(self._certificate)) for name, text in env.items()}
        return run_cuarenta(
            *args, env=env | {name: edit(env.get(name)) for name, edit in changes.items()}
        )

    def live_peers(self):
        return {
            name: self.internal_url(self.pods[service]) for service, name in URL_SETTINGS.items()
        }

    def log(self, service):
        """Every line of the service's pods, which must each be JSON."""
        files = sorted((self.folder / "logs").glob(f"{service}-?.log"))
        return [json.loads(line) for file in files for line in file.read_text().split("\n")[:-1]]

    def _pod(self, name, slot):
        swaps = {
            "CUARENTA_HOST": LOOPBACK,
            "CUARENTA_INTERNAL_HOST": LOOPBACK,
            "CUARENTA_PORT": str(self._public + slot),
            "CUARENTA_KAFKA_SERVERS": self.kafka.servers,
            # There is one broker here.
            "CUARENTA_KAFKA_REPLICATION": "1",
            "CUARENTA_KAFKA_MIN_IN_SYNC": "1",
            "CUARENTA_LOG_LEVEL": "DEBUG",
            "CUARENTA_RATE_LIMITS": "off",
        }
        if name in self._ports:
            swaps["CUARENTA_INTERNAL_PORT"] = str(self._ports[name][slot])
        for service, setting in URL_SETTINGS.items():
            swaps[setting] = ",".join(url_of(LOOPBACK, port) for port in self._ports[service])
        template = by_name(self._objects, "Deployment")[name]["spec"]["template"]
        return Pod(
            f"{name}-{slot}", self.folder, template, self._objects, self._images[name], swaps
        )
