"""A single Apache Kafka node on loopback, as broker and controller."""

import secrets
import shutil
from collections.abc import Mapping
from pathlib import Path

from ..ports import LOOPBACK
from . import programs
from .parts import Part

# On a laptop the optimising compiler and a parallel collector cost more than they give back.
_JVM = (
    "-Xms128m",
    "-Xmx768m",
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    # One player sends too little to get the broker's code compiled, and waits on its interpreter.
    "-XX:CompileThresholdScaling=0.02",
    "-XX:-UsePerfData",
    "-XX:+ExitOnOutOfMemoryError",
    "-Djava.awt.headless=true",
    "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
    "-Dorg.slf4j.simpleLogger.log.kafka.server.KafkaRaftServer=info",
    "-Dorg.slf4j.simpleLogger.showDateTime=true",
    "-Dorg.slf4j.simpleLogger.dateTimeFormat=yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
)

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
    "log.cleaner.dedupe.buffer.size": 8 * 2**20,
    "log.index.size.max.bytes": 2**20,
}


class Kafka(Part):
    def __init__(
        self, data: Path, port: int, controller_port: int, extra: Mapping[str, str] | None = None
    ) -> None:
        self.servers = f"{LOOPBACK}:{port}"
        self.format_options: list[str] = []
        self._java = [str(programs.java()), *_JVM, "-cp", f"{programs.kafka_jars()}/*"]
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
        super().__init__("kafka-0", data, [*self._java, "kafka.Kafka", "kafka.properties"])

    def prepare(self) -> None:
        lines = [f"{name}={value}\n" for name, value in self._properties.items()]
        (self.data / "kafka.properties").write_text("".join(lines))
        if (self.data / "kafka/meta.properties").exists():
            return
        # Nothing is lost with it: PostgreSQL holds the log, and Kafka only carries it.
        shutil.rmtree(self.data / "kafka", ignore_errors=True)
        cluster_id = secrets.token_hex(11)[:21] + "A"  # 16 bytes in base64, never led by "-".
        formatting = ["format", "--standalone", "-t", cluster_id, "-c", "kafka.properties"]
        formatting += self.format_options
        self.finish(self.spawn([*self._java, "kafka.tools.StorageTool", *formatting]))
