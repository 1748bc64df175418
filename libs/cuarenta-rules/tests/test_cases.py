import json
from pathlib import Path

import pytest

from cuarenta_rules import RecordError, parse_record, replay

LINES = Path(__file__).with_name("rules-cases.jsonl").read_text(encoding="utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]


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
