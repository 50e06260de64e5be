"""The controls that several views share."""

from dataclasses import replace

from zviz.kit.controls import Button, Control, Menu, Number, Popover, Remark, Toggle
from zviz.kit.wording import percent
from zviz.topics.bounds.settings import MAX_SEED, BoundsSettings

_LEARNERS = {"point": "One best fit", "blur": "A blur around it", "gibbs": "Gibbs posterior"}
_TARGETS = {
    "first": "the first input",
    "majority": "the majority",
    "and": "AND",
    "or": "OR",
    "parity": "parity",
}

NEW_SAMPLE = Button("New sample", lambda now: replace(now, seed=(now.seed + 1) % (MAX_SEED + 1)))
DELTA = Number("delta", "Chance of a miss, δ", 0.01)
SQUARE_ROOT = Toggle("square_root", "Square-root form")


def size(field: str = "n") -> Number:
    return Number(field, "Examples, n", 10)


def problem(settings: BoundsSettings) -> list[Control]:
    models = settings.problem.models
    summary = (
        f"{len(models.space):,} perceptrons with {len(models.tables):,} behaviors learn "
        f"{_TARGETS[settings.target]} of {settings.inputs} bits, with "
        f"{percent(settings.noise)} of labels flipped."
    )
    parts = [
        Menu("target", "Target function", _TARGETS),
        Number("noise", "Share of labels flipped", 0.05),
        Number("inputs", "Bits in an input"),
        Number("max_weight", "Largest weight"),
        Number("seed", "Seed of the sample"),
    ]
    return [NEW_SAMPLE, Remark(summary), Popover("Change the problem", parts, "stretch")]


def problem_and_learner(settings: BoundsSettings) -> list[Control]:
    tuning = {
        "blur": [Number("blur", "Blur's width, in weights", 0.1)],
        "gibbs": [Number("inverse_temperature", "Weight on the fit, λ", 10)],
    }
    learner = Menu("learner", "Learner", _LEARNERS)
    return [*problem(settings), learner, *tuning.get(settings.learner, [])]
