"""Yes and no are also written 1 and −1. Which of the two spellings does a formula use?"""

from dataclasses import dataclass, field

import numpy as np

from zviz.core.checks import Floats
from zviz.core.rules.formula import Formula


@dataclass
class Spelling:
    """Gathers a formula's values, block by block."""

    formula: Formula
    seen: set[int] | None = field(default_factory=set)  # None after any value but −1, 0 and 1

    def see(self, values: Floats) -> None:
        if self.seen is not None:
            counts = {each: np.count_nonzero(values == each) for each in (-1, 0, 1)}
            found = {each for each, count in counts.items() if count}
            self.seen = self.seen | found if sum(counts.values()) == values.size else None

    @property
    def has_ties(self) -> bool:
        """Whether a 0 among its values is a sign's, which is neither class."""
        if not self.seen or 0 not in self.seen:
            return False
        has_sign = any(node.op == "sign" for node in self.formula.tree.walk())
        return has_sign and (-1 in self.seen or self.formula.tree.kind == "sign")

    @property
    def is_signs(self) -> bool:
        return self.has_ties or self.seen in ({-1}, {-1, 1})

    @property
    def is_bits(self) -> bool:
        return self.seen is not None and -1 not in self.seen and not self.has_ties

    @property
    def has_two_classes(self) -> bool:
        return self.is_bits or (self.is_signs and not self.has_ties)
