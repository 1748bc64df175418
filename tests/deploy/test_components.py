"""How the overlay `whole` is wired. No operator runs here, so their Secrets are made up."""

import os
import re
import subprocess
from urllib.parse import parse_qs, urlsplit

import pytest
import yaml

from tests.support.installing import ROOT

from .kubernetes import SERVICES, by_name, environment, rendered
from .prometheus import ALERTS, scraping


@pytest.fixture(scope="module")
def objects():
    """With the Secrets that the manual and the operators make, by the names that they give."""
    whole = rendered("whole")
    [kafka], [user], [postgres] = (by_name(whole, k) for k in ("Kafka", "KafkaUser", "Cluster"))
    made = {
        "cuarenta": {"CUARENTA_SECRET": "secret"},
        user: {"password": "of-kafka"},
        f"{kafka}-cluster-ca-cert": {"ca.crt": "kafka's"},
        f"{postgres}-app": {"username": "cuarenta", "password": "of-postgres"},
        f"{postgres}-ca": {"ca.crt": "postgres's", "ca.key": "private"},
    }
    return whole + [
        {"kind": "Secret", "metadata": {"name": name}, "stringData": values}
        for name, values in made.items()
    ]


def pod_of(objects, name):
    spec = by_name(objects, "Deployment", "CronJob")[name]["spec"]
    return (spec["jobTemplate"]["spec"] if name == "backup" else spec)["template"]["spec"]


def expanded(container, objects):
    """The kubelet fills in $(NAME) only from the variables that come before it."""
    env = {}
    for name, text in environment(container, objects).items():
        env[name] = re.sub(r"\$\((\w+)\)", lambda found: env[found[1]], text)
    return env


def secret_files(pod, container, objects):
    mounts = {mount["name"]: mount["mountPath"] for mount in container["volumeMounts"]}
    files = {}
    for volume in pod["volumes"]:
        if (secret := volume.get("secret")) and not secret.get("optional"):
            values = by_name(objects, "Secret")[secret["secretName"]]["stringData"]
            for item in secret["items"]:
                files[f"{mounts[volume['name']]}/{item['path']}"] = values[item["key"]]
    return files


@pytest.mark.parametrize("name", [*SERVICES, "tools", "backup"])
def test_each_pod_is_wired_to_what_the_operators_make(objects, name):
    pod = pod_of(objects, name)
    owners = {"ai-rivals": [], "tools": ["gateway", "match", "season"]}
    owners["backup"] = owners["tools"]
    for container in pod.get("initContainers", [])[:1] + pod["containers"]:
        env, files = expanded(container, objects), secret_files(pod, container, objects)
        assert container["image"].startswith("images.example.com/")
        assert "private" not in files.values()
        assert env["CUARENTA_KAFKA_SERVERS"] == "cuarenta-kafka-bootstrap:9093"
        assert env["CUARENTA_KAFKA_USERNAME"] in by_name(objects, "KafkaUser")
        assert env["CUARENTA_KAFKA_PASSWORD"] == "of-kafka"
        assert files[env["CUARENTA_KAFKA_CA_FILE"]] == "kafka's"
        urls = [urlsplit(text) for key, text in env.items() if key.endswith("DATABASE_URL")]
        databases = by_name(objects, "Database")
        wanted = [f"/{databases[owner]['spec']['name']}" for owner in owners.get(name, [name])]
        assert sorted(url.path for url in urls) == wanted
        for url in urls:
            assert url.netloc == "cuarenta:of-postgres@postgres-rw:5432"
            assert files[parse_qs(url.query)["sslrootcert"][0]] == "postgres's"
        assert not any({"value", "valueFrom"} <= each.keys() for each in container["env"])


def test_the_rule_has_the_alerts_and_the_monitor_finds_the_services(objects):
    alerts = yaml.safe_load((ROOT / "deploy/monitoring/alerts.yaml").read_text())
    assert by_name(objects, "PrometheusRule")["cuarenta"]["spec"] == alerts, "run `make specs`"
    monitor = by_name(objects, "PodMonitor")["cuarenta"]["spec"]
    [endpoint] = monitor["podMetricsEndpoints"]
    for name in SERVICES:
        pod = by_name(objects, "Deployment")[name]["spec"]["template"]
        assert monitor["selector"]["matchLabels"].items() <= pod["metadata"]["labels"].items()
        assert endpoint["port"] in [port["name"] for port in pod["spec"]["containers"][0]["ports"]]


@pytest.mark.parametrize("succeeds", [True, False])
def test_old_backups_go_only_once_a_new_one_is_made(objects, tmp_path, succeeds):
    [main] = pod_of(objects, "backup")["containers"]
    (tmp_path / "cuarenta").write_text(f'#!/bin/sh\n{str(succeeds).lower()} && echo new > "$2"\n')
    (tmp_path / "cuarenta").chmod(0o755)
    for day in "123":
        (tmp_path / f"2020-01-0{day}T090000Z.backup").write_text(day)
    env = {"PATH": f"{tmp_path}:{os.defpath}", "KEEP": "2"}
    assert (subprocess.run(main["command"], cwd=tmp_path, env=env).returncode == 0) == succeeds
    kept = [file.read_text().strip() for file in sorted(tmp_path.glob("*Z.backup"))]
    assert kept == (["3", "new"] if succeeds else ["1", "2", "3"])


def test_the_alert_fires_when_the_last_backup_is_old_or_there_has_been_none(tmp_path):
    def expression(**hours_ago):
        def series(found):
            ago = hours_ago.get(found[1])
            return found[0] if ago is None else f"vector(time() - {ago} * 3600)"

        return re.sub(r"kube_cronjob_(\w+)\{.*?\}", series, ALERTS["CuarentaBackupOld"])

    with scraping({"scrape_configs": [{"job_name": "none"}]}, tmp_path) as query:
        assert not query(expression())
        assert not query(expression(created=25))
        assert query(expression(created=27))
        assert not query(expression(created=99, status_last_successful_time=25))
        assert query(expression(created=99, status_last_successful_time=27))
