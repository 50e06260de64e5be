from zviz.space.presets import H1, H1_WITH_RISKS
from zviz.space.strip import H1_RULES, POINTS


def test_the_rules_have_the_behaviors_of_h1():
    assert list(map(str, H1_RULES)) == ["x ≥ 2", "2x ≥ 4", "x ≥ 3", "2x ≥ 6"]
    for rule, behavior in zip(H1_RULES, H1.behaviors, strict=True):
        alike = [other.predictions == rule.predictions for other in H1_RULES]
        assert alike == [other == behavior for other in H1.behaviors]


def test_the_mistakes_give_the_risks_that_released_links_hold():
    assert len(POINTS) == 40
    assert [len(rule.mistakes) for rule in H1_RULES] == [2, 2, 7, 7]
    assert H1_WITH_RISKS.risks == (("A", 0.05), ("B", 0.175))
