"""Each table reader as one call, which raises where a page would ask or complain."""

from zviz.files.labelled import read_labelled
from zviz.files.predictions import read_predictions
from zviz.files.scenario_table import remarks_on, scenario_reading
from zviz.files.selection import selection_reading


def read_scenario(data, **said):
    found = scenario_reading(data, said)
    return found.required(), remarks_on(found)


def for_build(data):
    return lambda said: scenario_reading(data, said)


def for_network(data):
    return lambda said: selection_reading(read_labelled(data, said), said)


def for_bounds(data):
    return lambda said: read_predictions(data, said).reading(said)


def answered(read, *labels):
    """The reading after pressing these options, each of the first open question."""
    found = read({})
    for label in labels:
        asked = next(each for each in found.questions if each.chosen(found.said) is None)
        says = next(says for words, says in asked.options if words.startswith(label))
        found = read(found.with_answers(says))
    return found
