"""A formula is set as it was typed, or refused with its cause."""

import json
import re

import pytest

from tests.course.trees import nodes_in, text_of
from zviz.course.formula import MAX_DEPTH, MAX_LENGTH, formula_tree


def signs_of(tree):
    return re.sub("[\\s\u2061-\u2064\ufe00\ufe01]", "", text_of(tree))


@pytest.mark.parametrize(
    ("latex", "signs"),
    {
        r"A \not= B": "A≠B",
        r"h \not\in F \not\subset G \not\le 1": "h∉F⊄G≰1",
        r"5% + 7\% = x": "5%+7%=x",
        r"\mathcal F \mathbb R \mathbf w \mathfrak g \mathbbm{1} {\cal L}": "ℱℝ𝐰𝔤𝟙ℒ",
        r"\arg\max_h \operatorname{kl}(q \| p)": "argmaxhkl(q‖p)",
        r"a \iff b \implies c \bmod 3": "a⟺b⟹cmod3",
        r"\textcolor{red}{x} \mbox{ if } \lVert y \rVert": "xif‖y‖",
        r"\sum_{\substack{i < n \\ j}} x": "∑i<njx",
        r"\text{if $\alpha > 0$ holds}": "ifα>0holds",
        r"θ_1 ≤ Q★": "θ1≤Q★",
        r"\begin{equation} a \label{first} \end{equation}": "a",
        r"a = b \tag{7}": "a=b(7)",
    }.items(),
)
def test_every_sign_is_kept(latex, signs):
    assert signs_of(formula_tree(latex)) == signs


def test_a_text_keeps_the_space_after_a_sign():
    assert formula_tree(r"\text{5% or 6\% of \$ 7}")[1]["data-text"] == "5% or 6% of $ 7"


@pytest.mark.parametrize(
    "latex",
    [
        r"\begin{aligned} a + b &= c \\ d &\le e \end{aligned}",
        r"\begin{split} a + b &= c \\[2pt] d &\le e \end{split}",
        r"\begin{align} a + b &= c \\ d &\le e \end{align}",
        r"a + b &= c \\ d &\le e",
    ],
)
def test_lines_meet_at_their_signs(latex):
    rows = nodes_in(formula_tree(latex, display=True), "mtr")
    cells = [[signs for cell in row[2:] if (signs := signs_of(cell))] for row in rows]
    assert cells == [["a+b", "=c"], ["d", "≤e"]]


def test_a_brace_spans_its_whole_term_and_carries_its_label():
    labelled, braced = nodes_in(formula_tree(r"x + \underbrace{a + b}_{\text{sum}} + y"), "munder")
    assert list(map(signs_of, labelled[2:])) == ["a+b⏟", "sum"]
    assert braced[1]["class"] == "zv-underbrace"


def test_a_long_formula_can_break_after_its_relations():
    formula = formula_tree(r"-a = \frac{b+c}{d} + e")
    assert list(map(text_of, formula[2:])) == ["−a=", "b+cd+", "e"]


@pytest.mark.parametrize(
    ("latex", "line"),
    {
        r"\frac12": "1/2",
        r"\frac{a+b}{2} \le 10^{-3}": "(a+b)/2 ≤ 10^(−3)",
        r"Q(\theta_1) \not= \ln 2": "Q(θ_1) ≠ ln 2",
        r"\binom{4}{2}": r"$\binom{4}{2}$",
        r"\sqrt 2": r"$\sqrt 2$",
    }.items(),
)
def test_as_a_line_of_text_it_means_the_same(latex, line):
    assert formula_tree(latex)[1]["data-text"] == line


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"\KL(Q)", r"The command “\KL” is not known."),
        (r"\begin{tikzcd} a \end{tikzcd}", "The environment “tikzcd” is not known."),
        (r"\href{https://a.example}{x}", r"“\href” is not known"),
        (r"\frac{1}", "Expected argument"),
        (r"\frac{a \\ b}{c}", "A line cannot end inside"),
        (r"\eqref{first}", "cannot refer to another"),
        (r"\def\a{\a\a}\a", "cannot define commands"),
        (r"\newcommand{\a}[1]{#1#1}\a{\a{x}}", "cannot define commands"),
        (r"\let\a\sqrt \a x", "cannot define commands"),
        (r"a \hspace{50em} b", "up to 10em"),
        (r"a \kern-50em b", "up to 10em"),
        (r"\,", "would show nothing"),
        ("{" * (MAX_DEPTH + 1) + "x" + "}" * (MAX_DEPTH + 1), "deep inside each other"),
        (r"\sqrt" * 190 + " x", "deep inside each other"),
        ("x" * (MAX_LENGTH + 1), "up to 1,000 characters"),
    ],
    ids=lambda each: each[:24],
)
def test_a_refusal_names_its_cause(latex, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        formula_tree(latex)


def test_a_text_in_a_formula_stays_text_and_a_label_names_no_element():
    formula = formula_tree(r"\begin{equation} \text{<img>} \tag{1} \label{main} \end{equation}")
    assert signs_of(formula) == "<img>(1)"
    assert nodes_in(formula, "img") == []
    assert "main" not in json.dumps(formula[2:])
