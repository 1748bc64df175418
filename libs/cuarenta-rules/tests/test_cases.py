import json
from pathlib import Path

import pytest

from cuarenta_rules import RecordError, parse_record, replay

FILES = [Path(__file__).with_name(name) for name in ("rules-cases.jsonl", "quito-cases.jsonl")]
CASES = [json.loads(line) for file in FILES for line in file.read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    expected = case["expect"]
    if "error" in expected:
        with pytest.raises(RecordError) as raised:
            replay(parse_record(case["record"]))
        found, expected = raised.value.to_json(), expected["error"]
    else:
        found = replay(parse_record(case["record"])).report()
    assert {key: found[key] for key in expected} == expected
