"""What a user installs works away from this checkout."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from zipfile import ZipFile

import pytest
from packaging.requirements import Requirement

from tests.support import Platform, http_get, require
from tests.support.installing import ROOT, uv
from tests.support.playing import Player


def project(folder):
    return tomllib.loads((folder / "pyproject.toml").read_text())


MEMBERS = [
    file.parent for file in ROOT.glob("*/*/pyproject.toml") if file.with_name("src").is_dir()
]
LOCK = ROOT / "requirements.lock"
PACKAGES = project(ROOT)["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]


def test_the_root_lists_what_its_members_depend_on_and_none_of_them():
    members = {project(member)["project"]["name"] for member in MEMBERS}
    needed = {line for member in MEMBERS for line in project(member)["project"]["dependencies"]}
    listed = set(project(ROOT)["project"]["dependencies"])
    assert len(members) >= 7
    assert needed - members - listed == set()
    assert {Requirement(line).name for line in listed} & members == set()


def test_every_package_has_the_version_that_the_changelog_begins_with():
    versions = {project(folder)["project"]["version"] for folder in (ROOT, *MEMBERS)}
    for folder in (ROOT, ROOT / "libs/cuarenta-js"):
        versions.add(json.loads((folder / "package.json").read_text())["version"])
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    assert versions == {re.findall(r"^## (.+)$", changelog, re.MULTILINE)[0]}


def test_the_root_bundles_every_member():
    found = {file.parent for member in MEMBERS for file in member.glob("src/*/__init__.py")}
    assert found | {ROOT / "src/cuarenta"} == {ROOT / package for package in PACKAGES}


def test_the_lock_pins_each_dependency():
    pinned = {Requirement(line).name for line in LOCK.read_text().splitlines()}
    wanted = {Requirement(line).name for line in project(ROOT)["project"]["dependencies"]}
    assert wanted - pinned == set(), "run make lock"


TARGETS = [
    (system, f"3.{minor}")
    for system, newest in {
        "x86_64-manylinux_2_28": 14,
        "aarch64-manylinux_2_28": 14,
        "x86_64-pc-windows-msvc": 14,
        "aarch64-apple-darwin": 14,
        "x86_64-apple-darwin": 13,
    }.items()
    for minor in range(11, newest + 1)
]


@pytest.fixture(scope="module")
def resolutions():
    """Several at once, since each mostly waits for the package index."""

    def resolve(system, python):
        target = ["--python-platform", system, "--python-version", python, "--only-binary", ":all:"]
        return uv("pip", "compile", *target, "--constraint", LOCK, ROOT / "pyproject.toml")

    with pytest.MonkeyPatch.context() as patch, ThreadPoolExecutor(5) as threads:
        patch.setenv("MACOSX_DEPLOYMENT_TARGET", "15.0")
        return {target: threads.submit(resolve, *target) for target in TARGETS}


@pytest.mark.parametrize("target", TARGETS, ids="-".join)
def test_the_lock_is_within_the_bounds_and_has_wheels(resolutions, target):
    assert "numba==" in resolutions[target].result()


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The work tree's files, committed in a repository of their own."""
    require(shutil.which("git") and (ROOT / ".git").exists(), "no git checkout", "clone with git")
    folder = tmp_path_factory.mktemp("repository")
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    env = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "-m", "Test"]):
        subprocess.run(["git", *arguments], cwd=folder, env=env, check=True, capture_output=True)
    return folder


def from_wheel(repository, venv):
    uv("build", "--out-dir", venv / "dist", repository)  # An sdist first, and the wheel from that.
    [wheel] = (venv / "dist").glob("*.whl")
    sources = {
        str(file.relative_to((repository / package).parent))
        for package in PACKAGES
        for file in (repository / package).rglob("*")
        if file.is_file()
    }
    assert sources - set(ZipFile(wheel).namelist()) == set()
    uv("pip", "install", "--python", venv, "--constraint", LOCK, wheel)


def from_git(repository, venv):
    pinned = ["--constraint", LOCK]
    uv("pip", "install", "--python", venv, *pinned, f"git+file://{repository}")


@pytest.mark.parametrize("install", [from_wheel, from_git])
def test_an_install_plays_a_match(install, repository, tmp_path):
    venv = tmp_path / "venv"
    uv("venv", "--python", sys.executable, venv)
    install(repository, venv)
    command = [venv / "bin/cuarenta"]
    printed = subprocess.check_output([*command, "--version"], text=True)
    assert printed == f"cuarenta {version('cuarenta')}\n"
    env = {"CUARENTA_KERNEL_CACHE": tmp_path / "kernels"}
    with Platform("embedded", tmp_path / "data", env=env, command=command) as platform:
        [script] = re.findall(r'<script type="module" src="(.*?)"', http_get(platform.url)[1])
        assert http_get(platform.url + script)[0] == 200
        player = Player(platform.url)
        assert player.play(player.start())["status"] == "finished"
        assert player.row()["points"] > 0


@pytest.mark.parametrize("library", ["rules", "contracts", "client", "js"])
def test_a_librarys_install_line_works(library, repository, tmp_path):
    readme = (ROOT / f"libs/cuarenta-{library}/README.md").read_text(encoding="utf-8")
    [line] = re.findall(
        r"^(?:pip|npm) install .*git\+URL.*$", readme.replace("\\\n", ""), re.MULTILINE
    )
    program, *arguments = shlex.split(line.replace("URL", repository.as_uri()))
    if program == "pip":
        uv("venv", "--python", sys.executable, tmp_path)
        uv("pip", *arguments, "--python", tmp_path, "--constraint", LOCK, "--no-sources")
        module = {"contracts": "contracts.events", "client": "client.__main__"}.get(
            library, library
        )
        use = [
            tmp_path / "bin/python",
            "-I",
            "-c",
            f"import cuarenta_{module} as m; print(m.__file__)",
        ]
    else:
        require(shutil.which("npm"), "npm is missing", "install Node.js")
        (tmp_path / "package.json").write_text("{}")
        subprocess.run([program, *arguments, "--prefer-offline"], cwd=tmp_path, check=True)
        script = (
            'await import("cuarenta-client"); console.log(import.meta.resolve("cuarenta-client"))'
        )
        use = ["node", "--input-type=module", "--eval", script]
    assert str(tmp_path) in subprocess.check_output(use, cwd=tmp_path, text=True)
