"""A model for the paper's example H.1: four threshold rules on a strip of labelled points.

The paper gives no model and no risks, so both are our illustration.
"""

from dataclasses import dataclass

POINTS_PER_UNIT = 7
# Released links hold the risks that these labels give, so the counts of mistakes never change.
LABELS = tuple(mark == "●" for mark in "○○○○○○○○○○●○○○●●○●●●●●●●●●●●●●●●●●●●●●●●")
POINTS = tuple((index + 0.5) / POINTS_PER_UNIT for index in range(len(LABELS)))
STRIP_LENGTH = len(POINTS) / POINTS_PER_UNIT


@dataclass(frozen=True)
class ThresholdRule:
    """Says yes where weight · x ≥ bound."""

    weight: int
    bound: int

    def __str__(self) -> str:
        return f"{'' if self.weight == 1 else self.weight}x ≥ {self.bound}"

    @property
    def threshold(self) -> float:
        return self.bound / self.weight

    @property
    def predictions(self) -> tuple[bool, ...]:
        return tuple(self.weight * x >= self.bound for x in POINTS)

    @property
    def mistakes(self) -> tuple[int, ...]:
        """The indices of the points that it gets wrong."""
        return tuple(index for index, said in enumerate(self.predictions) if said != LABELS[index])

    @property
    def risk(self) -> float:
        return len(self.mistakes) / len(POINTS)


H1_RULES = (ThresholdRule(1, 2), ThresholdRule(2, 4), ThresholdRule(1, 3), ThresholdRule(2, 6))
