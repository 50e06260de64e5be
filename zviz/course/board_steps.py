"""The five-minute lesson on the board. `?step=N` opens its steps, so their order never changes.

Texts name their numbers in braces, and `BoardStep.written` computes them.
"""

from dataclasses import dataclass, replace

from zviz.core.bounds.pac_bayes import pac_bayes_bound
from zviz.core.finite.split import expected_risk
from zviz.course.address import link_to
from zviz.course.lesson import Lesson, Step
from zviz.space.presets import H1_WITH_RISKS, PRESETS
from zviz.space.scenario import Scenario
from zviz.text import divergence, fixed, rounded_up

SAMPLE_SIZE = 100
DELTA = 0.05


@dataclass(frozen=True)
class BoardStep:
    title: str
    setting: str  # what stands before a | holds on any board
    question: str  # it and the moral are shown over any board, so they claim nothing of this one
    options: tuple[str, ...]
    answer: int
    explanation: str
    moral: str
    before: Scenario = H1_WITH_RISKS
    after: Scenario = H1_WITH_RISKS
    veiled_before: tuple[str, ...] = ()
    veiled_after: tuple[str, ...] = ()
    pictures: tuple[str, str] = ("mosaics", "mosaics")

    def written(self, unit: str) -> Step:
        def filled(text: str) -> str:
            after = _numbers(self.after, unit)
            return text.format(**_numbers(self.before, unit), after=after, unit=unit)

        asked, answered = self.pictures
        lasting, _, particular = filled(self.setting).rpartition("|")
        return Step(
            title=self.title,
            text=lasting + particular,
            link=_board(self.before, self.veiled_before, asked),
            question=self.question,
            answer=filled(self.explanation),
            options=tuple(map(filled, self.options)),
            right=self.answer,
            answer_link=_board(self.after, self.veiled_after, answered),
            moral=self.moral,
            lasting=lasting,
        )


def _board(scenario: Scenario, veiled: tuple[str, ...], picture: str) -> str:
    changed = {} if scenario == H1_WITH_RISKS else {"scenario": scenario.to_json()}
    return link_to("split", **changed, veiled=veiled, picture=picture)


def _numbers(scenario: Scenario, unit: str) -> dict[str, str]:
    split = scenario.split
    numbers = {term: divergence(getattr(split, term), unit) for term in ("total", *_PARTS[:2])}
    numbers["share"] = f"{1 - split.selection / split.total:.0%}" if split.total else ""
    if (risk := expected_risk(split, scenario.fiber_risks)) is not None:
        numbers |= {"risk": fixed(risk), "n": str(SAMPLE_SIZE), "confidence": f"{1 - DELTA:.0%}"}
        for name, kl in (("classical", split.total), ("tightened", split.selection)):
            bound = pac_bayes_bound(empirical_risk=risk, kl=kl, n=SAMPLE_SIZE, delta=DELTA)
            numbers[name] = rounded_up(bound)
    return numbers


def h1_with(*posterior: float) -> Scenario:
    return replace(H1_WITH_RISKS, posterior=posterior)


_SKEWED = replace(PRESETS["skewed"].scenario, posterior=(0.3, 0.3, 0.2, 0.2))
_PARTS = ("selection", "realization", "symmetrized")

BOARD_STEPS = (
    BoardStep(
        "Configurations",
        "A configuration θ is one setting of a model's weights. Learning moves belief from the "
        "prior P to the posterior Q, and the KL divergence prices that move.| Right now Q equals "
        "P.",
        "If Q commits to θ1 and θ3, what will the KL be?",
        ("Below zero", "Zero", "Above zero"),
        2,
        "Only Q = P is free, and this move costs {after[total]} {unit}. The higher the price, the "
        "less a guarantee can promise about new data.",
        "On any board, only Q = P is free, and the KL is never below zero.",
        before=h1_with(*H1_WITH_RISKS.prior),
        veiled_before=("total", *_PARTS),
        veiled_after=_PARTS,
    ),
    BoardStep(
        "Fibers",
        "θ1 and θ2 make the same predictions: they share behavior A. Such a group is a fiber, "
        "drawn as a column.| Q's risk, its chance of a wrong prediction, is {risk}.",
        "What if all of θ1's mass moves to θ2?",
        ("The risk falls", "It stays", "It rises"),
        1,
        "It is still {after[risk]}. Predictions depend on the columns' widths alone. The cuts "
        "inside a column cannot be seen from outside.",
        "On any board, the risk depends on the columns' widths alone, and not on their cuts.",
        after=h1_with(0, 0.6, 0.4, 0),
        veiled_before=_PARTS,
        veiled_after=_PARTS,
        pictures=("strip", "strip"),
    ),
    BoardStep(
        "The price of the widths",
        "Q makes column A a little wider than P does, and that is all that it changes about the "
        "predictions. The total is {total} {unit}.",
        "How much of the total pays for the new widths?",
        ("Almost none", "About half", "Almost all"),
        0,
        "Just {selection} {unit}. This is the behavior-selection term: the KL between the widths "
        "of Q and of P. Drag the blue handle to the right to see it grow.",
        "On any board, behavior selection is the KL between the widths of Q and of P. It follows "
        "the blue handle, and not the orange ones.",
        veiled_before=_PARTS,
        veiled_after=("realization", "symmetrized"),
    ),
    BoardStep(
        "The price of the cuts",
        "The rest pays for the cuts: which configuration realizes each behavior. This is the "
        "realization term.|",
        "If Q shares column A evenly between θ1 and θ2, which term changes?",
        ("Selection", "Realization", "Both"),
        1,
        "Realization falls from {realization} to {after[realization]}, and selection holds. The "
        "two always add up to the total, exactly. Drag an orange handle to check.",
        "On any board, an orange handle moves only realization, and the two terms add up to the "
        "total, exactly.",
        after=h1_with(0.3, 0.3, 0.4, 0),
        veiled_before=("symmetrized",),
        veiled_after=("symmetrized",),
    ),
    BoardStep(
        "The sign of Z",
        "The paper calls the way back from the total to selection the Z-information: Z is "
        "selection minus the total. Try the sliders.|",
        "Can any Q make Z positive?",
        ("Yes, some Q can", "No"),
        1,
        "−Z is an average of KL divergences, one inside each fiber, and none can be negative. So "
        "Z is at most 0, which it reaches here, where Q has the prior's cuts.",
        "On any board, Z is at most 0. It is 0 only where Q has the prior's cuts.",
        after=h1_with(0.3, 0.3, 0.2, 0.2),
        veiled_before=("symmetrized",),
        veiled_after=("symmetrized",),
    ),
    BoardStep(
        "The cheapest twin, Q★",
        "This prior has uneven cuts, and Q has even ones.",
        "Of all posteriors with Q's widths, and so with Q's predictions, which costs least?",
        ("Even cuts", "The prior's cuts", "All on the likeliest θ"),
        1,
        "That is Q★: Q's widths with P's cuts. The total drops from {total} to {after[total]}, "
        "the selection term alone. What costs is mismatch with the prior, not concentration.",
        "On any board, Q★ is the middle mosaic: Q's widths with P's cuts. No posterior with those "
        "widths costs less.",
        before=_SKEWED,
        after=replace(_SKEWED, posterior=(0.54, 0.06, 0.08, 0.32)),
        veiled_before=("symmetrized",),
    ),
    BoardStep(
        "The behavior map",
        "Suppose that other configurations behave alike, while P and Q stay as they are.",
        "If θ1 is grouped with θ3, and θ2 with θ4, what happens to the total?",
        ("It falls", "It stays", "It rises"),
        1,
        "It is still {after[total]}, but the two terms have swapped. The total belongs to P and "
        "Q. The split also depends on which configurations behave alike.",
        "On any board, the total belongs to P and Q alone. Only its split depends on which "
        "configurations behave alike.",
        after=PRESETS["regrouped"].scenario,
    ),
    BoardStep(
        "The bound",
        "Say Q's risk on {n} examples is {risk}. With {confidence} confidence, the PAC-Bayes "
        "bound then certifies a true risk of at most {classical}. Q★ predicts alike and "
        "sheds {share} of the KL.",
        "What does Q★'s certificate say?",
        ("Close to 0", "Close to {risk}", "Close to {classical}"),
        2,
        "It says {tightened}. Here most of the gap comes from the small sample, not from the KL. "
        "Z pays off where fibers are huge, as they are in a neural network.",
        "On any board, Q★ has Q's risk and no larger a KL, so its certificate is no worse.",
        after=h1_with(0.3, 0.3, 0.2, 0.2),
    ),
)


def five_minutes(unit: str) -> Lesson:
    ending = Step(
        "That is the whole idea",
        "KL = the price of the widths + the price of the cuts, and predictions depend on the "
        "widths alone. The course, on the Lessons page, goes on to where that pays.",
        _board(H1_WITH_RISKS, (), "mosaics"),
    )
    steps = (step.written(unit) for step in BOARD_STEPS)
    return Lesson("The split in five minutes", (*steps, ending))
