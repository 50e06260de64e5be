"""The guide's steps on the board: the paper's notation, its split, and its finite example."""

from dataclasses import replace

from zviz.course.board_steps import CLASSICAL, RISK, SAMPLE_SIZE, TIGHTENED, board_link
from zviz.course.lesson import Step
from zviz.course.notation import written
from zviz.space.presets import H1, H1_WITH_RISKS, PRESETS, toy_space
from zviz.space.scenario import Scenario
from zviz.space.strip import H1_RULES
from zviz.text import fixed, listed

_MIXED = (0.45, 0.15, 0.1, 0.3)
_EVEN_PRIOR = replace(H1, posterior=_MIXED)
_SKEWED = replace(PRESETS["skewed"].scenario, posterior=(0.3, 0.3, 0.2, 0.2))
_NO_FOURTH = toy_space("AABB", posterior=(0.5, 0.1, 0.4, 0), prior=(0.25, 0.25, 0.5, 0))
_NO_B = toy_space("AABB", posterior=(0.8, 0.2, 0, 0), prior=(0.5, 0.5, 0, 0))
_SIX = replace(PRESETS["three"].scenario, risks=())
_VALUES = {
    "first": H1_RULES[0],
    "second": H1_RULES[1],
    "posterior": listed(H1.posterior),
    "widths": listed(H1.split.q.masses),
    "width": H1.split.q.masses[0],
    "risk": fixed(RISK),
    **{f"risk_{label.lower()}": fixed(risk) for label, risk in H1_WITH_RISKS.risks},
    "exact": fixed(H1.split.total, 6),
    "rounded": fixed(H1.split.total, 4),
    "n": SAMPLE_SIZE,
    "classical": CLASSICAL,
    "tightened": TIGHTENED,
}
_HANDLES = ("widths", "cuts")
_BOTH = ("prior", "posterior")


def _step(
    title: str,
    text: str,
    scenario: Scenario,
    pictures: tuple[str, ...] = _BOTH,
    controls: tuple[str, ...] = _HANDLES,
) -> Step:
    opens_on = next((each for each in ("map", "landscape") if each in pictures), "mosaics")
    link = board_link(scenario, picture=opens_on)
    return Step(
        title, written(text, **_VALUES), link, controls=controls, pictures=pictures, numbers=()
    )


KEY = _step(
    "The paper's notation",
    r"""
Point at a symbol, or tap it, and the picture lights what it stands for.
- $\point{configurations}{\Theta}$ holds all configurations $\theta$.
- $\point{map}{\beta:\Theta\to\mathcal{K}}$, the arrows, gives each one its behavior $k$ in
  $\point{behaviors}{\mathcal{K}}$.
- $\point{fibers}{F_k=\beta^{-1}(k)}$, a bag or a column, is a fiber.
- $@P$ is the prior on $\Theta$, and $@Q$ the posterior.
- $\point{widths}{\pi_Q=\beta_{\#}Q}$, the widths, is the **pushforward** of $Q$. Here it is
  $\value{widths}$.
- $@Q_CUTS$, the cuts, is $Q$ inside one fiber.
---
To draw from $Q$, pick a column by its width, and then a member by its share of that column. That is
  $Q$'s **disintegration**:
$$Q(d\theta)=\point{cuts}{Q(d\theta|k)}\,\point{widths}{\pi_Q(dk)}$$
For it to exist, the paper takes $\Theta$ and $\mathcal{K}$ to be standard Borel spaces, and $@BETA$
  to be measurable. A finite board always qualifies.

Drag a blue handle to change the widths, and an orange one to change the cuts.
""",
    _EVEN_PRIOR,
    ("map", "posterior"),
)
EQUIVALENCE = _step(
    "Definition 1, behavioral equivalence",
    r"""
Two configurations are **behaviorally equivalent** when $@BETA$ gives them the same behavior:
$$\theta\sim\theta'\iff\live{behavior-1}{\beta(\theta)}=\live{behavior-2}{\beta(\theta')}$$
Each class of equivalent configurations is a fiber $\point{fibers}{F_k}$. Here $\theta$ is the rule
  @first, and $\theta'$ is @second.
\if{behavior-1 != behavior-2} Under this map they are not equivalent, although they always agree.
  The definition follows $\beta$, whatever that records.
\else They are equivalent now. Drag one of them into another bag.
""",
    # With Q equal to P, the board has no KL to speak of yet.
    replace(H1, names=tuple(map(str, H1_RULES)), posterior=H1.prior),
    ("map",),
    ("regroup",),
)
SUFFICIENCY = _step(
    "Proposition 1, behavioral sufficiency",
    r"""
Two posteriors with the same widths have the same risks. If $@PI_Q=\pi_{Q'}$, then
$$L(Q)=L(Q'),\quad \live{risk}{\hat L_S(Q)}=\hat L_S(Q')$$
Here $Q'$ is example H.1's posterior, with widths @widths and a risk of @risk. The paper gives no
  risks, so we made up @risk_a for A and @risk_b for B.
\if{width-1 != @width} $Q$'s widths are now $\value{widths}$, so the condition fails, and the risks
  may differ.
\else The widths agree. Try to change the risk with the orange handles, and then with the blue one.
""",
    replace(H1_WITH_RISKS, posterior=_MIXED),
    ("posterior",),
)
SPLIT = _step(
    "Proposition 2, the split",
    r"""
This is the main result. Let $@KL(@Q\|@P)$ be finite, and disintegrate $Q$ and $P$ along $@BETA$.
  Then $@PI_Q\ll@PI_P$, so $Q$ uses no behavior that $P$ rules out, and
$$@TOTAL@EQUALS@SELECTION+@REALIZATION$$
\if{total = inf} $Q$ now believes in θ4, which $P$ rules out, so the condition fails. Both sides are
  ∞, a case that the paper allows for.
\else Try to break it with any handle. This prior gives θ4, the second member of B, no area. See
  what B's orange handle does.
---
$$@TOTAL@EQUALS@SELECTION + @REALIZATION$$
The paper calls the blue term behavior-selection, and the orange one realization-level. We say
  **selection** and **realization**.

It also reads the first as “uncertainty over predictive behavior”. That means how far $@PI_Q$ is
  from $@PI_P$, and not its entropy. Drag the blue handle to the middle: $Q$ is then as unsure of
  the behavior as it can be, and selection is 0.
""",
    _NO_FOURTH,
)
SPLIT_PROOF = _step(
    "Proposition 2, its proof",
    r"""
The paper cites the chain rule. We write it out, with $k=\beta(\theta)$. Drag any handle.
$$\live{total}{@SUM\frac{Q(\theta)}{P(\theta)}}$$
\pause
Each mass is a width times a cut:
$$=\live{factored}{@SUM\frac{\point{widths}{\pi_Q(k)}\,\point{cuts}{Q(\theta|k)}}{\point{prior-widths}{\pi_P(k)}\,\point{prior-cuts}{P(\theta|k)}}}$$
\pause
The log of a product is a sum:
$$=\live{width-logs}{@SUM\frac{\pi_Q(k)}{\pi_P(k)}} +
  \live{cut-logs}{@SUM\frac{Q(\theta|k)}{P(\theta|k)}}$$
\pause
Now add up fiber by fiber:
$$=@SELECTION+@REALIZATION$$
""",
    _EVEN_PRIOR,
)
DATA_PROCESSING = _step(
    "Corollary 1, data processing",
    r"""
Looking only at behaviors can never raise a KL:
$$@SELECTION\le@TOTAL$$
This is the **data processing** inequality for $@BETA$. It holds because the second term of
  Proposition 2 is never negative.
\if{realization = 0} The two sides are equal, as $Q$ now shares out every bag just as $P$ does.
\else Try to push the left side past the right one, by dragging discs into other bags.
""",
    _EVEN_PRIOR,
    ("map",),
    ("regroup",),
)
Z_INFORMATION = _step(
    "Definition 2, Z-information",
    r"""
The **PAC-Bayes Z-information**, or $Z$, is minus the average KL inside the fibers of $@BETA$:
$$@Z=-@REALIZATION$$
So it is never positive. It is 0 just when $@Q_CUTS=@P_CUTS$ for $@PI_Q$-almost every $k$.
\if{z = 0} $Z$ is 0, as $Q$ has $P$'s cuts in every fiber that it uses.
\else Try to make $Z$ positive with the orange handles. The dotted lines are $P$'s cuts.
---
The paper often reads $Z$ as how far $Q$ *concentrates* inside a fiber, relative to the prior. We
  say *mismatch with the prior*, because concentrating where the prior is high can lower the KL.

Inside A, this prior has the cuts (0.9, 0.1). The KL there is now $\value{within-1}$. Compare A's
  orange handle in the middle, where $Q$ is unsure, and at the bottom, where it is sure of θ1.
""",
    _SKEWED,
    ("prior", "areas"),
)
Z_IDENTITY = _step(
    "Proposition 3, the identity for Z",
    r"""
Put Definition 2 into Proposition 2, and rearrange. $Z$ is then no new divergence, but the
  difference of two that we know:
$$@Z@EQUALS@SELECTION-@TOTAL$$
As in Proposition 2, we assume a finite $@KL(@Q\|@P)$.
\if{total = inf} $Q$ now believes in θ4, which $P$ rules out, so the condition fails. Both sides are
  −∞, while selection stays finite.
\else Drag the handles. We compute the left side as in Definition 2, so the two sides check each
  other. What if $Q$ believes in θ4, at the foot of B?
""",
    _NO_FOURTH,
    (*_BOTH, "bar"),
)
BEST_CUTS = _step(
    "Theorem 1, the best cuts",
    r"""
The **fiber-symmetrized** posterior has $Q$'s widths and $P$'s cuts:
  $Q^\star(d\theta)=\int_{\mathcal{K}}P(d\theta|k)\,\pi_Q(dk)$. Then $\pi_{Q^\star}=\pi_Q$, and
$$\live{star-total}{@KL(Q^\star\|P)} = \live{selection}{@KL(\pi_Q\|\pi_P)} = \inf_{Q':\,\pi_{Q'} =
  \pi_Q}@KL(Q'\|P)$$
Every point of the square is such a $Q'$. We also assume $\pi_Q\ll\pi_P$, so that $P$ has cuts
  wherever $Q$ goes.
\if{realization = 0} The dot is on $Q^\star$, and its KL of $\value{total}$ is the least.
\else The dot's KL is $\value{total}$. Drag it, and try to get below $\value{star-total}$.
""",
    _SKEWED,
    ("landscape",),
    ("cuts", "symmetrize"),
)
BEST_CUTS_PROOF = _step(
    "Theorem 1, its proof",
    r"""
Drag any handle, and each line follows. $@STAR$ moves belief only inside fibers, so
$$\live{star-widths}{\pi_{Q^\star}}=\live{widths}{\pi_Q}$$
\pause
Its cuts are $P$'s, so Proposition 2 gives
$$\live{star-total}{@KL(Q^\star\|P)} = \live{star-selection}{@KL(@PI_Q\|@PI_P)} +
  \live{star-realization}{0}$$
\pause
For any $Q'$ with these widths, such as your $Q$,
$$\live{total}{@KL(Q'\|P)}@EQUALS@SELECTION+\live{realization}{@AVERAGE[@KL(\point{cuts}{Q'(\cdot|k)}\|@P_CUTS)]}$$
\pause
The last term is never negative, so no such $Q'$ does better than $Q^\star$.
""",
    _SKEWED,
    ("prior", "symmetrized", "posterior"),
)
GAP = _step(
    "Proposition 4, the complexity gap",
    r"""
Subtract selection from the whole KL, and $-Z$ remains:
$$@TOTAL-@SELECTION@EQUALS\live{realization}{-@Z_PB(Q\|P)}$$
In particular, $@KL(@PI_Q\|@PI_P)\le@KL(@Q\|@P)$. The paper says both of any $P$ and $Q$. For the
  identity, we also assume that selection is finite.
\if{selection = inf} $Q$ now uses B, which $P$ rules out. The left side is ${\infty-\infty}$, and
  $P$ has no cuts in B, so neither side has a value. The inequality still holds.
\else This prior rules out all of behavior B. Drag the orange handle, and then the blue one, to see
  why that matters.
""",
    _NO_B,
)
GENERAL_MAPS = _step(
    "Appendix G, any map",
    r"""
The split needs no predictions. Take any measurable map $\point{map}{r:\Theta\to\mathcal{R}}$ along
  which $Q$ and $P$ disintegrate, with $\pi_Q=Q\circ r^{-1}$ and $\pi_P=P\circ r^{-1}$. Then
$$@TOTAL@EQUALS@SELECTION+\live{realization}{\mathbb{E}_{r\sim\pi_Q}[@KL(Q(\cdot|r)\|P(\cdot|r))]}$$
\else The arrows, marked $\beta$, now stand for $r$. Drag discs into other bags, and try to find a
  map that breaks it.
---
What is special about $\beta$ is that the loss on each example is constant on its fibers. That is
  what lets a bound for $Q$ leave out the second term.

Section G.4 calls that term itself, here $\value{realization}$, the Z-information. We keep the sign
  of Definition 2 and of G.2, so $Z$ is $\value{z}$.
""",
    _SIX,
    ("map",),
    ("regroup",),
)
FINITE_EXAMPLE = _step(
    "Example H.1, four configurations",
    r"""
The paper has an even $P$, and $Q=@posterior$. Its four steps follow your board, so drag any handle.

1. The widths $\value{widths}$ against $\value{prior-widths}$ give
  $@KL(@PI_Q\|@PI_P)=\value{selection}$.
\pause
2. $@WITHIN$ is $\value{within-1}$ in A, and $\value{within-2}$ in B. So $@Z_PB=\value{z}$.
\pause
3. The whole KL splits:
$$@TOTAL@EQUALS@SELECTION-\live{z}{@Z_PB}$$
\pause
4. $@STAR=\value{symmetrized}$ behaves as $Q$ does, with a KL of $\value{star-total}$.
---
For its own $Q$, the paper prints a KL of 0.7132, which is the sum of its rounded terms. We get
  @exact, which rounds to @rounded.

Its “over 97%” is realization's share of the KL. A certificate gains far less. With @n examples, 95%
  confidence and a made-up risk of @risk, it only moves from @classical to @tightened.
""",
    H1,
    ("prior", "symmetrized", "posterior"),
)
