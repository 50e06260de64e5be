"""Links that were released. They must open in every later version: never edit these samples."""

import json

import pytest

from tests.catalog import SETTINGS
from tests.reference import DATA
from zviz.files import link
from zviz.topics.catalog import TOPICS

STEP_FIELDS = ("step", "revealed", "guess", "set_aside")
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
    topic, saved = TOPICS[sample["page"]], dict(sample["settings"])
    query = topic.arrival({"s": sample["token"]}).query
    opened = link.decode(query["s"], topic.key, topic.settings) if query else topic.settings()
    if topic.key == "split":  # whose links once named a step among their settings
        step, revealed, guess, _ = (saved.pop(each, None) for each in STEP_FIELDS)
        answer = str(guess) if revealed else ""
        assert (query.get("stop"), query.get("answer", "")) == (str(step) if step else None, answer)
    assert holds(opened.to_json(), saved)


FIRST_GRAMMAR = json.loads((DATA / "rules-first-grammar.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("number", range(len(FIRST_GRAMMAR)))
def test_a_rule_of_the_first_grammar_opens_with_the_space_that_it_had(number):
    sample, kind = FIRST_GRAMMAR[number], SETTINGS["build"]
    opened = link.decode(sample["token"], "build", kind)
    assert link.decode(link.encode("build", opened), "build", kind) == opened
    rule, shown = opened.recipe.rule, opened.shown
    assert rule.grammar == (1 if len(rule.behavior) > 400 else 2)  # that one has no room to grow
    assert [list(shown.names), list(shown.behaviors)] == [sample["names"], sample["behaviors"]]
    assert rule.model.prior == pytest.approx(sample["prior"])
    assert rule.model.posterior == pytest.approx(sample["posterior"])
    assert rule.model.behaviors.risks == pytest.approx(sample["risks"])


def test_a_released_rule_with_ties_opens_and_counts_them_as_mistakes():
    boxes = {"parameters": "b in 2..3", "inputs": "x in 0..4", "behavior": "sign(x - b)"}
    token = link.encode_fields("bounds", {"rule": {**boxes, "target": "x >= 3"}})
    rule = link.decode(token, "bounds", SETTINGS["bounds"]).rule
    assert rule.model.behaviors.risks.tolist() == [0.2, 0.2]
