"""A model as the texts that a person types, and the space, prior and posterior that they give."""

from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass, fields
from functools import cached_property

from zviz import work
from zviz.core.checks import Floats
from zviz.core.rules.behaviors import Behaviors
from zviz.core.rules.formula import Formula, parse
from zviz.core.rules.lattice import count_of, typed_ranges
from zviz.core.rules.mistakes import Typed
from zviz.core.rules.space import Plan, RuleSpace, distribution_of, names_of, refuse_underflow

_SPACES = work.Store(96 << 20)  # the largest takes 70 MB
_LARGE = work.Queue()
_LARGE_FROM = 10**6  # operations


@dataclass(frozen=True, eq=False)
class Model:
    space: RuleSpace
    prior: Floats
    posterior: Floats

    @property
    def behaviors(self) -> Behaviors:
        return self.space.found["behavior"]

    def size_in_bytes(self) -> int:
        found = self.space.found.values()
        tables = sum(each.predictions.nbytes + 8 * len(each.inputs) for each in found)
        return 20_000 + tables + self.space.configurations.nbytes + 64 * len(self.space)


@dataclass(frozen=True, kw_only=True)
class Rule:
    """It is read and priced on creation, and computed when its `model` is asked for."""

    parameters: str
    inputs: str = ""
    behavior: str
    target: str = ""
    prior: str = ""  # blank for a uniform one
    posterior: str = ""  # blank for the prior
    compare: str = ""  # a second behavior map

    def __post_init__(self) -> None:
        _ = self.plan

    def _typed(self, box: str) -> Typed:
        return Typed("second map" if box == "compare" else box, getattr(self, box))

    @cached_property
    def plan(self) -> Plan:
        parameters, inputs = (typed_ranges(self._typed(box)) for box in ("parameters", "inputs"))
        names = names_of(parameters, inputs)

        def optional(box: str, known: list[str]) -> dict[str, Formula]:
            typed = self._typed(box)
            return {box: parse(typed, known)} if typed.text.strip() else {}

        maps = {"behavior": parse(self._typed("behavior"), names), **optional("compare", names)}
        target = optional("target", [*inputs]).get("target")
        weights = optional("prior", [*parameters]) | optional("posterior", [*parameters])
        return Plan(parameters, inputs, maps, target, weights)

    @property
    def count(self) -> int:
        return count_of(self.plan.parameters)

    @property
    def model(self) -> Model:
        """A fault in the arithmetic, such as a division by zero, raises a ValueError here."""
        return _SPACES.get(self, self._computed, Model.size_in_bytes)

    def _computed(self) -> Model:
        with _LARGE.turn() if self.plan.operations > _LARGE_FROM else nullcontext():
            space, weights = self.plan.space(), self.plan.weights
            prior = distribution_of(weights.get("prior"), space.grid)
            own = "posterior" in weights
            posterior = distribution_of(weights["posterior"], space.grid) if own else prior
            if own and "prior" in weights:
                refuse_underflow(weights["prior"], space.grid, (prior == 0) & (posterior > 0))
            return Model(space, prior, posterior)

    def masses_shared_with(self, other: "Rule") -> list[str]:
        """Which of the prior and the posterior the two rules type alike."""

        def typed(rule: Rule, box: str) -> tuple[str, str]:
            return rule.parameters, getattr(rule, box).strip() or rule.prior.strip()

        return [box for box in ("prior", "posterior") if typed(self, box) == typed(other, box)]

    def to_json(self) -> dict[str, str]:
        return {box.name: getattr(self, box.name) for box in fields(self)}

    @classmethod
    def from_json(cls, data: object) -> "Rule":
        boxes = {box.name for box in fields(cls)}
        if not isinstance(data, Mapping) or not {"parameters", "behavior"} <= set(data) <= boxes:
            raise ValueError(
                "A rule needs its parameters and its behavior, and has no other parts."
            )
        return cls(**data)
