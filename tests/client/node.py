"""Using the JavaScript package from a folder outside the checkout."""

import shutil
import subprocess

from tests.support import require
from tests.support.installing import ROOT

PACKAGE = ROOT / "libs/cuarenta-js"
TOOLS = ROOT / "node_modules"
STRICT = ("--strict", "--noEmit", "--checkJs", "--target", "es2023", "--module", "nodenext")


def run(*command, cwd, **options):
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def front_end(folder):
    require(
        shutil.which("npm") and TOOLS.exists(), "no npm packages", "install Node.js, run npm ci"
    )
    (folder / "package.json").write_text('{"type": "module"}')
    return folder


def pack(source, folder):
    return folder / run("npm", "pack", "--silent", "--pack-destination", folder, cwd=source).strip()


def install(what, folder):
    run("npm", "install", "--prefer-offline", "--no-audit", "--no-fund", what, cwd=folder)


def check_types(*files, cwd):
    assert run(TOOLS / ".bin/tsc", *STRICT, *files, cwd=cwd) == ""
