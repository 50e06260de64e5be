"""Our lessons say what is true."""

import math
import re
from dataclasses import replace

import pytest

from tests.catalog import SETTINGS, VIEWS
from zviz.core.bounds.pac_bayes import pac_bayes_bound
from zviz.core.finite.split import expected_risk
from zviz.course.board_steps import BOARD_STEPS as STEPS
from zviz.course.ours import OURS
from zviz.files import link
from zviz.topics.split.numbered_steps import arrival
from zviz.topics.split.settings import SplitSettings


def test_the_lessons_answers_are_true():
    first, fibers, widths, cuts, sign, star, regroup, bound = (
        (step.before.split, step.after.split) for step in STEPS
    )
    assert first[0].total == 0 < first[1].total
    risks = STEPS[1].before.fiber_risks
    assert expected_risk(fibers[0], risks) == expected_risk(fibers[1], risks)
    assert widths[0].selection < 0.05 * widths[0].total
    assert cuts[0].selection == cuts[1].selection
    assert cuts[0].realization > cuts[1].realization
    assert sign[1].z_information == 0
    assert STEPS[5].after.posterior == pytest.approx(star[0].symmetrized)
    assert (regroup[1].selection, regroup[1].total) == (regroup[0].realization, regroup[0].total)
    tightened = pac_bayes_bound(empirical_risk=0.1, kl=bound[1].total, n=100, delta=0.05)
    assert f"It says {math.ceil(1000 * tightened) / 1000}" in STEPS[7].written("nats").answer


@pytest.mark.parametrize("key", OURS)
def test_every_step_opens_and_cites_numbers_only_where_the_board_can_take_them_back(key):
    for step in OURS[key].steps:
        for page, query in (step.address(), step.address(answered=True)):
            settings = link.decode(query["s"], page, SETTINGS[page]) if query else SETTINGS[page]()
            assert not hasattr(settings, "view") or (page, settings.view) in VIEWS
        assert "{" not in "".join([step.text, step.answer, *step.options])
        # What is said over any board can hold no number of this one.
        always = [step.question, step.moral] if step.moral else [step.text, step.answer]
        assert not re.search(r"\d\.\d", " ".join(always))


def test_the_course_explains_each_word_before_it_leans_on_it():
    texts = [
        f"{each.title} {each.text} {each.question} {each.answer}"
        for each in OURS["course"].steps
    ]
    words = [
        "certificate",
        "KL divergence",
        "PAC-Bayes",
        "fiber",
        "selection",
        "realization",
        "Z",
        "Q★",
    ]
    firsts = [next(at for at, text in enumerate(texts, 1) if word in text) for word in words]
    assert firsts == [1, 2, 3, 4, 5, 6, 7, 8]


@pytest.mark.parametrize("number", range(1, 9))
def test_a_typed_step_opens_its_board_and_keeps_the_one_before(number):
    own = SplitSettings(scenario=replace(STEPS[0].after, posterior=(1, 0, 0, 0)), unit="bits")
    query, set_aside = arrival({"s": link.encode("split", own), "step": str(number)})
    there, step = link.decode(query.pop("s"), "split", SplitSettings), STEPS[number - 1]
    assert (there.scenario, there.unit) == (step.before, "bits")
    assert query == {"lesson": "split", "stop": str(number), "answer": ""}
    assert link.decode(set_aside["s"], "split", SplitSettings) == own
