"""The course's steps on views. Their words hold at every notch of their sliders."""

from zviz.course.address import link_to
from zviz.course.guesses import RIGHT, guesses
from zviz.course.lesson import Step

WHY = Step(
    "The best fit can be wrong",
    "We want to tell who passes an exam from the hours they studied. Each **rule** is a cut-off, "
    "such as “predict a pass from 5 hours on”.\n\n"
    "Each mark in the picture is a student from last year. Together they are our **sample**. We "
    "try many cut-offs, and keep the rule that makes the fewest mistakes on the sample.\n"
    "---\n"
    "Next year, we will use this rule on new students.",
    link_to("bounds", view="why"),
    "How does a rule that was picked in this way usually do on new students?",
    "We picked the rule because it suits this sample, so a part of its success is usually luck.\n\n"
    "A **certificate** is a guarantee that we work out from the sample alone: “on new students, "
    "the error rate is at most this”. It can be wrong, but for at most 5 samples in 100. Drag the "
    "slider: a large sample gives a far better guarantee.",
    **guesses(
        {
            "Just as well": "That would hold for a rule that we chose before seeing the sample.",
            "Worse": RIGHT,
            "Better": "That can happen by chance, but it is the exception.",
        }
    ),
    controls=("line_n",),
    pictures=("sample",),
    numbers=("empirical-risk",),
    answer_pictures=("errors",),
    answer_numbers=("empirical-risk", "true-risk", "classical-bound"),
)
SEARCH = Step(
    "Why the KL matters",
    "Now suppose that we choose among N rules. One is good, and the others only guess. We keep "
    "whichever does best on the sample.\n\n"
    "Our belief starts out even over the N rules, and ends up all on one. The KL of that move is "
    "log N. So the more rules we search, the larger the KL.\n"
    "---\n"
    "The certificate is worked out from the sample's size, the rule's errors on it, and the KL.",
    link_to("bounds", view="why", priced=True),
    "What should a larger KL do to the guarantee?",
    "The more rules we try, the likelier it is that a guesser wins by luck. The formula for the "
    "certificate, called a **PAC-Bayes bound**, allows for that: a larger KL gives a weaker "
    "guarantee.\n\n"
    "But what if many of the rules make the very same predictions? That comes next.",
    **guesses(
        {
            "Improve it": "More rules do fit the sample better, but that gain is luck.",
            "Nothing": "We keep only one rule, but the search has made it look too good.",
            "Weaken it": RIGHT,
        }
    ),
    controls=("rule_count",),
    pictures=("errors",),
    numbers=("total", "classical-bound"),
)
IDLE = Step(
    "Numbers that do nothing",
    "A number that learning may set, such as our cut-off, is a **parameter**. Let us give our rule "
    "three more parameters that it never uses. Each fiber now holds thousands of rules, and "
    "learning picks just one, so realization is large.\n"
    "---\n"
    "Q★ makes the same predictions as Q, so a certificate for Q★ also holds for Q. That lets us "
    "leave realization out.\n\n"
    "The picture shows both certificates. The **classical bound** uses the whole KL, and the "
    "**behavior-level bound** uses only selection. Lower is better.\n"
    "---\n"
    "Drag the slider to change the size of the sample.",
    link_to("bounds", source="idle"),
    "Where does leaving out realization help more?",
    "The formula divides the KL by the size of the sample. With a huge sample the KL hardly "
    "matters, and both bounds come close to the risk on new students. With a few dozen students, "
    "leaving out realization gives a much better guarantee.",
    **guesses(
        {
            "On a small sample": RIGHT,
            "On a huge sample": "A huge sample does give the best guarantee, but for both bounds.",
        }
    ),
    controls=("n",),
    pictures=("bounds",),
    numbers=("classical-bound", "behavior-bound"),
)
SHUFFLE = Step(
    "A shuffled network",
    "Real models have large fibers too. A **neural network** turns an input x into an output f(x) "
    "by adding up a few simple curves. Each curve is called a **unit**.\n\n"
    "This network has four units, A to D. The numbers in the picture are its parameters, which "
    "are also called **weights**. Each unit has three.\n"
    "---\n"
    "Drag the slider to put the units in another order. The weights move with them.",
    link_to("symmetry", view="shuffle"),
    "Does the network's output change?",
    "A sum does not depend on its order, so all 24 orders lie in one fiber. Picking one of them "
    "adds only realization.",
    **guesses({"Yes": "Other weights usually do change the output.", "No": RIGHT}),
    controls=("order",),
    pictures=("weights",),
    numbers=("distance",),
    answer_pictures=("weights", "function"),
    answer_numbers=("distance", "change"),
)
LINES = Step(
    "Fibers of real numbers",
    "Take a rule with two parameters, a and b, whose cut-off is a + b. Each point in the picture "
    "is one such rule. All the points on a gray line have the same sum, so each line is a "
    "fiber.\n\n"
    "A belief is now a cloud. Its inner ring holds the likeliest rules.\n"
    "---\n"
    "One slider moves the cloud Q along the lines, and the other across them.",
    link_to("continuous", map="sum"),
    "When Q moves along the lines, which part of the KL changes?",
    "Along a line the cut-off stays the same, so no prediction changes, and selection holds still. "
    "Across the lines it is the other way round: the cut-off changes, so selection moves, and "
    "here realization holds still.",
    **guesses(
        {
            "Selection": "Q does reach other rules, but they have the same cut-offs as before.",
            "Realization": RIGHT,
            "Both": "Both a and b change, but selection depends only on their sum.",
        }
    ),
    controls=("along", "across"),
    pictures=("plane",),
    numbers=("selection", "realization"),
)
TRAINED = Step(
    "A trained network",
    "Here a real network with 16 units learns to tell two kinds of dots apart. Its belief Q is a "
    "cloud of networks, and each thin line is the border that one of them draws. Drag the slider "
    "to replay the learning.\n"
    "---\n"
    "By the end, Q has settled on which unit does which job. That is a part of its KL.",
    link_to("network", view="training"),
    "May the certificate leave that part out?",
    "Order changes no prediction, so that part is realization. It is hard to compute exactly, so "
    "we leave out only as much as we can prove. The network stays as it is, and by the end of "
    "the learning its guarantee is better.",
    **guesses(
        {"Yes": RIGHT, "No": "The network did learn that order, but any other would do as well."}
    ),
    controls=("step",),
    pictures=("boundaries",),
    numbers=("total",),
    answer_pictures=("split",),
    answer_numbers=("classical-bound", "behavior-bound"),
)
BREAK = Step(
    "Where it breaks",
    "Why not cheat, and call all of our rules one fiber? Then selection would be 0, and the "
    "guarantee would look very good.\n\n"
    "Let us try it on rules that each guess by flipping a coin. We keep the one that does best on "
    "the sample. A certificate **misses** if the rule then does worse than it guaranteed.\n"
    "---\n"
    "An honest certificate misses on at most 5% of samples. The coins are all equally bad: each "
    "is wrong half of the time.",
    link_to("bounds", view="break"),
    "Does the cheat stay within 5% too?",
    "With a thousand coins it misses far more often. Each coin has its own luck on the sample, "
    "and the cheat ignores our search among them. Rules belong in one fiber only if they agree "
    "about every student.",
    **guesses(
        {"Yes": "The coins do have the same risk, but not the same predictions.", "No": RIGHT}
    ),
    controls=(),
    pictures=(),
    numbers=(),
    answer_controls=("coins",),
    answer_pictures=("misses",),
    answer_numbers=("cheat-misses",),
)
ENDING = Step(
    "Now test yourself",
    "The KL measures how far our belief moved, and a larger KL gives a weaker guarantee.\n\n"
    "It splits exactly into two parts. **Behavior selection** is about what we predict. "
    "**Realization** is about which of the rules that agree we happen to use.\n\n"
    "A certificate needs only the first part. The exercises let you try this for yourself.",
    "/Exercises",  # without settings, so that it leads to the visitor's own worksheet
    controls=(),
    pictures=(),
    numbers=(),
)
