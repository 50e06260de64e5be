"""A 50-minute lecture, for a class that has met the KL divergence before."""

from zviz.course.address import link_to
from zviz.course.board_steps import BOARD_STEPS
from zviz.course.lesson import Lesson, Step
from zviz.course.path import BREAK, IDLE, LINES, SHUFFLE, TRAINED, WHY
from zviz.space.presets import PRESETS

_INFINITE = Step(
    "An infinite total",
    "This Q starts out using a configuration that the prior rules out.",
    link_to("build", scenario=PRESETS["infinite"].scenario.to_json(), preset="infinite"),
    "Can the same predictions have a finite price?",
    "Yes: press Symmetrize. Q★ avoids that configuration, and pays only for the behavior.",
)
_PERCEPTRONS = Step(
    "Fibers arise from a model",
    "A perceptron weighs two bits and answers 0 or 1. Many weights give the same four answers.",
    link_to("build", preset=None, recipe={"anchor": 92}, panel="fibers", inspected=92),
    "Is a uniform prior over weights uniform over behaviors?",
    "No. The prior's columns differ in width, so some functions are cheaper to select.",
)
_COVERAGE = Step(
    "What “with probability 1 − δ” means",
    "Each dot is a sample, with its own certificate and true risk.",
    link_to("bounds", view="coverage"),
    "Raise δ. On how many samples may the bound miss?",
    "On up to a share δ of them, in the long run. That is a ceiling, and usually far off.",
)
_COUNT = Step(
    "Count the copies",
    "A network with h hidden units has h! orders, all with one behavior.",
    link_to("symmetry", view="count"),
    "What does picking one of them cost?",
    "log h! nats, if the prior treats them alike and Q's copies do not overlap.",
)
_OVERLAP = Step(
    "Let them overlap",
    "A real posterior is a cloud, and its reordered copies can overlap.",
    link_to("symmetry", view="overlap"),
    "Widen it. When is log h! too much to claim?",
    "As soon as the copies overlap: Q then picks less sharply. Only a proved lower bound on "
    "realization may be left out of a certificate.",
)
_WIDTHS = Step(
    "Wider networks",
    "The same training, with more and more hidden units. How much of each KL is only symmetry?",
    link_to("network", view="widths"),
)
_OPEN = Step(
    "An open question",
    "Real networks agree almost everywhere, not everywhere. Merging such behaviors makes "
    "selection cheaper, but the certificate is then Q★'s. When is that worth it?",
    link_to("bounds", view="merge"),
)
_HOMEWORK = Step(
    "Exercises",
    "In the app, each student can get their own numbers: end the address of the Exercises page "
    "with ?seed= and a number.",
    "/Exercises",
)


def lecture(unit: str) -> Lesson:
    on_the_board = (step.written(unit) for step in BOARD_STEPS)
    models = (_INFINITE, _PERCEPTRONS, IDLE, _COVERAGE, BREAK)
    networks = (SHUFFLE, _COUNT, _OVERLAP, LINES, TRAINED, _WIDTHS)
    return Lesson("A 50-minute lecture", (WHY, *on_the_board, *models, *networks, _OPEN, _HOMEWORK))
