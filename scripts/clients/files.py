"""Each generated file, with the function that gives its text."""

from . import javascript, python
from .routes import ROOT

PYTHON = ROOT / "libs/cuarenta-client/src/cuarenta_client"
JAVASCRIPT = ROOT / "libs/cuarenta-js"
FILES = {
    PYTHON / "answers.py": python.answers,
    PYTHON / "routes.py": python.methods,
    JAVASCRIPT / "src/routes.js": javascript.methods,
    JAVASCRIPT / "types/route-table.d.ts": javascript.route_table,
}
