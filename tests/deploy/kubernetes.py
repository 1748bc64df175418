"""Rendering the overlays, and a real API server to apply them to."""

import json
import secrets
import ssl
import subprocess
import sys
from contextlib import contextmanager
from functools import cache

import yaml

from cuarenta.cluster.parts import Part, stop
from cuarenta.cluster.programs import from_conda
from cuarenta.ports import LOOPBACK, free_port
from tests.support import http_get, require, required, wait_until
from tests.support.installing import ROOT

SERVICES = ("gateway", "match", "ai-rivals", "season")


def program(name):
    """A program that checks the deployment, from conda-forge."""
    require(sys.platform == "linux", f"conda-forge's {name} is for Linux", "run the tests there")
    packages = ["kubernetes-server=1.34", "kubernetes-client=1.34", "etcd"]
    packages += ["prometheus", "bubblewrap", "docker-compose"]
    return required(from_conda, "deploy-checks-1", packages, "conda") / name


@cache
def rendered(overlay):
    folder = ROOT / "deploy/k8s/overlays" / overlay
    text = subprocess.check_output([program("kubectl"), "kustomize", folder], text=True)
    return list(yaml.safe_load_all(text))


def by_name(objects, *kinds):
    return {each["metadata"]["name"]: each for each in objects if each["kind"] in kinds}


def make_secrets(*args, env=None):
    script = ROOT / "deploy/make_secrets.py"
    return subprocess.check_output([sys.executable, script, *map(str, args)], text=True, env=env)


def production_secrets(folder, certificate, postgres, kafka_user, kafka_password):
    """Made as the manual says. The roles' SQL is left in `folder`/roles.sql."""
    options = ["--postgres", postgres, "--kafka-user", kafka_user, "--roles", folder / "roles.sql"]
    options += ["--postgres-ca", certificate, "--kafka-ca", certificate]
    printed = make_secrets("production", *options, env={"CUARENTA_KAFKA_PASSWORD": kafka_password})
    return json.loads(printed)["items"]


def environment(container, objects):
    """The variables that the kubelet would give a container. Whatever they name must exist."""
    settings, hidden = by_name(objects, "ConfigMap"), by_name(objects, "Secret")
    env = {}
    for source in container.get("envFrom", []):
        if "configMapRef" in source:
            env |= settings[source["configMapRef"]["name"]]["data"]
        else:
            env |= hidden[source["secretRef"]["name"]]["stringData"]
    for variable in container.get("env", []):
        if "value" in variable:
            env[variable["name"]] = variable["value"]
        else:
            reference = variable["valueFrom"]["secretKeyRef"]
            env[variable["name"]] = hidden[reference["name"]]["stringData"][reference["key"]]
    return env


@contextmanager
def api_server(folder, certificate, key):
    """Yields `kubectl`, which talks to this server alone whatever the developer has set up."""
    port, token = free_port(run=3), secrets.token_hex()
    (folder / "tokens.csv").write_text(f"{token},admin,admin,system:masters\n")
    store, peers = f"http://{LOOPBACK}:{port + 1}", f"http://{LOOPBACK}:{port + 2}"
    etcd = {
        "listen-client-urls": store,
        "advertise-client-urls": store,
        "listen-peer-urls": peers,
        "initial-advertise-peer-urls": peers,
        "initial-cluster": f"default={peers}",
        "unsafe-no-fsync": "true",
    }
    api = {
        "etcd-servers": store,
        "bind-address": LOOPBACK,
        "advertise-address": LOOPBACK,
        "secure-port": port,
        "tls-cert-file": certificate,
        "tls-private-key-file": key,
        "token-auth-file": "tokens.csv",
        "service-account-issuer": "https://example.com",
        "service-account-key-file": key,
        "service-account-signing-key-file": key,
        "service-cluster-ip-range": "10.0.0.0/24",
        "endpoint-reconciler-type": "none",
        "disable-admission-plugins": "ServiceAccount",
    }
    parts = [
        Part(name, folder, [program(name), *(f"--{flag}={text}" for flag, text in flags.items())])
        for name, flags in {"etcd": etcd, "kube-apiserver": api}.items()
    ]
    (folder / "kubeconfig").touch()
    # It ends too soon to gain from collecting garbage, which was a good part of its time.
    client = ["env", "GOGC=off", program("kubectl")]
    client += ["--kubeconfig", folder / "kubeconfig", "--token", token]
    client += ["--server", f"https://{LOOPBACK}:{port}", "--certificate-authority", certificate]
    client += ["--cache-dir", folder / "cache"]

    def kubectl(*args, objects=None):
        given = None if objects is None else yaml.safe_dump_all(objects)
        return subprocess.run([*client, *args], input=given, capture_output=True, text=True)

    admin = {"Authorization": f"Bearer {token}"}
    tls = ssl.create_default_context(cafile=certificate)

    def ready():
        for part in parts:
            assert part.process.poll() is None, part.failure("ended")
        # Starting kubectl for each try would cost more than starting the server.
        return http_get(f"https://{LOOPBACK}:{port}/readyz", headers=admin, tls=tls)[0] == 200

    try:
        for part in parts:
            part.start()
        wait_until(ready, "kube-apiserver")
        yield kubectl
    finally:
        stop(parts, grace=0)
