"""The course from zero. Its words on a view hold whatever the sliders say, and cite no number."""

from dataclasses import replace

from zviz.course.address import link_to
from zviz.course.board_steps import BOARD_STEPS, BoardStep, h1_with
from zviz.course.lesson import Lesson, Step

_, _FIBERS, _WIDTHS, _CUTS, _SIGN, _STAR, _MAP, _ = BOARD_STEPS

WHY = Step(
    "The best fit can be wrong",
    "A rule says yes to the right of some place on the line. We see a small sample of labelled "
    "points, and keep the rule that makes the fewest mistakes on them.",
    link_to("bounds", view="why"),
    "Will it do as well on new data? Slide the number of examples to find out.",
    "Usually not: a part of its fit was luck. A certificate is a ceiling on the rule's error rate "
    "on new data, its true risk, computed from the sample alone. More examples bring it down.",
)
_BARS = BoardStep(
    "What a KL divergence is",
    "Call each of four rules a configuration, θ1 to θ4. The prior P is our belief in each before "
    "the data, and the posterior Q after. With those two chances p and q, each gets a bar "
    "q·log(q/p), and the KL divergence is their sum, in units called {unit}.|",
    "Drag a slider. Can the sum fall below zero?",
    ("Yes", "No"),
    1,
    "A bar is negative where Q gives up a part of p, but the others always outweigh it. The KL is "
    "0 only where Q is P. Now Q has committed to θ1 and θ3, for {after[total]} {unit}.",
    "On any board, the KL is 0 only where Q is P, and it is never below zero.",
    before=h1_with(0.4, 0.2, 0.25, 0.15),
    pictures=("bars", "bars"),
)
CHARGE = Step(
    "Why a certificate charges for it",
    "Start with equal belief in N rules, and end with all of it on one: that move has a KL of "
    "log N. The certificate here is a PAC-Bayes bound, which grows with the KL.",
    link_to("bounds", view="why", priced=True),
    "Slide the number of rules. Why should more choice cost more?",
    "The more rules you search, the likelier that one fits by luck, and the KL measures the "
    "search. But rules that predict the same bring no new luck. Must we pay for those too?",
)
IDLE = Step(
    "Idle parameters",
    "This model has four parameters, and only one of them affects its predictions. Learning picks "
    "a single configuration. The classical bound charges the whole KL, and the behavior-level "
    "bound only the selection term. Each is where the curve has passed its charges.",
    link_to("bounds", source="idle"),
    "Slide the number of examples. Where does leaving out realization help most?",
    "On small samples, once there are enough examples to promise anything. The KL is divided by "
    "their number, so with many examples both bounds close in on the true risk.",
)
SHUFFLE = Step(
    "A shuffled network",
    "Fibers need no idle parameters. This network adds up four hidden units, each a small curve "
    "with three weights of its own.",
    link_to("symmetry", view="shuffle"),
    "Reorder the units. The weights move: does the function?",
    "No, as a sum does not depend on its order. Every order is another configuration in the same "
    "fiber, and a posterior that picks one pays realization for it.",
)
LINES = Step(
    "Fibers of real numbers",
    "Weights are real numbers, so P and Q become clouds on a plane. If a model uses only the sum "
    "of its two parameters, its fibers are straight lines.",
    link_to("continuous", map="sum"),
    "Move Q along the fibers. Which of the two terms changes?",
    "Only realization. Along a fiber no prediction changes, so the risk and selection hold. "
    "Moving across the fibers is what changes the behavior.",
)
TRAINED = Step(
    "A trained network",
    "Here a real network learns to tell two classes apart. Its Q is a cloud around its weights, "
    "and so picks one of the many orders of its units.",
    link_to("network", view="training"),
    "Scrub through the training. May the certificate drop the price of that pick?",
    "Yes, as far as it is proved to be realization. The page computes a part that surely is, and "
    "leaves out only that. The network and its predictions stay as they are.",
)
BREAK = Step(
    "Where it breaks",
    "If selection is all that counts, why not call everything one behavior, and pay nothing? "
    "These rules each guess by flipping a coin. We keep the one that fits best, and claim that.",
    link_to("bounds", view="break"),
    "Slide the number of coins. Does the claim hold?",
    "With many coins it fails far too often. They are not one behavior: each has its own luck on "
    "the sample. Only configurations that agree on every input may share a fiber for free.",
)
_ENDING = Step(
    "Now test yourself",
    "KL = the price of the behavior + the price of its realization, and a certificate need only "
    "charge the first. The pages in the menu have more views, as further reading.",
    "/Exercises",  # without settings, so that it is the visitor's own worksheet
)


def _unnamed(step: BoardStep, *names: str) -> BoardStep:
    before, after = step.veiled_before + names, step.veiled_after + names
    return replace(step, veiled_before=before, veiled_after=after)


def course(unit: str) -> Lesson:
    fibers = replace(
        _FIBERS,
        setting="“x ≥ 2” and “2x ≥ 4” predict the same: θ1 and θ2 share behavior A. Such a group "
        "is a fiber, drawn as a column as wide as its chance, and cut into its members' shares.| "
        "A rule drawn from Q errs with chance {risk}, its risk.",
    )
    cuts = replace(_CUTS, pictures=("mosaics", "chain"))
    before_z = (_unnamed(step, "z", "star") for step in (fibers, _WIDTHS, cuts))
    on_the_board = (s.written(unit) for s in (*before_z, _unnamed(_SIGN, "star"), _STAR, _MAP))
    steps = (WHY, _BARS.written(unit), CHARGE, *on_the_board, IDLE, SHUFFLE, LINES, TRAINED, BREAK)
    return Lesson("The course", (*steps, _ENDING))
