"""A single Apache Kafka node on loopback, as broker and controller."""

import secrets
import shutil
import socket
import subprocess
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from ..console import say
from ..folder import write_private
from ..ports import LOOPBACK
from . import programs
from .parts import Part

_PATIENCE_SECONDS = 120
# On a laptop the optimising compiler and a parallel collector cost more than they give back.
_JVM = (
    "-Xms128m",
    "-Xmx768m",
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-XX:+ExitOnOutOfMemoryError",
    "-Djava.awt.headless=true",
    "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
    "-Dorg.slf4j.simpleLogger.log.kafka.server.KafkaRaftServer=info",
    "-Dorg.slf4j.simpleLogger.showDateTime=true",
    "-Dorg.slf4j.simpleLogger.dateTimeFormat=yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
)

# One player sends too little to get the broker's code compiled, and waits on its interpreter.
_COMPILE_EARLY = "-XX:CompileThresholdScaling=0.02"

SINGLE_NODE: Mapping[str, str | int] = {
    "process.roles": "broker,controller",
    "node.id": 1,
    "controller.listener.names": "CONTROLLER",
    "offsets.topic.replication.factor": 1,
    "offsets.topic.num.partitions": 1,
    "group.initial.rebalance.delay.ms": 0,
    "group.min.session.timeout.ms": 1000,
    # The services create their topics; one made by accident would have a single partition.
    "auto.create.topics.enable": "false",
    # After a crash the node may not register again until its old session has run out.
    "broker.heartbeat.interval.ms": 500,
    "broker.session.timeout.ms": 4000,
    "num.network.threads": 2,
    "num.io.threads": 2,
    "background.threads": 2,
    # Left to Linux, messages reach the disk in bursts, and PostgreSQL's commits wait behind those.
    "log.flush.interval.ms": 1000,
    "log.flush.scheduler.interval.ms": 1000,
    "log.cleaner.dedupe.buffer.size": 8 * 2**20,
    "log.index.size.max.bytes": 2**20,
}


class Kafka(Part):
    def __init__(
        self, data: Path, port: int, controller_port: int, extra: Mapping[str, str] | None = None
    ) -> None:
        self.servers, self._port = f"{LOOPBACK}:{port}", port
        self.cluster_id = secrets.token_hex(11)[:21] + "A"  # 16 bytes in base64, never led by "-".
        self.format_options = ["--standalone"]
        java = programs.java()
        self._java = [str(java), *_JVM, "-cp", f"{programs.kafka_jars()}/*"]
        self._archive = programs.kafka_class_archive(java)
        listeners = f"PLAINTEXT://{self.servers},CONTROLLER://{LOOPBACK}:{controller_port}"
        self._properties = {
            **SINGLE_NODE,
            "listeners": listeners,
            "advertised.listeners": listeners,
            "controller.quorum.bootstrap.servers": f"{LOOPBACK}:{controller_port}",
            # Relative to the data folder, whose own path may hold commas or backslashes.
            "log.dirs": "kafka",
            **(extra or {}),
        }
        super().__init__("kafka-0", data, self._broker())

    def prepare(self) -> None:
        lines = [f"{name}={value}\n" for name, value in self._properties.items()]
        write_private(self.data / "kafka.properties", "".join(lines))
        if not (self.data / "kafka/meta.properties").exists():
            self._format()
        programs.make_once(self._archive, self._archive_classes)
        self.command = self._broker(*self._from_archive())

    def _from_archive(self) -> list[str]:
        """With the archive a start takes a third of the time, and a crash is that much shorter."""
        return [f"-XX:SharedArchiveFile={self._archive}"] if self._archive.exists() else []

    def _broker(self, *options: str) -> list[str]:
        return [*self._java, _COMPILE_EARLY, *options, "kafka.Kafka", "kafka.properties"]

    def _archive_classes(self) -> None:
        """Java writes the archive as it exits, so start the broker and stop it again."""
        say("Starting Kafka once, so that its later starts are quick ...")
        broker = self.spawn(self._broker(f"-XX:ArchiveClassesAtExit={self._archive}"))
        deadline = time.monotonic() + _PATIENCE_SECONDS
        try:
            while not self._listens():
                if broker.poll() is not None or time.monotonic() > deadline:
                    raise self.failure("could not be set up")
                time.sleep(0.2)
            broker.terminate()
            broker.wait(_PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            self._archive.unlink(missing_ok=True)  # It may be half written.
        finally:
            broker.kill()
            broker.wait()

    def _listens(self) -> bool:
        with suppress(OSError), socket.create_connection((LOOPBACK, self._port), timeout=1):
            return True
        return False

    def _format(self) -> None:
        # Nothing is lost with it: PostgreSQL holds the log, and Kafka only carries it.
        shutil.rmtree(self.data / "kafka", ignore_errors=True)
        formatting = ["format", "-t", self.cluster_id, "-c", "kafka.properties"]
        formatting += self.format_options
        tool = [*self._java, *self._from_archive(), "kafka.tools.StorageTool"]
        self.finish(self.spawn([*tool, *formatting]))
