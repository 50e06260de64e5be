"""The numbers, the sentence and the notes of the view on large fibers."""

from zviz.core.finite.training import (
    EndsOfStarts,
    PerceptronRule,
    arrivals_correlation,
    mass_across_fibers,
)
from zviz.kit.page.prose import Block, Figures, Note, Section
from zviz.kit.views.view import Readout
from zviz.kit.views.wording import counted, number_readout
from zviz.text import fixed, short
from zviz.topics.symmetry.favor_experiment import MAX_WEIGHT, rule_of, rule_without_flip
from zviz.topics.symmetry.settings import PERCEPTRON_INPUTS, SymmetrySettings

TARGET_NAMES = {
    "first": "the first bit is 1",
    "majority": "most bits are 1",
    "and": "all bits are 1",
    "or": "any bit is 1",
    "parity": "an odd number of bits are 1",
}
_CLEAR_TREND = 0.3  # of a rank correlation


def readouts(trained: EndsOfStarts) -> list[Readout]:
    fitting, head_start = trained.fitting_share, _head_start(trained.rule)
    correlation, label = trained.size_correlation, "do larger fibers get more? (−1 to 1)"
    written = "–" if correlation is None else fixed(correlation)
    return [
        Readout("fitting", "share of Q that gets the sample right", _percent(fitting), fitting),
        Readout("head-start", "share that did from the start", _percent(head_start), head_start),
        Readout("correlation", label, written, correlation),
        number_readout(
            "realization",
            "training's realization, −Z",
            trained.split.realization or 0,
            "realization",
        ),
    ]


def sentence(passes: int, trained: EndsOfStarts, unflipped: EndsOfStarts | None) -> str:
    parts = [_progress(passes, trained)]
    if passes and (kept := trained.rule.kept):
        parts.append(_answer(trained, kept))
    if unflipped:
        parts.append(_flip(mass_across_fibers(trained, unflipped)))
    return " ".join(parts)


def _progress(passes: int, trained: EndsOfStarts) -> str:
    rule, fitting = trained.rule, _percent(trained.fitting_share)
    if not rule.kept:
        outcome = "Q is where the starts now stand" if passes else "Before the first round, Q is P"
        return (
            f"No perceptron here gets all of these labels right, so training never ends. {outcome}."
        )
    if not passes:
        return (
            f"Before training, Q is P, and {fitting} of it gets the whole sample right. If we "
            "simply kept that part, each of its behaviors would get a share in proportion to its "
            "fiber's size."
        )
    # Without a limit on the weights, the perceptron rule would find a fit from every start.
    cycling = (
        f", and {_percent(rule.cycling_share)} goes round in circles, as weights stop at "
        f"±{MAX_WEIGHT}"
    )
    done = f"After {counted(passes, 'round')}, {fitting} of Q gets the whole sample right"
    return f"{done}{cycling if rule.cycling_share else ''}."


def _answer(trained: EndsOfStarts, kept: EndsOfStarts) -> str:
    sizes, correlation = trained.rule.fitting_sizes, trained.size_correlation
    if sizes.size == 1:
        return "Only one behavior fits, so there are no fibers to compare."
    if sizes.min() == sizes.max():
        return f"The {sizes.size} behaviors that fit have fibers of one size, so none is larger."
    if correlation is None:
        trend = "all get the same share"
    elif abs(correlation) < _CLEAR_TREND:
        trend = "a fiber's size says little about its share"
    else:
        trend = f"larger fibers tend to get {'more' if correlation > 0 else 'less'} of Q"
    return (
        f"Among the {sizes.size} behaviors that do, {trend}. After training, the average fiber "
        f"holds {fixed(trained.mean_fiber_size, 1)} perceptrons. If we skip training and keep the "
        f"starts that fit, it holds {fixed(kept.mean_fiber_size, 1)}."
    )


def _flip(moved: float) -> str:
    if not moved:
        return "The flipped label has moved none of Q to other fibers."
    return f"The flipped label moves {_percent(moved)} of Q to other fibers."


def notes(now: SymmetrySettings) -> list[Block]:
    rule = rule_of(now)
    return [
        _experiment_note(now, rule),
        _head_start_note(rule, now.passes),
        _stability_note(now),
        Section("The sample, in the order of a round"),
        Figures([_sample_row(rule, now.label_flipped)]),
        "The paper leaves open whether training favors large fibers (§8.3). These answers are "
        "exact for this rule, these perceptrons and this sample. They say nothing about deep "
        "networks.",
    ]


def _experiment_note(now: SymmetrySettings, rule: PerceptronRule) -> Note:
    return Note(
        "Training and keeping",
        f"A perceptron here multiplies {PERCEPTRON_INPUTS} bits by its weights, adds a number "
        "called the bias, and answers 1 if the sum is above 0. Weights and bias are whole numbers "
        f"from −{MAX_WEIGHT} to {MAX_WEIGHT}, all equally likely under P. The right answer is 1 if "
        f"{TARGET_NAMES[now.target]}. After a wrong 0, training adds the input's bits to the "
        "weights and 1 to the bias, and after a wrong 1 it subtracts them, within that range. "
        "Keeping takes a fiber whole or not at all, so it has no realization. Training can pile "
        "starts onto a few members of a fiber, which adds some. Which of the two leans "
        "more toward large fibers depends on the sample, so try several.",
    )


def _head_start_note(rule: PerceptronRule, passes: int) -> Note:
    meaning = (
        "The number from −1 to 1 is a rank correlation: it orders the behaviors that fit by their "
        "fiber's size and by their mass under Q, and says how well the two orders agree: 1 if "
        "they are the same, −1 if opposite. A start that already fits never moves, and a larger "
        "fiber holds more of those, so some agreement is built in. "
    )
    arrivals = arrivals_correlation(rule, passes)
    rest = (
        "The other starts give no two orders to compare here."
        if arrivals is None
        else f"The other starts alone give a rank correlation of {fixed(arrivals)}."
    )
    count = counted(int(rule.fits.sum()), "start")
    share = f"That part of Q is {_percent(_head_start(rule))}: {count} of {len(rule.space):,}."
    return Note("Large fibers have a head start", f"{meaning}{share} {rest}")


def _stability_note(now: SymmetrySettings) -> Note:
    row, label = rule_without_flip(now).sample[0]
    return Note(
        "A flipped label is another matter",
        f"The switch changes the label of {_bits(row)} from {label:d} to {not label:d}. No "
        "behavior fits both samples, so all mass that fits one must leave its fiber to fit the "
        "other. How much a learner's result depends on its sample is called algorithmic "
        "stability. The paper's invariance is different: a move inside a fiber changes no "
        "prediction, whatever the learner or the sample (§6.6).",
    )


def _sample_row(rule: PerceptronRule, label_flipped: bool) -> dict[str, str]:
    labels = {_bits(row): f"{label:d}" for row, label in rule.sample}
    if label_flipped:
        labels[_bits(rule.sample[0].row)] += " (flipped)"
    return {"Input": "Label", **labels}


def _head_start(rule: PerceptronRule) -> float:
    return float(rule.fits.mean())


def _bits(row: int) -> str:
    return f"{row:0{PERCEPTRON_INPUTS}b}"


def _percent(share: float) -> str:
    """A percentage with two decimals, so that a single start keeps it from reading 0% or 100%."""
    return f"{short(100 * share, 2)}%"
