"""Building images with buildah, which needs no daemon, in a store of their own in the cache."""

import hashlib
import os
import ssl
import subprocess
import time
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Final

from cuarenta.cluster.parts import last_lines
from cuarenta.cluster.programs import KAFKA_VERSION, cache_folder, from_conda, kafka_jars
from cuarenta.console import CommandError, say

TARGETS: Final = ("gateway", "match", "ai-rivals", "season", "tools")
PYTHON: Final = "3.14"
STAND_INS: Final = {
    "python": f"docker.io/library/python:{PYTHON}-slim",
    "postgres": "docker.io/library/postgres:17",
    "kafka": f"docker.io/apache/kafka:{KAFKA_VERSION}",
    "pause": "localhost/pause:1",
}
_RECIPES: Final = Path(__file__).parent / "stand-ins"
_DEBIAN: Final = "localhost/debian"
_MIRROR_SETTINGS: Final = (Path("/etc/pip.conf"), Path("/etc/uv/uv.toml"))


def store() -> Path:
    return cache_folder() / "pods-images"


def image_name(target: str, tag: str) -> str:
    """As a node spells out the manifests' short names."""
    return f"docker.io/library/cuarenta-{target}:{tag}"


def build_stand_ins(work: Path) -> None:
    if _label(_DEBIAN) is None:
        _bootstrap_debian(work)
    inputs = _digest({_RECIPES: _RECIPES.iterdir()})
    python = from_conda(f"python-{PYTHON}", [f"python={PYTHON}", "pip"], "conda").parent
    contexts = (f"--build-context=jars={kafka_jars()}", f"--build-context=conda={python}")
    for target, name in STAND_INS.items():
        _build(name, inputs, _RECIPES, target, work, *contexts)


def build_release(source: Path, tag: str, work: Path) -> None:
    """The five images, from the Dockerfile in `source`."""
    inputs = _digest({source: _build_context(source), _RECIPES: _RECIPES.iterdir()})
    authorities = ssl.get_default_verify_paths().cafile
    mounts = [f"{authorities}:/etc/ssl/certs/ca-certificates.crt"] if authorities else []
    mounts += [f"{file}:{file}" for file in _MIRROR_SETTINGS if file.exists()]
    options = [f"--volume={mount}:ro" for mount in mounts]
    for target in TARGETS:
        _build(image_name(target, tag), inputs, source, target, work, *options)


def prune(work: Path) -> None:
    """Drop the images that newer ones replaced, and what an interrupted build left."""
    _run([*_buildah(), "rm", "--all"], work)
    _run([*_buildah(), "rmi", "--prune"], work)


def export(tags: Iterable[str], folder: Path, work: Path) -> None:
    """Those releases and the servers, as archives that containerd and Docker both load."""
    folder.mkdir(parents=True)
    names = [image_name(target, tag) for tag in tags for target in TARGETS]
    for name in (*names, STAND_INS["postgres"], STAND_INS["kafka"], STAND_INS["pause"]):
        if not (archive := _archive(name)).exists():
            say(f"Exporting {name} ...")
            unfinished = archive.with_suffix(".part")
            unfinished.unlink(missing_ok=True)
            _run([*_buildah(), "push", name, f"docker-archive:{unfinished}:{name}"], work)
            unfinished.rename(archive)
        (folder / archive.name).symlink_to(archive)


def _bootstrap_debian(work: Path) -> None:
    say("Making a Debian root from this machine's apt sources (only this once) ...")
    listed = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Origin: Debian"]
    listed += ["Codename: bookworm"]
    if not (mirrors := subprocess.check_output(listed, text=True).split()):
        raise CommandError("apt knows no mirror of Debian 12 (bookworm): run apt-get update.")
    root = work / "debian.tar"
    options = ["--variant=apt", "--include=passwd,ca-certificates"]
    options += ['--aptopt=APT::Install-Recommends "false"', '--aptopt=Acquire::Retries "3"']
    options += [f"--setup-hook=copy-in {file} /etc/apt/apt.conf.d" for file in _apt_settings()]
    _run(["mmdebstrap", *options, "bookworm", str(root), mirrors[0]], work)
    (work / "Containerfile").write_text(
        "FROM scratch\nADD debian.tar /\nENV DEBIAN_FRONTEND=noninteractive "
        "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin\n"
    )
    _run([*_buildah(), "bud", "--format=docker", "--tag", _DEBIAN, str(work)], work)
    root.unlink()


def _apt_settings() -> list[Path]:
    """The machine's files on how to reach its mirror: a proxy, say."""
    files = sorted(Path("/etc/apt/apt.conf.d").iterdir())
    return [file for file in files if file.read_text(errors="replace").startswith("Acquire::")]


def _build(name: str, inputs: str, context: Path, target: str, work: Path, *options: str) -> None:
    if _label(name) == inputs:
        return
    say(f"Building {name} ...")
    _archive(name).unlink(missing_ok=True)
    began = time.monotonic()
    command = [*_buildah(), "bud", "--isolation=chroot", "--pull-never", "--layers"]
    # buildah's own defaults are higher than a root without CAP_SYS_RESOURCE may set.
    command += ["--ulimit=nofile=4096:4096", "--ulimit=nproc=4096:4096", "--format=docker"]
    command += [f"--label=inputs={inputs}", f"--target={target}", f"--tag={name}", *options]
    _run([*command, str(context)], work)
    say(f"  built in {time.monotonic() - began:.0f} s")


def _build_context(source: Path) -> list[Path]:
    """The files that .dockerignore lets in, and the two that steer the build."""
    lines = (source / ".dockerignore").read_text().splitlines()
    kept = [source / line[1:] for line in lines if line.startswith("!")]
    dropped = {line.removeprefix("**/") for line in lines if line.startswith("**/")}
    files = [file for path in kept for file in (path, *path.rglob("*")) if file.is_file()]
    files = [file for file in files if dropped.isdisjoint(file.relative_to(source).parts)]
    return [*files, source / "Dockerfile", source / ".dockerignore"]


def _digest(folders: Mapping[Path, Iterable[Path]]) -> str:
    digest = hashlib.sha256()
    for folder, files in folders.items():
        for file in sorted(files):
            digest.update(f"{file.relative_to(folder)}\0".encode() + file.read_bytes())
    return digest.hexdigest()


def _archive(name: str) -> Path:
    return store() / f"{name.rpartition('/')[2].replace(':', '-')}.tar"


def _label(name: str) -> str | None:
    """The digest of what an image was built from, or None if there is no such image."""
    shown = '--format={{index .Docker.Config.Labels "inputs"}}'
    asked = [*_buildah(), "inspect", "--type=image", shown, name]
    answer = subprocess.run(asked, capture_output=True, text=True)
    return None if answer.returncode else answer.stdout.strip()


def _buildah() -> list[str]:
    places = [f"--root={store() / 'root'}", f"--runroot={store() / 'run'}"]
    return ["buildah", *places, "--storage-driver=overlay"]


def _run(command: list[str], work: Path) -> None:
    log = work / "logs" / "images.log"
    log.parent.mkdir(exist_ok=True)
    # buildah keeps the Dockerfile's cache mounts in its temporary folder.
    (scratch := store() / "tmp").mkdir(parents=True, exist_ok=True)
    env = os.environ | {"TMPDIR": str(scratch)}
    with log.open("ab") as output:
        # The mounts that a build makes end with its namespace, even if it is killed.
        private = ["unshare", "--mount", *command]
        done = subprocess.run(
            private, stdin=subprocess.DEVNULL, stdout=output, stderr=output, env=env
        )
    if done.returncode:
        raise CommandError(f"{command[0]} failed. Its last lines:\n{last_lines(log)}")
