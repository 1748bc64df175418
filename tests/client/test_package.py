"""The JavaScript package as npm installs it: from a git URL, under a bundler and in tsc."""

import json
import re
import shutil
from pathlib import Path

import pytest

from tests.support.installing import ROOT

from .node import PACKAGE, TOOLS, check_types, front_end, install, pack, run

EXAMPLES = re.findall(r"```js\n(.*?)```", (PACKAGE / "README.md").read_text("utf-8"), re.DOTALL)


def repository(folder):
    """A git URL with what npm reads of the checkout, as that is now."""
    clone = folder / "repository"
    for name in run("git", "ls-files", "package*.json", PACKAGE, cwd=ROOT).split():
        (clone / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, clone / name)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    for command in (["init"], ["add", "."], [*author, "commit", "-m", "Test"]):
        run("git", *command, cwd=clone)
    return f"git+{clone.as_uri()}"


def write_example(folder, url, number=0):
    (folder / "readme.js").write_text(
        EXAMPLES[number].replace("http://127.0.0.1:8040", url), "utf-8"
    )


def assert_plays_a_match(*arguments, cwd):
    assert re.search(r"Final score: \d+–\d+\n\Z", run("node", *arguments, cwd=cwd))


def test_the_readmes_programs_do_what_they_say(project, embedded):
    write_example(project, embedded.url)
    assert_plays_a_match("readme.js", cwd=project)
    write_example(project, embedded.url, 1)
    assert run("node", "readme.js", cwd=project).endswith("Entered: Maritza V\n")


@pytest.mark.parametrize(
    "source", [repository, lambda folder: pack(ROOT, folder)], ids=["git", "pack"]
)
def test_the_repositorys_root_installs_as_the_same_package(source, tmp_path, embedded):
    install(source(front_end(tmp_path)), tmp_path)
    write_example(tmp_path, embedded.url)
    check_types("readme.js", cwd=tmp_path)
    assert_plays_a_match("readme.js", cwd=tmp_path)


def test_an_install_from_git_fetches_none_of_the_development_tools():
    """npm first installs all of them if the root has workspaces, or one of these scripts."""
    root = json.loads((ROOT / "package.json").read_text("utf-8"))
    preparing = {"build", "prepare", "prepack", "preinstall", "install", "postinstall"}
    assert "workspaces" not in root
    assert preparing & root["scripts"].keys() == set()


def test_a_bundle_for_browsers_needs_nothing_of_nodes(project, embedded, tmp_path):
    write_example(project, embedded.url)
    options = ("--bundle", "--format=esm", "--platform=browser", "--minify")
    run(TOOLS / ".bin/esbuild", "readme.js", *options, f"--outdir={tmp_path}", cwd=project)
    # With this flag Node.js 20 has a browser's WebSocket.
    assert_plays_a_match("--experimental-websocket", "readme.js", cwd=front_end(tmp_path))


def test_the_types_refuse_slips_and_accept_the_examples_and_a_generated_client(project):
    ours = ("slips.ts", "tour.js", "generated_client.ts")
    for name in ours:
        shutil.copy(Path(__file__).with_name(name), project)
    examples = [f"example_{number}.js" for number in range(len(EXAMPLES))]
    for name, source in zip(examples, EXAMPLES, strict=True):
        (project / name).write_text(source, "utf-8")
    for name in ("openapi-fetch", "@types"):
        (project / "node_modules" / name).symlink_to(TOOLS / name)
    generate = (TOOLS / ".bin/openapi-typescript", ROOT / "docs/openapi.json", "-o", "schema.d.ts")
    run(*generate, cwd=project)
    check_types(*ours, *examples, "terminal.mjs", cwd=project)
