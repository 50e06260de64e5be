"""The guide's steps on views: the paper's bounds, its geometry, and what it leaves open."""

import math
from typing import Any

from zviz.core.symmetry.orbit import ORDERS
from zviz.course.address import link_to
from zviz.course.board_steps import board_link
from zviz.course.guesses import RIGHT, guesses
from zviz.course.lesson import Step
from zviz.course.notation import written
from zviz.space.presets import PRESETS
from zviz.text import fixed

_TO_DRAW: dict[str, Any] = {"controls": ("n", "resample"), "pictures": ("bounds",), "numbers": ()}
_A_CHEAT: dict[str, Any] = {"answer_controls": ("coins",), "answer_pictures": ("misses",)}
_BOUND = r"""
$$\live{risk-divergence}{@KL(\hat L_S(Q)\|L(Q))}\le \tfrac1n{\big(@complexity+
  \log\tfrac{2\sqrt{n}}{\delta}\big)}$$
\if{risk-divergence > @budget} The right side is only $\value{@budget}$. So this is one of the
  samples on which $\delta$ allows a miss.
\else Here $Q$ is the best fit among @models, and $\delta=0.05$. The right side is
  $\value{@budget}$. Try other sizes and samples: a miss is far rarer than $\delta$ allows.
"""
_MISSES = r"""
\if{cheat-misses > 50} The bound misses on $\value{cheat-misses}$ samples, which is more than
  $\delta=0.05$ allows. @honest misses on $\value{valid-misses}$.
\else With so few rules it misses on only $\value{cheat-misses}$ samples, but nothing guarantees
  that. Drag the slider to add rules.
"""
_SAME_RISKS = r"""
$$L(\theta)=L(\theta'),\quad \live{start-risk}{\hat L_S(\theta)}=\live{risk}{\hat L_S(\theta')}$$
Here $\theta$ is a small network, $\theta'$ is what you make of it, and our loss is the squared
  error.
\if{change > 0} The output has moved by $\value{change}$, so $\theta'$ has left the fiber. The
  condition fails, and the losses may differ.
"""


def _written(text: str, **values: object) -> str:
    shared = {"bound": _BOUND, "misses": _MISSES, "same_risks": _SAME_RISKS}
    return written(text, **{name: each.strip() for name, each in shared.items()}, **values)


LOSS_INVARIANCE = Step(
    "Lemma 1, loss invariance",
    _written(r"""
Equivalent configurations have the same risk, $L$ on new data and $\hat L_S$ on the sample $S$. If
  $\theta\sim\theta'$, then
@same_risks
\else Try to change the loss by reordering the units. Then nudge one weight.
---
The paper's introduction allows any measurable $\beta$. This lemma needs a little more: the loss on
  each example must depend on $\theta$ only through $\beta(\theta)$.

That holds when $\beta$ records the predictions, as it does in the paper's examples, and here.
  Theorem 3's stop shows what goes wrong otherwise.
"""),
    link_to("symmetry", view="shuffle"),
    controls=("order", "nudge"),
    pictures=("function",),
    numbers=(),
)
CLASSICAL_BOUND = Step(
    "Theorem 2, the classical bound",
    _written(
        r"""
Choose $P$ independently of the sample $S\sim\mathcal{D}^n$. With probability at least ${1-\delta}$
  over $S$, for all $Q$ at once,
@bound
---
The KL on the left compares two coins, whose chances are the two risks. The largest $L(Q)$ that
  passes is the classical bound in this chart, now $\value{classical-bound}$. The loss must lie
  between 0 and 1.
""",
        complexity="@TOTAL",
        models="small perceptrons",
        budget="classical-budget",
    ),
    link_to("bounds"),
    "Does the theorem still hold if we choose the prior after seeing the sample?",
    _written(
        r"""
Take many rules that each guess the labels at random. We keep the best on the sample, and move the
  prior onto it, so that the KL is 0.
@misses
""",
        honest="With an even prior, fixed in advance, it",
    ),
    **guesses({"Yes": "That would let us pick a prior that equals Q.", "No": RIGHT}),
    answer_link=link_to("bounds", view="break", cheat="prior"),
    **_TO_DRAW,
    **_A_CHEAT,
)
BEHAVIOR_BOUND = Step(
    "Theorem 3, the bound on behaviors",
    _written(
        r"""
Choose $P$ independently of the sample $S\sim\mathcal{D}^n$, and let $\beta$ record the predictions.
  With probability at least ${1-\delta}$ over $S$, for all $Q$ at once,
@bound
---
This is Theorem 2 on the space of behaviors. For any other $\beta$, we spell out two conditions: it
  must not depend on the sample, and the loss on each example must be constant on each fiber.
""",
        complexity="@SELECTION",
        models="small perceptrons",
        budget="behavior-budget",
    ),
    link_to("bounds"),
    "Is it enough if a fiber's members have the same true risk?",
    _written(
        r"""
Take many rules that each guess the labels at random, so all have a true risk of 1/2. We call them
  one fiber, which makes selection 0, and keep the best on the sample.
@misses
""",
        honest=r"For $Q^\star$, which picks any of the rules and so fits the sample worse, it",
    ),
    **guesses({"Yes": "Such members can still differ on the sample, by luck.", "No": RIGHT}),
    answer_link=link_to("bounds", view="break"),
    **_TO_DRAW,
    **_A_CHEAT,
)
BOUND_WITH_Z = Step(
    "Corollary 2, the bound with Z",
    _written(
        r"""
Put Proposition 3 into Theorem 3, and keep the conditions of both. With probability at least
  ${1-\delta}$ over $S$, for all $Q$ at once,
@bound
As $Z\le0$, this is never looser than Theorem 2.
""",
        complexity="@TOTAL+@Z",
        models="threshold rules with unused parameters",
        budget="behavior-budget",
    ),
    link_to("bounds", source="idle"),
    **_TO_DRAW,
)
MULTIPLICITY = Step(
    "Proposition 5, symmetric copies",
    _written(
        r"""
Say that a symmetry makes $m$ copies of one configuration, and that this orbit is the whole fiber
  $F_k$. If $P(\cdot|k)$ is uniform on it, then
$$0\le\live{realization}{@WITHIN}\le\live{most}{\log m}$$
Here $m=@m$, for the orders of four hidden units. Drag the slider, and try to leave that range.
""",
        m=len(ORDERS),
    ),
    link_to("symmetry", view="spread"),
    "Does the upper limit still hold if the prior is uneven on the orbit?",
    _written(
        r"""
This orbit has $m=2$, so $\log m$ is @shown. But the prior gives θ2 only 0.1.
\if{realization > @limit} The KL is $\value{realization}$, which is above $\log m$. Without a
  uniform prior, the limit fails.
\else The KL is $\value{realization}$. Drag the orange handle up, so that $Q$ believes more in θ2,
  and watch it pass $\log m$.
""",
        shown=fixed(math.log(2)),
        limit=math.log(2),
    ),
    **guesses({"Yes": "An uneven prior gives some member less than 1/m.", "No": RIGHT}),
    controls=("used",),
    pictures=("orbit",),
    numbers=(),
    answer_link=board_link(PRESETS["mismatch"].scenario),
    answer_controls=("cuts",),
    answer_pictures=("prior", "posterior"),
)
FLAT_DIRECTIONS = Step(
    "Proposition 6, flat directions",
    _written(r"""
Let $\mathcal{L}$ be differentiable, and depend on $\theta$ only through its behavior. Let a
  differentiable curve $\gamma$ stay inside $F_k$, with $\gamma(0)=\theta$ and $\gamma'(0)=v$. Then
$$\live{slope}{\nabla\mathcal{L}(\theta)^{\top}v}=0$$
\else The gradient is about $\value{gradient}$, and $v$ about $\value{tangent}$. Move the dot with
  the sliders, and try to spoil their right angle.
---
It matters that $\mathcal{L}$ depends only on the behavior. Weight decay, $\|\theta\|^2$, depends on
  more, and its slope along $v$ is now $\value{decay-slope}$.

The converse fails, too: at a smooth minimum every direction is flat to first order, along the fiber
  or not. And, as the paper warns, $Z$ is no measure of flatness.
"""),
    link_to("continuous", view="gradient"),
    controls=("along", "across"),
    pictures=("plane",),
    numbers=(),
)
LOSS_ON_FIBERS = Step(
    "Proposition 7, loss on a fiber",
    _written(r"""
This is Lemma 1, said of fibers: a step inside one, however long, changes neither risk. For any
  behavior $k$ and any $\theta,\theta'\in F_k$,
@same_risks
\else Rescaling these ramp-shaped units stays inside the fiber. Try to change the loss that way, and
  then nudge one weight.
"""),
    link_to("symmetry", view="shuffle", activation="relu"),
    controls=("scale", "nudge"),
    pictures=("function",),
    numbers=(),
)
ENTROPY_AND_VOLUME = Step(
    "Proposition 8, entropy and volume",
    _written(r"""
Measure $F_k$ with a **reference measure** $\mu_k$, our ruler, so that
  $0<\operatorname{Vol}(F_k)<\infty$. Let $H_k(Q)$ be the entropy of $Q(\cdot|k)$, and let
  $P(\cdot|k)$ be uniform, both with respect to $\mu_k$. Then
$$\live{within-fiber}{@WITHIN} @EQUALS
  \live{log-volume}{\log\operatorname{Vol}(F_k)}-\live{entropy}{H_k(Q)}$$
\if{ruler = 4} By this uneven ruler the prior is not uniform. The condition fails, and so does the
  identity. The KL stays as it was.
\else The strokes on the circle are the ruler. Change it, and try to move the KL on this circle.
"""),
    link_to("continuous", view="volume"),
    controls=("ruler",),
    pictures=("plane",),
    numbers=(),
)
PERMUTATIONS = Step(
    "Example H.2, hidden units",
    _written(r"""
Let a fiber be the $h!$ orders of $h$ hidden units. The prior is even on them, and the posterior
  sits on one. If that holds in $\pi_Q$-almost every fiber, then
$$-\mathcal{Z}_{\mathrm{PB}}=\live{realization}{\log(h!)}=\live{stirling}{h\log
  h-h}+\live{stirling-rest}{O(\log h)}$$
Drag $h$ to 10 and to 100, for the paper's two values.
"""),
    link_to("symmetry", view="count"),
    "Is it still log h! when the posterior is a cloud?",
    _written(r"""
The paper calls its setting idealized. It needs a prior that treats the units alike, and copies of
  $Q$ that do not overlap. Here $h=2$, so $\log(h!)$ is $\value{most}$. Widen the cloud, and $-Z$
  falls from there towards 0. Now it is about $\value{realization}$.
"""),
    **guesses({"Always": "A wide cloud covers more than one order.", "Not always": RIGHT}),
    controls=("units",),
    pictures=("price",),
    numbers=(),
    answer_link=link_to("symmetry", view="overlap"),
    answer_controls=("width",),
    answer_pictures=("copies",),
)
INFORMATION = Step(
    "Section 8.3, information",
    _written(r"""
The paper leaves bounds by information to future work, so this example is ours. From $\value{flips}$
  flips, a learner guesses a coin's likelier side. It may also note its sample $S$ in a parameter
  that no prediction uses. The **mutual information** of $S$ and $\theta$ splits as the KL does:
$$\live{total}{I(S;\theta)} @EQUALS \live{selection}{I(S;\beta(\theta))} +
  \live{realization}{I(S;\theta|\beta(\theta))}$$
\else Let the learner note its sample more often, and try to move the blue term.
---
For a loss between 0 and 1, Xu and Raginsky (NeurIPS 2017) bound the average gap between the true
  risk and the risk on the sample. The loss depends only on the guess, so the first term serves:
$$\live{gap}{\mathbb{E}[L-\hat L_S]}\le\live{behavior-bound}{\sqrt{I(S;\beta(\theta))/(2n)}}$$
With all of $I(S;\theta)$, the bound would be $\value{classical-bound}$. Notes raise that, but the
  true gap does not move.
"""),
    link_to("bounds", view="information"),
    controls=("note_chance",),
    pictures=("gap",),
    numbers=(),
)
STILL_OPEN = Step(
    "Section 8.3, calibration and robustness",
    _written(r"""
The paper only asks about these, so this example is ours. Where a fiber's members agree on every
  input, $Q$ and $Q^\star$ give each prediction the same chance. So they are equally calibrated.

Noise in the weights can still tell them apart. Here the behavior is the product $ab$. Its mean
  squared slope says how far a little noise moves it:
$$\live{sensitivity}{\mathbb{E}_Q\|\nabla\beta\|^2}\qquad\live{star-sensitivity}{\mathbb{E}_{Q^\star}\|\nabla\beta\|^2}$$
\else Slide $Q$ along the fibers. No prediction changes, but its sensitivity does.
---
The paper leaves open how the number of realizations relates to generalization, robustness and
  calibration in large models, and one small example does not settle that.

Also open are good estimates of $Z$ for large networks, behaviors that only nearly agree, and
  whether training favors large fibers. The pages Network, Bounds and Symmetry each try a small
  case.
"""),
    link_to("continuous", along=0.5),
    controls=("along",),
    pictures=("plane",),
    numbers=(),
)
