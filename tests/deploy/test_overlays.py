"""The overlays on a real API server, and the references in them that it doesn't check."""

import copy
import json
import re
import shutil
import subprocess
from urllib.parse import urlsplit

import pytest
import yaml

from cuarenta_gateway.settings import GatewaySettings
from cuarenta_runtime.settings import load_settings
from cuarenta_season.settings import SeasonSettings
from tests.support.installing import ROOT

from .kubernetes import (
    SERVICES,
    api_server,
    by_name,
    environment,
    make_secrets,
    production_secrets,
    program,
    rendered,
)


@pytest.fixture(scope="module")
def kubectl(tmp_path_factory, identity):
    with api_server(tmp_path_factory.mktemp("kubernetes"), *identity) as client:
        yield client


@pytest.fixture(scope="module", params=["dev", "production"])
def overlay(request):
    return request.param


@pytest.fixture(scope="module")
def objects(overlay, tmp_path_factory, identity):
    """The overlay, with the Secrets that the manual has the operator create."""
    if overlay == "dev":
        return rendered(overlay) + json.loads(make_secrets("dev"))["items"]
    folder = tmp_path_factory.mktemp("secrets")
    made = production_secrets(folder, identity.certificate, "db.example.com:5432", "user", "word")
    site = {
        "apiVersion": "v1",
        "kind": "Secret",
        "type": "kubernetes.io/tls",
        "metadata": {"name": "gateway-tls", "namespace": "cuarenta"},
        "stringData": {
            "tls.crt": identity.certificate.read_text(),
            "tls.key": identity.key.read_text(),
        },
    }
    return [*rendered(overlay), *made, site]


def pods(objects):
    workloads = by_name(objects, "Deployment", "StatefulSet")
    return {name: workload["spec"]["template"] for name, workload in workloads.items()}


def containers(pod):
    return pod["spec"].get("initContainers", []) + pod["spec"]["containers"]


def ports(pod):
    listed = [port for container in containers(pod) for port in container.get("ports", [])]
    return {port["name"]: port["containerPort"] for port in listed}


def selects(selector, pod):
    labels = pod["metadata"]["labels"]
    return selector.get("matchLabels", {}).items() <= labels.items() and all(
        rule["operator"] == "In" and labels.get(rule["key"]) in rule["values"]
        for rule in selector.get("matchExpressions", [])
    )


def may_reach(objects, source, target, port):
    """Whether the policies let the pod `source` through; None is anything from outside."""
    policies = [policy["spec"] for policy in by_name(objects, "NetworkPolicy").values()]
    binding = [policy for policy in policies if selects(policy["podSelector"], target)]
    return not binding or any(
        port in [allowed["port"] for allowed in rule["ports"]]
        and (
            "from" not in rule
            or any(
                source and "podSelector" in peer and selects(peer["podSelector"], source)
                for peer in rule["from"]
            )
        )
        for policy in binding
        for rule in policy.get("ingress", [])
    )


def test_the_api_server_accepts_it_under_the_restricted_standard(kubectl, objects):
    applied = kubectl("apply", "--warnings-as-errors", "-f", "-", objects=objects)
    assert applied.returncode == 0, applied.stderr
    assert len(applied.stdout.splitlines()) == len(objects)

    lax = copy.deepcopy(by_name(objects, "Deployment")["match"])
    del lax["spec"]["template"]["spec"]["securityContext"]["runAsNonRoot"]
    refused = kubectl("apply", "--warnings-as-errors", "--dry-run=server", "-f", "-", objects=[lax])
    assert refused.returncode != 0
    assert 'PodSecurity "restricted' in refused.stderr


@pytest.mark.parametrize("replicas", ["0", "1"])
def test_apply_leaves_the_tools_as_they_were_scaled(kubectl, objects, replicas):
    tools = ("--namespace", "cuarenta", "deployment/tools")
    assert kubectl("apply", "-f", "-", objects=objects).returncode == 0
    assert kubectl("scale", *tools, "--replicas", replicas).returncode == 0
    assert kubectl("apply", "-f", "-", objects=objects).returncode == 0
    assert kubectl("get", *tools, "-o", "jsonpath={.spec.replicas}").stdout == replicas


def test_the_route_takes_the_place_of_the_ingress(overlay, tmp_path):
    copied = shutil.copytree(ROOT / "deploy/k8s", tmp_path / "k8s") / "overlays" / overlay
    with (copied / "kustomization.yaml").open("a") as file:
        file.write("components: [../../components/httproute]\n")
    text = subprocess.check_output([program("kubectl"), "kustomize", copied], text=True)
    routed = list(yaml.safe_load_all(text))
    [route] = by_name(routed, "HTTPRoute").values()
    assert by_name(routed, "Ingress") == {}
    assert route["metadata"]["namespace"] == "cuarenta"
    [backend] = route["spec"]["rules"][0]["backendRefs"]
    [port] = by_name(routed, "Service")[backend["name"]]["spec"]["ports"]
    assert (port["port"], port["targetPort"]) == (backend["port"], "http")


def test_no_secret_is_in_the_overlay(overlay):
    assert by_name(rendered(overlay), "Secret") == {}
    assert not re.search(r"://\w+:\w+@|(PASSWORD|SECRET)\": ", json.dumps(rendered(overlay)))


def test_every_secret_and_config_map_that_is_named_exists(objects):
    hidden, settings = by_name(objects, "Secret"), by_name(objects, "ConfigMap")
    for pod in pods(objects).values():
        for container in containers(pod):
            assert environment(container, objects) or container["command"][0] == "sleep"
        for volume in pod["spec"]["volumes"]:
            if "configMap" in volume:
                assert volume["configMap"]["name"] in settings
            if "secret" in volume:
                keys = hidden[volume["secret"]["secretName"]]["stringData"]
                assert all(item["key"] in keys for item in volume["secret"].get("items", []))
    for site in by_name(objects, "Ingress")["gateway"]["spec"].get("tls", []):
        assert site["secretName"] in hidden


def test_every_service_and_port_that_is_named_exists(objects):
    templates, services = pods(objects), by_name(objects, "Service")
    for name, service in services.items():
        chosen = {"matchLabels": service["spec"]["selector"]}
        [selected] = [each for each, pod in templates.items() if selects(chosen, pod)]
        assert selected == name.removesuffix("-internal").removesuffix("-replicas")
        offered = ports(templates[selected])
        assert all(port["targetPort"] in offered for port in service["spec"]["ports"])
    [path] = by_name(objects, "Ingress")["gateway"]["spec"]["rules"][0]["http"]["paths"]
    backend = path["backend"]["service"]
    assert backend["port"]["name"] in [
        p["name"] for p in services[backend["name"]]["spec"]["ports"]
    ]
    for name in SERVICES:
        [main] = templates[name]["spec"]["containers"]
        env = environment(main, objects)
        for probe in ("startupProbe", "readinessProbe", "livenessProbe"):
            port = ports(templates[name])[main[probe]["httpGet"]["port"]]
            assert port == int(env["CUARENTA_INTERNAL_PORT"])
    assert ports(templates["gateway"])["http"] == int(env["CUARENTA_PORT"])


def test_each_address_that_a_pod_uses_is_served_and_open_to_it(objects):
    templates, services = pods(objects), by_name(objects, "Service")
    asked = {"gateway": "MATCH|SEASON|RIVALS", "season": "MATCH|GATEWAY", "tools": "[A-Z]+"}
    for name in (*SERVICES, "tools"):
        env = environment(templates[name]["spec"]["containers"][0], objects)
        pattern = rf"CUARENTA_(\w*DATABASE|{asked.get(name, '')})_URL"
        used = [url for setting, url in env.items() if re.fullmatch(pattern, setting)]
        for address in map(urlsplit, [*used, "//" + env["CUARENTA_KAFKA_SERVERS"]]):
            if address.hostname.endswith(".example.com"):
                continue
            served = services[address.hostname]["spec"]
            target = templates[served["selector"]["app.kubernetes.io/name"]]
            [port] = [port for port in served["ports"] if port["port"] == address.port]
            assert may_reach(objects, templates[name], target, ports(target)[port["targetPort"]])


def test_outsiders_reach_the_gateways_public_port_alone(objects):
    open_ports = [
        (name, port_name)
        for name, pod in pods(objects).items()
        for port_name, port in ports(pod).items()
        if may_reach(objects, None, pod, port)
    ]
    assert open_ports == [("gateway", "http")]


def test_each_service_is_bounded_budgeted_and_scaled(objects):
    roles = set()
    for name in SERVICES:
        pod = pods(objects)[name]
        for container in containers(pod):
            assert container["securityContext"]["readOnlyRootFilesystem"]
            assert {"cpu", "memory"} <= container["resources"]["requests"].keys()
            assert "memory" in container["resources"]["limits"]
            env = environment(container, objects)
            roles.add(urlsplit(env.get("CUARENTA_DATABASE_URL", "")).username)
        assert selects(by_name(objects, "PodDisruptionBudget")[name]["spec"]["selector"], pod)
        spreads = pod["spec"]["topologySpreadConstraints"]
        assert [selects(spread["labelSelector"], pod) for spread in spreads] == [True, True]
        scaler = by_name(objects, "HorizontalPodAutoscaler")[name]["spec"]
        assert scaler["scaleTargetRef"]["name"] == name
        assert scaler["maxReplicas"] <= int(env["CUARENTA_KAFKA_PARTITIONS"])
    assert roles == {"cuarenta_gateway", "cuarenta_match", "cuarenta_season", None}


def test_the_compose_file_and_the_overlays_name_the_dockerfiles_targets(tmp_path):
    (tmp_path / "env").write_text(make_secrets("compose"))
    options = [
        "--file",
        ROOT / "compose.yaml",
        "--env-file",
        tmp_path / "env",
        "--profile",
        "tools",
    ]
    command = [program("docker-compose"), *options, "config", "--format", "json"]
    composed = json.loads(subprocess.check_output(command, env={}))
    built = {name: each for name, each in composed["services"].items() if "build" in each}
    targets = re.findall(r"^FROM runtime AS (\S+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)
    assert sorted(built) == sorted(targets) == sorted([*SERVICES, "tools"])
    for name, service in built.items():
        assert service["build"]["target"] == name
        assert {each["image"] for each in containers(pods(rendered("dev"))[name])} == {
            service["image"]
        }
    for name in ("gateway", "match", "season"):
        url = urlsplit(built[name]["environment"]["CUARENTA_DATABASE_URL"])
        role = f"CREATE ROLE {url.username} LOGIN PASSWORD '{url.password}'"
        assert role in composed["configs"]["roles"]["content"]


@pytest.fixture
def composed_settings(tmp_path, monkeypatch):
    """Reads the settings that a service gets from compose, when `.env` has these lines."""

    def read(lines, service, kind):
        (tmp_path / "env").write_text(f"{make_secrets('compose')}\n{lines}\n")
        options = ["--file", ROOT / "compose.yaml", "--env-file", tmp_path / "env"]
        command = [program("docker-compose"), *options, "config", "--format", "json"]
        services = json.loads(subprocess.check_output(command, env={}))["services"]
        for name, value in services[service]["environment"].items():
            monkeypatch.setenv(name, value)
        return load_settings(kind)

    return read


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("", (None, (), None)),
        (
            "CUARENTA_CONTACT=Club 40\nCUARENTA_REFUSED_WORDS=a,b\nCUARENTA_DATABASE_DISK_GB=8",
            ("Club 40", ("a", "b"), 8),
        ),
    ],
)
def test_compose_passes_a_sites_settings_on(composed_settings, lines, expected):
    settings = composed_settings(lines, "gateway", GatewaySettings)
    assert (settings.contact, settings.refused_words, settings.database_disk_gb) == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("", ("1 month", "America/Guayaquil")),
        ("CUARENTA_SEASON_LENGTH=2 weeks\nCUARENTA_SEASON_ZONE=UTC", ("2 weeks", "UTC")),
    ],
)
def test_compose_passes_the_seasons_settings_on(composed_settings, lines, expected):
    settings = composed_settings(lines, "season", SeasonSettings)
    assert (settings.season_length, settings.season_zone) == expected
