import pytest

from zviz.space.presets import toy_space
from zviz.space.regrouping import (
    regrouped,
)


@pytest.mark.parametrize(
    ("rule", "groups", "members"),
    [
        ("blocks", 2, [[0, 1, 2], [3, 4]]),
        ("blocks", 48, [[0], [1], [2], [3], [4]]),
        ("mod", 3, [[0, 3], [1, 4], [2]]),
    ],
)
def test_rules(rule, groups, members):
    scenario = regrouped(toy_space("AAAAA", posterior=[0.2] * 5), rule, groups)
    assert [fiber.members.tolist() for fiber in scenario.split.fibers.values()] == members
