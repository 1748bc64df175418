import json
import re

from cuarenta_contracts.topics import TOPICS
from scripts.asyncapi import document
from tests.support.installing import ROOT

TEXT = (ROOT / "docs/asyncapi.json").read_text(encoding="utf-8")


def test_the_file_is_what_the_code_gives():
    assert json.loads(TEXT) == json.loads(json.dumps(document())), "run make specs"


def test_it_has_every_topic_and_no_loose_reference():
    described = json.loads(TEXT)
    assert list(described["channels"]) == [topic.name for topic in TOPICS]
    for reference in re.findall(r'"\$ref": "#/([^"]+)"', TEXT):
        found = described
        for step in reference.split("/"):
            assert step in found, reference
            found = found[step]
