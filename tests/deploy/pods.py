"""The nearest thing to a pod without a container engine.

An image is what `deploy/install` makes, with the Dockerfile's variables. A container is the
manifest's command and environment, as process 1 and the manifest's user in namespaces of its own,
where it sees that image, Python and the system's libraries, and can write only to its emptyDirs.
"""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path

import psutil

from cuarenta.cluster.parts import Part
from tests.support import require
from tests.support.installing import ROOT, uv_environment

from .kubernetes import by_name, environment, program

_SYSTEM = ("/usr", "/bin", "/lib", "/lib64", "/etc", "/sys", sys.base_prefix)


def require_namespaces():
    trial = [program("bwrap"), "--unshare-user", "--unshare-pid", "--ro-bind", "/", "/"]
    allowed = subprocess.run([*trial, "--proc", "/proc", "true"]).returncode == 0
    require(allowed, "bubblewrap can't make namespaces here", "allow unprivileged user namespaces")


def build_image(target, folder):
    """Installs into `folder` in place of /app, and returns the image's variables."""
    subprocess.run([ROOT / "deploy/install", target, folder], env=uv_environment(), check=True)
    _compile_bytecode(folder)
    stages = re.split(r"^FROM \S+ AS (\S+)$", (ROOT / "Dockerfile").read_text(), flags=re.MULTILINE)
    steps = "".join(stages[stages.index(stage) + 1] for stage in ("runtime", target))
    pairs = " ".join(re.findall(r"^ENV (.+)", steps, re.MULTILINE)).split()
    return {
        name: text.replace("/app", str(folder)).replace("$PATH", os.defpath)
        for name, text in (pair.split("=", 1) for pair in pairs)
    }


def _compile_bytecode(image):
    """As the Dockerfile has uv do. Most is already compiled here, from the same files."""
    ours = Path(sysconfig.get_path("purelib"))
    theirs = Path(sysconfig.get_path("purelib", "venv", {"base": image}))
    for package in {source.parent.relative_to(theirs) for source in theirs.rglob("*.py")}:
        if (compiled := ours / package / "__pycache__").is_dir():
            shutil.copytree(compiled, theirs / package / "__pycache__", dirs_exist_ok=True)
    subprocess.run([image / "bin/python", "-m", "compileall", "-q", theirs], check=True)


class Pod(Part):
    """`swaps` are the variables that differ from the manifest's."""

    def __init__(self, name, folder, template, objects, image, swaps):
        super().__init__(name, folder)
        self.spec, self.swaps = template["spec"], swaps
        self.labels = template["metadata"]["labels"]
        [self.main] = self.spec["containers"]
        self._objects, self._image = objects, image

    def launch(self):
        self.env = self._environment(self.main)
        return self.spawn([*self._sandbox(self.main), *self.main["command"], *self.main["args"]])

    def run(self, container, *command, env=None):
        """A container to its end; or, given a `command`, what `kubectl exec` would do."""
        command = command or [*container["command"], *container["args"]]
        return subprocess.run(
            [*self._sandbox(container), *command],
            env=self._environment(container) | (env or {}),
            capture_output=True,
            text=True,
            timeout=120,
        )

    def terminate(self):
        """SIGTERM to the container's process 1, which bubblewrap doesn't pass on."""
        with suppress(psutil.NoSuchProcess):
            for child in psutil.Process(self.process.pid).children():
                child.terminate()

    def _environment(self, container):
        return self._image | environment(container, self._objects) | self.swaps

    def _sandbox(self, container):
        who = self.spec["securityContext"]
        words = [program("bwrap"), "--unshare-user", "--unshare-pid", "--as-pid-1"]
        words += ["--die-with-parent", "--uid", who["runAsUser"], "--gid", who["runAsGroup"]]
        words += ["--proc", "/proc", "--dev", "/dev", "--chdir", "/"]
        volumes = {volume["name"]: volume for volume in self.spec["volumes"]}
        for mount in container["volumeMounts"]:
            if secret := volumes[mount["name"]].get("secret"):
                words += ["--ro-bind", self._as_files(secret["secretName"]), mount["mountPath"]]
            else:
                words += ["--tmpfs", mount["mountPath"]]
        image = self._image["PATH"].partition("/bin:")[0]
        for folder in (*_SYSTEM, image):
            words += ["--ro-bind-try", folder, folder]
        if container["securityContext"]["readOnlyRootFilesystem"]:
            words += ["--remount-ro", "/"]
        return list(map(str, words))

    def _as_files(self, secret):
        folder = self.data / "secrets" / self.name / secret
        if not folder.exists():
            folder.mkdir(parents=True)
            for name, text in by_name(self._objects, "Secret")[secret]["stringData"].items():
                (folder / name).write_text(text)
        return folder
