"""Does training favor large fibers? The perceptron rule from every start answers it exactly."""

from dataclasses import replace

from zviz.core.finite.spaces import count_perceptrons
from zviz.kit.page.controls import Button, Menu, Number, Popover, Toggle
from zviz.kit.views.view import Frame, Slider, View
from zviz.topics.symmetry.favor_charts import fibers_chart, gathering_chart, split_chart
from zviz.topics.symmetry.favor_experiment import MAX_WEIGHT, rule_of, rule_without_flip
from zviz.topics.symmetry.favor_wording import TARGET_NAMES, notes, readouts, sentence
from zviz.topics.symmetry.settings import MAX_PASSES, MAX_SEED, PERCEPTRON_INPUTS, SymmetrySettings

_STARTS = count_perceptrons(PERCEPTRON_INPUTS, MAX_WEIGHT)
_PASSES = (*range(11), 12, 14, 16, 20, 24, 32, 64, MAX_PASSES)
_SAMPLE_CONTROLS = (
    Menu("target", "The right answer is 1 if", TARGET_NAMES),
    Number("examples", "Examples in the sample"),
    Number("seed", "Seed of the sample"),
    Button("New sample", lambda now: replace(now, seed=(now.seed + 1) % (MAX_SEED + 1))),
)


def frame(now: SymmetrySettings) -> Frame:
    trained = rule_of(now).after(now.passes)
    unflipped = rule_without_flip(now).after(now.passes) if now.label_flipped else None
    charts = [gathering_chart(trained, unflipped), fibers_chart(trained), split_chart(trained)]
    return Frame(charts, sentence(now.passes, trained, unflipped), readouts(trained))


VIEW = View[SymmetrySettings](
    key="favor",
    tab="Train",
    lead="A perceptron answers 0 or 1 by a weighted vote of some bits, and training corrects its "
    f"weights after each mistake. We train from each of {_STARTS:,} starts, and Q is where "
    "they end up. Do they favor the behaviors that have large fibers?",
    sliders=[Slider("passes", "Rounds of training on the sample", _PASSES, plays=True)],
    controls=[Toggle("label_flipped", "Flip one label"), Popover("More", _SAMPLE_CONTROLS)],
    pictures=["mass", "behaviors", "split"],
    frame=frame,
    notes=notes,
    results=["prop2"],
)
