"""Links that were released. They must open in every later version: never edit these samples."""

import json

import pytest

from tests.reference import DATA
from zviz.files import link
from zviz.offline.catalog import SETTINGS

SAMPLES = [
    sample
    for path in sorted((DATA / "links").glob("*.json"))
    for sample in json.loads(path.read_text(encoding="utf-8"))
]


def holds(opened, saved):
    """Later versions may add settings, but all that was saved must still be there."""
    if isinstance(saved, dict):
        return all(holds(opened[name], value) for name, value in saved.items())
    return opened == saved


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["page"])
def test_a_released_link_opens_whole(sample):
    opened = link.decode(sample["token"], sample["page"], SETTINGS[sample["page"]])
    assert holds(opened.to_json(), sample["settings"])
