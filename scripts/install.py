"""Install Cuarenta into .venv at the pinned versions, with nothing but Python to start from.

Arguments go to `uv pip install`.
"""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON, UV = VENV / "bin/python", VENV / "bin/uv"
OLDEST = (3, 11)


def run(*command):
    return subprocess.run([str(word) for word in command], cwd=ROOT).returncode == 0


def suitable_python():
    if sys.version_info >= OLDEST:
        return sys.executable
    newer = (shutil.which(f"python3.{minor}") for minor in range(OLDEST[1], 20))
    return next(filter(None, newer), None) or sys.exit(
        f"Cuarenta needs Python 3.{OLDEST[1]} or later, and this is {sys.version.split()[0]}."
        " Install one, and name it if it isn't on PATH: make run PYTHON=/path/to/python"
    )


def install_uv():
    """Into a new .venv, by the first way that this Python offers. Debian's may lack ensurepip."""
    python = suitable_python()
    if not run(python, "-m", "venv", "--without-pip", VENV):
        return False
    if uv := shutil.which("uv"):
        return run(uv, "pip", "install", "-q", "--python", PYTHON, "uv")
    if subprocess.run([PYTHON, "-m", "ensurepip"], capture_output=True).returncode == 0:
        return run(PYTHON, "-m", "pip", "install", "-q", "uv")
    return run(python, "-m", "pip", "--python", PYTHON, "install", "-q", "uv")


def main():
    print("Installing Cuarenta into .venv ...", flush=True)
    if not (PYTHON.exists() and UV.exists()) and not install_uv():
        sys.exit("Could not install uv. It needs the network, and pip (Debian: python3-venv).")
    # Compiled now, as pip would, or else every start could spend seconds on it.
    pinned = ["--constraint", "requirements.lock", "--editable", ".", "--compile-bytecode"]
    if not run(UV, "pip", "install", "--python", PYTHON, *pinned, *sys.argv[1:]):
        sys.exit("Could not install Cuarenta: the cause is above.")
    # An editable install compiles only the dependencies.
    sources = ["src", *ROOT.glob("libs/*/src"), *ROOT.glob("services/*/src")]
    run(PYTHON, "-m", "compileall", "-q", *sources)


if __name__ == "__main__":
    main()
