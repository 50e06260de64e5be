import math
import re

import pytest
from zviz.topics.split.player import words

from zviz.core.bounds.pac_bayes import pac_bayes_bound
from zviz.core.finite.split import expected_risk
from zviz.course.lesson import NEXT_PAGES, STEPS
from zviz.location import PAGES
from zviz.topics.split.settings import LAST_STEP, SLIDES, SplitSettings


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
    assert f"It says {math.ceil(1000 * tightened) / 1000}" in STEPS[7].filled(STEPS[7].explanation)


def test_the_lesson_asks_before_it_tells_and_ends_on_the_other_pages():
    seen = []
    for slide in range(1, SLIDES):
        settings = SplitSettings().at_slide(slide)
        seen.append((settings.step, settings.revealed))
        said = words(settings.step, settings.revealed, None, "nats")
        assert settings.slide == slide
        assert "{" not in "".join([said["text"], *said["guesses"]])
        # What is said over any board can hold no number of this one.
        assert not re.search(r"\{|\d\.\d", said["away"] or "")
    asked_then_told = [(step, told) for step in range(1, LAST_STEP) for told in (False, True)]
    assert seen == [*asked_then_told, (LAST_STEP, False)]
    assert set(NEXT_PAGES) == set(PAGES) - {"split"}
