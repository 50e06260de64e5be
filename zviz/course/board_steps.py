"""Our steps on the board. Their words hold in every state that their controls can reach."""

from dataclasses import replace

from zviz.core.bounds.pac_bayes import pac_bayes_bound
from zviz.core.finite.split import expected_risk
from zviz.course.address import link_to
from zviz.course.guesses import RIGHT, guesses
from zviz.course.lesson import Step
from zviz.space.presets import H1_WITH_RISKS, PRESETS
from zviz.space.scenario import Scenario
from zviz.text import divergence, fixed, rounded_up

SAMPLE_SIZE = 100
DELTA = 0.05

_H1 = H1_WITH_RISKS
_SKEWED = replace(PRESETS["skewed"].scenario, posterior=(0.3, 0.3, 0.2, 0.2))
_BOTH = ("prior", "posterior")
_TERMS = ("total", "selection", "realization")
_UNNAMED = ("z", "star")  # until a step has explained Z and Q★
_TOTAL, _SELECTION = divergence(_H1.split.total), divergence(_H1.split.selection)
_RISK = expected_risk(_H1.split, _H1.fiber_risks) or 0.0
_CLASSICAL, _TIGHTENED = (
    rounded_up(pac_bayes_bound(empirical_risk=_RISK, kl=kl, n=SAMPLE_SIZE, delta=DELTA))
    for kl in (_H1.split.total, _H1.split.selection)
)


def _board(scenario: Scenario, *veiled: str, picture: str = "mosaics") -> str:
    changed = {} if scenario == _H1 else {"scenario": scenario.to_json()}
    return link_to("split", **changed, veiled=veiled, picture=picture)


def _with(*posterior: float) -> Scenario:
    return replace(_H1, posterior=posterior)


BARS = Step(
    "What a KL divergence is",
    "Suppose that there are only four rules, θ1 to θ4. (The letter is theta.) We give each rule a "
    "share of our belief, and the shares add up to 1.\n\n"
    "Our belief before we see the sample is the **prior**, P. Here it is even. Our belief "
    "afterwards is the **posterior**, Q. In the picture, p and q are one rule's two shares.\n"
    "---\n"
    "The **KL divergence**, or just the KL, measures how far our belief has moved from P to Q.\n\n"
    "Each rule gets a bar of length q · log(q / p), where log is the natural logarithm. The KL is "
    "the sum of the bars. It is written KL(Q‖P), and its unit is called the nat.\n"
    "---\n"
    "A rule that loses a part of its share gets a negative bar. Drag the slider to move belief.",
    _board(_with(0.4, 0.2, 0.25, 0.15), picture="bars"),
    "Can the sum of the bars fall below zero?",
    "Belief that leaves one rule must go to another, and the bars of the gains always outweigh "
    "those of the losses. So the KL is 0 when Q equals P, and above 0 for any other Q.",
    **guesses({"Yes": "It is true that single bars can be negative.", "No": RIGHT}),
    controls=("first-slider",),
    pictures=("bars",),
    numbers=(),
)
CONFIGURATIONS = Step(
    "Configurations",
    "We predict who passes an exam from the hours they studied, with one of four rules, θ1 to "
    "θ4. Each way to set a rule's numbers is called a **configuration**.\n\n"
    "Learning moves our belief in them from the **prior** P to the **posterior** Q. In the "
    "picture, a rule's area is our belief in it. So far, Q equals P.",
    _board(_with(*_H1.prior), "total", *_UNNAMED),
    "If Q puts all its belief on θ1 and θ3, what will KL(Q‖P) be?",
    "The KL measures how far belief has moved. It is 0 only when Q equals P, and the larger it "
    "is, the less we can guarantee about new students.",
    **guesses(
        {
            "Below zero": "θ2 and θ4 do lose belief, but the gains of θ1 and θ3 count for more.",
            "Zero": "Both beliefs do add up to 1, but they share it out differently.",
            "Above zero": RIGHT,
        }
    ),
    controls=(),
    pictures=_BOTH,
    numbers=("total",),
    answer_link=_board(_H1, *_UNNAMED),
)
FIBERS = Step(
    "Rules that always agree",
    "Here are our four rules, where x is the hours studied. θ1 predicts a pass if x ≥ 2. θ2 "
    "counts half hours, and predicts a pass if 2x ≥ 4. They agree about every student!\n\n"
    "We say that θ1 and θ2 have the same **behavior**, A. Likewise, θ3 and θ4 have behavior B. All "
    "the rules with one behavior form a **fiber**.\n"
    "---\n"
    "A rule's **risk** is its chance of a wrong prediction. To predict with Q, we draw a rule by "
    "our belief in it. Say that Q gives 0.6 to θ1 and 0.4 to θ3.",
    _board(_H1, *_UNNAMED, picture="strip"),
    "If θ1's share moves to θ2, what happens to the risk of Q?",
    "θ2 makes exactly the mistakes that θ1 makes. This picture of Q has a column for each fiber, "
    "and a rule's area is our belief in it. Drag an orange handle: belief moves inside one "
    "fiber, and the risk does not change.",
    **guesses(
        {
            "It falls": "θ2 looks more precise, as it counts half hours, but it predicts the same.",
            "It stays": RIGHT,
            "It rises": "Q did not believe in θ2, but that does not make θ2 a worse rule.",
        }
    ),
    controls=(),
    pictures=("strip",),
    numbers=("risk",),
    answer_link=_board(_with(0, 0.6, 0.4, 0), *_UNNAMED, picture="strip"),
    answer_controls=("cuts",),
    answer_pictures=("posterior",),
)
WIDTHS = Step(
    "Choosing a behavior",
    "A column's **width** is our belief in its behavior. The **cut** across a column shows how its "
    "rules share that belief.\n\n"
    "From P to Q, two things have changed. Column A has grown a little wider. And in each column, "
    "one rule has taken all of the belief.\n"
    "---\n"
    f"Together, these two changes give a KL of {_TOTAL}. Only the new widths affect what we "
    "predict.",
    _board(_H1, "selection", *_UNNAMED),
    "How much of this KL comes from the new widths?",
    f"Widening A from 0.5 to 0.6 accounts for only {_SELECTION}. This part of the KL is called "
    "**behavior selection**, and it is always blue. Drag the blue handle: the further the widths "
    "are from P's, the larger it gets.",
    **guesses(
        {
            "Almost none": RIGHT,
            "About half": "There are two changes, but they are far from equal in size.",
            "Almost all": "The widths matter most to us, but the KL counts every move of belief.",
        }
    ),
    controls=(),
    pictures=_BOTH,
    numbers=("total", "selection"),
    answer_link=_board(_H1, *_UNNAMED),
    answer_controls=("widths",),
)
CUTS = Step(
    "Choosing among rules that agree",
    "The rest of the KL comes from the cuts, which say how the rules in a fiber share its belief. "
    "This part is called **realization**, because it is about which rule realizes a behavior. It "
    "is always orange.",
    _board(_H1, *_UNNAMED),
    "If Q shares column A evenly between θ1 and θ2, which part of the KL changes?",
    "Sharing A evenly brings Q closer to P inside that fiber, so realization falls. Drag the "
    "orange handles. Selection never moves, and the two parts always add up to the whole KL. "
    "This exact split is the main result of the lesson.",
    **guesses(
        {
            "Selection": "Belief does move, but it stays inside column A, so no width changes.",
            "Realization": RIGHT,
            "Both": "The whole KL does change, but selection depends only on the widths.",
        }
    ),
    controls=(),
    pictures=_BOTH,
    numbers=_TERMS,
    answer_link=_board(_with(0.3, 0.3, 0.4, 0), *_UNNAMED),
    answer_controls=("cuts",),
)
CHAIN = replace(
    CUTS,
    answer="Sharing A evenly lowers realization, and selection holds. The two parts always add up "
    "to the whole KL, because a logarithm turns width × cut into a sum.",
    answer_controls=(),
    answer_pictures=("chain",),
    answer_numbers=(),
)
SIGN = Step(
    "The sign of Z",
    "Start from the whole KL, and step back to behavior selection alone. That step is called the "
    "**Z-information**, or just Z. So Z is selection minus the whole KL. Drag the handles, and "
    "watch it.",
    _board(_H1, "star"),
    "Can any Q make Z positive?",
    "Z is minus realization. Realization is an average of KL divergences, one for each fiber, and "
    "no KL is ever negative. So Z is at most 0. It reaches 0 when Q cuts its columns just as P "
    "does.",
    **guesses(
        {
            "Yes, some Q can": "The word information suggests a positive number, but Z never is.",
            "No": RIGHT,
        }
    ),
    controls=("widths", "cuts"),
    pictures=(*_BOTH, "bar"),
    numbers=_TERMS,
    answer_link=_board(_with(0.3, 0.3, 0.2, 0.2), "star"),
)
STAR = Step(
    "The best cuts",
    "Here is another prior, which favors θ1 in column A and θ4 in column B. We may move Q's cuts "
    "as we like, because they change no prediction.",
    _board(_SKEWED, "z"),
    "Which cuts give Q the smallest KL?",
    "With P's cuts, realization is 0 and only selection is left. The posterior that has Q's widths "
    "and P's cuts is called **Q★** (say “Q star”). Drag an orange handle: any other cut gives a "
    "larger KL.",
    **guesses(
        {
            "Even cuts": "Even cuts look neutral, but the KL compares Q with P, which is uneven.",
            "The prior's cuts": RIGHT,
            "All on P's favorite": "That leans the same way as P, but further than P does.",
        }
    ),
    controls=(),
    pictures=_BOTH,
    numbers=_TERMS,
    answer_link=_board(replace(_SKEWED, posterior=(0.54, 0.06, 0.08, 0.32)), "z"),
    answer_controls=("cuts",),
)
MAP = Step(
    "Other fibers, another split",
    "We are back at the even prior. Now imagine four other rules, of which θ1 agrees with θ3, and "
    "θ2 agrees with θ4. Each rule keeps its share of belief, in P and in Q.",
    _board(_H1, "z"),
    "What happens to the whole KL when the fibers change like this?",
    f"The KL is still {_TOTAL}, as it compares the two beliefs rule by rule. But its parts have "
    "swapped. Q now puts all of its belief on one behavior, so nearly all of the KL is behavior "
    "selection.",
    **guesses(
        {
            "It falls": "Realization does fall, but selection rises by just as much.",
            "It stays": RIGHT,
            "It rises": "Selection does rise, but realization falls by just as much.",
        }
    ),
    controls=(),
    pictures=_BOTH,
    numbers=_TERMS,
    answer_link=_board(PRESETS["regrouped"].scenario, "z"),
)
BOUND = Step(
    "What Q★ can guarantee",
    f"Say that Q's risk on a sample of {SAMPLE_SIZE} students is {fixed(_RISK)}. A PAC-Bayes bound "
    f"then guarantees, with {1 - DELTA:.0%} confidence, a risk of at most {_CLASSICAL} on new "
    f"students. Q★ predicts the same, and its KL is only {_SELECTION}.",
    _board(_H1, "z"),
    "What does the bound guarantee for Q★?",
    f"For Q★, which now stands in Q's place, it guarantees a risk of at most {_TIGHTENED}. Here we "
    "leave out less than one nat, which gains little. The gain is far larger where the fibers are "
    "huge, as they are in a neural network.",
    **guesses(
        {
            "Close to 0": "The KL is close to 0, but a guarantee starts from the sample's risk.",
            f"Close to {fixed(_RISK)}": "Even with a KL of 0, a small sample may mislead us.",
            f"Close to {_CLASSICAL}": RIGHT,
        }
    ),
    controls=(),
    pictures=_BOTH,
    numbers=_TERMS,
    answer_link=_board(_with(0.3, 0.3, 0.2, 0.2), "z"),
)
ENDING = Step(
    "That is the whole idea",
    "The KL is behavior selection plus realization. Selection comes from the widths, and "
    "realization from the cuts. Only the widths affect what we predict. The course, on the "
    "Lessons page, goes on to show what that gains.",
    _board(_H1),
    controls=("widths", "cuts"),
    pictures=("prior", "symmetrized", "posterior"),
    numbers=_TERMS,
)
