"""The controls that several views share."""

from dataclasses import replace

from zviz.kit.page.controls import Button, Control, Menu, Number, Popover, Remark, Toggle
from zviz.space.examples import EXAMPLES
from zviz.topics.bounds.settings import EXAMPLE_RULES, MAX_SEED, BoundsSettings
from zviz.topics.bounds.subject import TARGET_NAMES, subject_of

_LEARNERS = {"point": "One best fit", "blur": "A blur around it", "gibbs": "Gibbs posterior"}
_SEED = Number("seed", "Seed of the sample")

NEW_SAMPLE = Button(
    "New sample", lambda now: replace(now, seed=(now.seed + 1) % (MAX_SEED + 1)), "resample"
)
DELTA = Number("delta", "Chance that a bound misses, δ", 0.01)
SQUARE_ROOT = Toggle("square_root", "Simpler, looser formula")


def size(field: str = "n") -> Number:
    return Number(field, "Examples, n", 10)


def _sources(settings: BoundsSettings) -> Menu:
    names = {
        "perceptrons": "Perceptrons",
        **{key: EXAMPLES[key].title for key in EXAMPLE_RULES},
        **({"rule": "Your rule from Build"} if settings.rule else {}),
        "table": "Your own table",
    }
    return Menu("source", "Problem", names, labelled=False, shown=settings.chosen_source)


def problem(settings: BoundsSettings, *rare: Control) -> list[Control]:
    subject, noise = subject_of(settings), Number("noise", "Share of labels flipped", 0.05)
    parts: dict[str, list[Control]] = {
        "perceptrons": [
            Menu("target", "The right answer is", TARGET_NAMES),
            noise,
            Number("inputs", "Bits in an input"),
            Number("max_weight", "Largest weight"),
            _SEED,
            Remark("For a problem of your own, type a rule on the Build page, or open a table."),
        ],
        "rule": [noise, _SEED, Remark("Edit the rule on Build, then “Learn it from samples”.")],
        "table": [_SEED],
    }
    details = Popover("More", [*rare, *parts[subject.kind]], "stretch")
    return [NEW_SAMPLE, _sources(settings), Remark(subject.summary), details]


def problem_and_learner(settings: BoundsSettings, *rare: Control) -> list[Control]:
    tuning = {
        "blur": [Number("blur", "Blur's width, in weights", 0.1)],
        "gibbs": [Number("inverse_temperature", "Weight on the fit, λ", 10)],
    }
    subject = subject_of(settings)
    names, kind = {each: _LEARNERS[each] for each in subject.learners}, subject.learner.kind
    learner = Menu("learner", "Learner", names, shown=kind)
    *usual, more = problem(settings, *rare)
    return [*usual, learner, *tuning.get(kind, []), more]
