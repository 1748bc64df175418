"""Print the alerts as a PrometheusRule, since kustomize can't put one file inside another."""

import textwrap
from pathlib import Path

ALERTS = Path(__file__).parents[1] / "deploy/monitoring/alerts.yaml"
HEAD = """\
# `make specs` generates this from deploy/monitoring/alerts.yaml.
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {name: cuarenta, namespace: cuarenta}
spec:
"""

if __name__ == "__main__":
    print(HEAD + textwrap.indent(ALERTS.read_text(encoding="utf-8"), "  "), end="")
