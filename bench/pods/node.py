"""One Kubernetes node with Traefik in front, started inside the containment."""

import json
import os
import secrets
import shutil
from pathlib import Path
from typing import Final

from cuarenta.console import say

from .daemons import Daemons, run
from .images import STAND_INS
from .programs import CNI_PLUGINS

ADDRESS: Final = "10.244.0.1"
"""The node's own, on the pods' bridge. Traefik answers there."""

_PODS: Final = "10.244.0.0/24"
_SERVICES: Final = "10.96.0.0/24"
_SETTINGS: Final = Path(__file__).with_name("node-settings")
_VOLUMES: Final = Path("/var/lib/volumes")
_SERVERS_VOLUMES: Final = ("first", "second")
_TRAEFIK: Final = {
    "global.checknewversion": "false",
    "entrypoints.web.address": f"{ADDRESS}:80",
    "log.level": "INFO",
}


def start_node(folder: Path) -> Daemons:
    """Makes the node kubectl's current context, with the images of `folder`/images loaded."""
    say("Starting the node ...")
    daemons = Daemons(folder)
    _make_network()
    _start_containerd(daemons)
    kubeconfig = _start_control_plane(daemons)
    daemons.wait_for("ctr", "version")
    for archive in sorted(folder.glob("images/*.tar")):
        run("ctr", "--namespace=k8s.io", "images", "import", archive)
    daemons.wait_for("kubectl", "get", "--raw=/readyz")
    _start_node_agents(daemons, kubeconfig)
    daemons.wait_for("kubectl", "wait", "--for=condition=Ready", "node/node", "--timeout=5s")
    _make_volumes(*_SERVERS_VOLUMES, "backups")
    run("kubectl", "apply", "-f", _SETTINGS / "objects.yaml")
    return daemons


def serve_ingresses(daemons: Daemons) -> None:
    ingresses = {
        "providers.kubernetesingress.ingressendpoint.ip": ADDRESS,
        # Or it answers 404 while no gateway is ready, and clients don't try again.
        "providers.kubernetesingress.allowemptyservices": "true",
    }
    daemons.start("traefik", _TRAEFIK | ingresses)


def serve_routes(daemons: Daemons, definitions: Path) -> None:
    """`definitions` is the folder of the Gateway API's CustomResourceDefinitions."""
    run("kubectl", "apply", "--server-side", "-f", definitions.resolve())
    daemons.wait_for("kubectl", "apply", "-f", str(_SETTINGS / "gateway.yaml"))
    daemons.start("traefik", _TRAEFIK | {"providers.kubernetesgateway": "true"})


def lose_the_servers_disks() -> None:
    """Kafka and PostgreSQL, which must be stopped, start on empty volumes the next time."""
    for volume in _SERVERS_VOLUMES:
        shutil.rmtree(_VOLUMES / volume)
    _make_volumes(*_SERVERS_VOLUMES)


def _make_volumes(*names: str) -> None:
    for name in names:  # The kubelet applies no fsGroup to a hostPath.
        run("install", "-d", "-m", "777", _VOLUMES / name)


def _make_network() -> None:
    # With no address of its own, a bridge's MAC changes as pods come and go.
    run("ip", "link", "add", "pods", "address", "02:00:00:00:00:01", "type", "bridge")
    run("ip", "address", "add", f"{ADDRESS}/24", "dev", "pods")
    run("ip", "link", "set", "pods", "up")
    run("ip", "route", "add", _SERVICES, "dev", "pods")
    for setting in ("ipv4/ip_forward", "bridge/bridge-nf-call-iptables"):
        Path("/proc/sys/net", setting).write_text("1")


def _start_containerd(daemons: Daemons) -> None:
    addresses = {"type": "host-local", "subnet": _PODS, "routes": [{"dst": "0.0.0.0/0"}]}
    bridge = {"type": "bridge", "bridge": "pods", "hairpinMode": True, "ipam": addresses}
    network = {"cniVersion": "0.4.0", "name": "pods", "plugins": [bridge]}
    networks = daemons.file("cni/pods.conflist", json.dumps(network)).parent
    settings = f"""
        version = 2
        disabled_plugins = ["io.containerd.internal.v1.opt"]
        [plugins."io.containerd.grpc.v1.cri"]
        sandbox_image = "{STAND_INS["pause"]}"
        restrict_oom_score_adj = true
        cni = {{bin_dir = "{CNI_PLUGINS}", conf_dir = "{networks}"}}
    """
    daemons.start("containerd", {"config": daemons.file("containerd.toml", settings)})


def _start_control_plane(daemons: Daemons) -> Path:
    """Returns the kubeconfig, whose one administrator every component acts as."""
    certificate, key = daemons.folder / "node.pem", daemons.folder / "node.key"
    request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=node"]
    run(*request, "-addext", f"subjectAltName=IP:{ADDRESS}", "-out", certificate, "-keyout", key)
    token = secrets.token_hex()
    daemons.start("etcd", {"data-dir": "/var/lib/etcd", "unsafe-no-fsync": "true"})
    api = {
        "etcd-servers": "http://127.0.0.1:2379",
        "advertise-address": ADDRESS,
        "service-cluster-ip-range": _SERVICES,
        "kubelet-preferred-address-types": "InternalIP",
        "token-auth-file": daemons.file("tokens.csv", f"{token},admin,admin,system:masters\n"),
        "tls-cert-file": certificate,
        "service-account-issuer": "https://example.com",
    }
    keys = ("tls-private-key", "service-account-key", "service-account-signing-key")
    daemons.start("kube-apiserver", api | {f"{use}-file": key for use in keys})

    kubeconfig = daemons.folder / "kubeconfig"
    os.environ["KUBECONFIG"] = str(kubeconfig)
    server = [f"--server=https://{ADDRESS}:6443", f"--certificate-authority={certificate}"]
    run("kubectl", "config", "set-cluster", "node", *server)
    run("kubectl", "config", "set-credentials", "admin", f"--token={token}")
    run("kubectl", "config", "set-context", "contained", "--cluster=node", "--user=admin")
    run("kubectl", "config", "use-context", "contained")
    return kubeconfig


def _start_node_agents(daemons: Daemons, kubeconfig: Path) -> None:
    client: dict[str, object] = {"kubeconfig": kubeconfig}
    for program in ("kube-controller-manager", "kube-scheduler"):
        daemons.start(program, client | {"leader-elect": "false", "secure-port": 0})
    kubelet = {"config": _SETTINGS / "kubelet.yaml", "node-ip": ADDRESS, "cluster-dns": ADDRESS}
    daemons.start("kubelet", client | kubelet)
    # Both of its defaults would change what belongs to the whole machine.
    modest = {"conntrack-max-per-core": 0, "oom-score-adj": 0}
    daemons.start("kube-proxy", client | modest | {"proxy-mode": "iptables", "cluster-cidr": _PODS})
    # With nowhere to forward to, any other name is answered as one that doesn't exist.
    zones = f"""
        cluster.local {{
            bind {ADDRESS}
            kubernetes {{
                kubeconfig {kubeconfig} contained
            }}
        }}
        . {{
            bind {ADDRESS}
            template ANY ANY {{
                rcode NXDOMAIN
            }}
        }}
    """
    daemons.start("coredns", {"conf": daemons.file("Corefile", zones)})
