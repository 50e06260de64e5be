"""Mathematics as a lecturer writes it is read as meant, and what has two readings is refused."""

import math

import numpy as np
import pytest

from zviz.core.rules.behaviors import values_of
from zviz.core.rules.mistakes import RuleError
from zviz.space.rule import Rule
from zviz.space.rule_problem import obstacle, problem_or_obstacle
from zviz.space.typeset import typeset

NAMES = "w, x in 1..3, a, b in 0..1, s, t in ±1"


def values(text, parameters=NAMES):
    rule = Rule(parameters=parameters, behavior=text)
    grid = rule.model.space.grid
    return values_of(rule.formulas["behavior"], grid), grid.at(np.arange(len(grid)))


READ = {
    "2x": lambda x, **_: 2 * x,
    "wx + b": lambda w, x, b, **_: w * x + b,
    "-2w x²": lambda w, x, **_: -2 * w * x**2,
    "w(x + 1)(x - 2)": lambda w, x, **_: w * (x + 1) * (x - 2),
    "(1/2)x + x^2 w": lambda w, x, **_: x / 2 + x**2 * w,
    "2|x - w| - ||x| - 2|": lambda w, x, **_: 2 * abs(x - w) - abs(x - 2),
    "(w + x) mod 2": lambda w, x, **_: (w + x) % 2,
    "wx MOD 4 = 2": lambda w, x, **_: w * x % 4 == 2,
    "a = x mod 2": lambda a, x, **_: a == x % 2,
    "a xor b": lambda a, b, **_: a != b,
    "a ⊕ b = 1": lambda a, b, **_: a != b,
    "w > 1 xor x > 1": lambda w, x, **_: (w > 1) != (x > 1),
    "a ∧ ¬b ∨ (w = 1)": lambda a, b, w, **_: (a > b) | (w == 1),
    "a ⊕ a ∧ b": lambda a, b, **_: a > b,
    "w = 1 or a": lambda a, w, **_: (w == 1) | (a == 1),
    "ln x + Ln(w) + log2(8)": lambda w, x, **_: np.log(w * x) + 3,
    "ln 8 / ln2": lambda **_: 3,
    "e^x + e^-x + e^{-w x}": lambda w, x, **_: 2 * np.cosh(x) + np.exp(-w * x),
    "e^x/(1 + e^x)": lambda x, **_: 1 / (1 + np.exp(-x)),
    "2pi + π + 2e": lambda **_: 3 * math.pi + 2 * math.e,
    "2e-1 + 30%": lambda **_: 0.5,
    "TANH(x) + ReLU(x - 2) + relu(s)": lambda x, s, **_: np.tanh(x) + (x == 3) + (s > 0),
    "sgn(x - 2)": lambda x, **_: np.sign(x - 2),
    "1[x > 1] + w 1{a} + I(b) + 𝟙[s > 0]": lambda x, w, a, b, s, **_: w * a + (x > 1) + b + (s > 0),
    "√x + 2√(w + 1) + √2/2": lambda w, x, **_: x**0.5 + 2 * (w + 1) ** 0.5 + 0.5**0.5,
    "w²³ + x⁻¹": lambda w, x, **_: w**23 + 1 / x,
    "x! + 2^3!": lambda x, **_: np.array([0, 1, 2, 6])[x.astype(int)] + 64,
    "x^a + a^2 + (-1)^b + a ** b": lambda x, a, b, **_: x**a + a + (-1) ** b + a**b,
    "10 % w + 10%x": lambda w, x, **_: 10 % w + 10 % x,
    "0 < x^2 <= 3w": lambda w, x, **_: x**2 <= 3 * w,
}


@pytest.mark.parametrize("text", READ)
def test_notation(text):
    found, at = values(text)
    assert found == pytest.approx(np.broadcast_to(READ[text](**at), found.shape).astype(float))


@pytest.mark.parametrize(
    ("text", "ways"),
    {
        "1/2x": "(1/2)*x, or 1/(2*x)",
        "a/wx": "(a/w)*x, or a/(w*x)",
        "x mod 2w": "(x mod 2)*w, or x mod (2*w)",
        "a ^ b": "a xor b for “one but not both”, or a ** b",
        "(w > 1) ^ (x % 2)": "xor",
        "a ^ 1": "a xor 1",
        "s ^ t": "s != t",
        "a > 0 != b > 0": "(a > 0) != (b > 0) to compare answers, or a > 0 and 0 != b and b > 0",
        "a != b != w": "(a != b) != w",
        "w = 1 or 2": "w == 2",
        "w = 0 or 1": "w == 1",
        "w or x > 1": "w > 1",
        "30% + w": "0.3 for the share, or mod",
        "30% w": "0.3 for the share",
        "w + x mod 2": "(w + x) mod 2, or w + (x mod 2)",
        "x = 1 mod 2": "(x) mod 2 == 1 mod 2",
        "e^2x": "e^(2x), or (e^2)x",
        "e^-x^2/2": "e^(-x^2/2)",
        "x^1/2": "x^(1/2), or (x^1)/2",
        "w²^3": "(a^2)^3",
        "√2x": "brackets",
        "ln x/2": "brackets",
        "a ∧ b = 0": "brackets",
        "a or a xor b": "brackets",
        "s and a": "s > 0 if −1 means no",
        "w > 1 | x > 1 | a": "Write or",
    }.items(),
)
def test_what_has_two_readings_is_refused_with_a_way_to_say_each(text, ways):
    with pytest.raises(RuleError, match="is ambiguous") as caught:
        values(text)
    assert ways in str(caught.value)


def test_a_declared_name_beats_a_new_word():
    declared = "e in 5, pi in 7, mod in 2, ln in 3, w in 1, wln in 11, w⁴ in 13"
    assert values("2e + 2e-1 + pi mod + ln(2) + wln + w⁴", declared)[0] == pytest.approx(54.2)
    with pytest.raises(RuleError, match="the name “e” is unknown here"):
        Rule(parameters="w in 1..3", inputs="e in 0..1", behavior="w", prior="e^w")


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "{1, …, 6}": [1, 2, 3, 4, 5, 6],
        "{0,2,...,10}": [0, 2, 4, 6, 8, 10],
        "[0, 2 .. 10]": [0, 2, 4, 6, 8, 10],
        "0, 0.1, 0.2, ..., 0.4, 7": [0, 0.1, 0.2, 0.3, 0.4, 7],
        "{5, 3, …, -1}": [5, 3, 1, -1],
        "{3, …, 1}": [3, 2, 1],
        "[0..5)": [0, 1, 2, 3, 4],
        "[0..3[": [0, 1, 2],
        "(0..3]": [1, 2, 3],
        "[0..1) step 1/4": [0, 0.25, 0.5, 0.75],
        "[0..5 step 2)": [0, 2, 4],
        "[0, 2, …, 6)": [0, 2, 4],
        "[9, 1..3]": [9, 1, 2, 3],
        "[0, 4..6 step 1]": [0, 4, 5, 6],
        "[0..1], 4, [6..7]": [0, 1, 4, 6, 7],
        "(0, 4)": [0, 4],
        "{0, ±2}": [0, -2, 2],
    }.items(),
)
def test_values(text, expected):
    grid = Rule(parameters=f"w, b in {text}, c in 1", behavior="w").model.space.grid
    assert [each.tolist() for each in grid.values.values()] == [expected, expected, [1]]


@pytest.mark.parametrize(
    "text", ["[0, 4)", "(0, 4]", "(0..4)", "{1, 2, 4, …, 16}", "[0, 2..9]", "{1, 10, …, 100}"]
)
def test_values_with_two_readings(text):
    with pytest.raises(RuleError, match="is ambiguous"):
        Rule(parameters=f"w in {text}", behavior="w")


def cuts(behavior, target, parameters="b in 0.5..3.5"):
    return Rule(parameters=parameters, inputs="x in 0..4", behavior=behavior, target=target)


@pytest.mark.parametrize("behavior", ["sign(x - b)", "x > b", "2(x > b) - 1"])
@pytest.mark.parametrize("target", ["sign(x - 2.5)", "x >= 3", "1 if x >= 3 else -1"])
def test_two_classes_in_either_spelling(behavior, target):
    rule = cuts(behavior, target)
    assert rule.model.behaviors.risks.tolist() == [0.4, 0.2, 0, 0.2]
    problem = problem_or_obstacle(rule)
    assert problem.labels.tolist() == [0, 0, 0, 1, 1]
    assert problem.models.answers.sum(axis=1).tolist() == [4, 3, 2, 1]


@pytest.mark.parametrize(
    ("behavior", "target", "place"),
    [
        ("sign(x - b)", "x >= 3", "behavior: “sign(x - b)” gives 0 at b = 1, x = 1"),
        ("sign(x - b)", "sign(x - 2.5)", "behavior"),
        ("sign(x + 1 - b)^2 * sign(x - 2.5)", "x >= 3", "behavior"),
        ("x >= b", "sign(x)", "target: “sign(x)” gives 0 at x = 0"),
    ],
)
def test_a_tie_is_named(behavior, target, place):
    with pytest.raises(RuleError, match="That is a tie") as caught:
        _ = cuts(behavior, target, "b in 1..3").model
    assert place in str(caught.value)


def test_three_values_on_both_sides_are_compared_as_they_are():
    signs = cuts("sign(x - b)", "sign(x - 2)", "b in 1..2")
    assert signs.model.behaviors.risks.tolist() == [0.4, 0]
    assert "That is a tie" in obstacle(signs)
    with pytest.raises(RuleError, match="other numbers than yes/no"):
        _ = cuts("b * (x > 2)", "x > 3", "b in -1..1").model
    numbers = cuts("b * (x > 2)", "1[x > 3]", "b in -1..1")
    assert numbers.model.behaviors.risks.tolist() == [0.4, 0.2, 0.2]


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "wx >= b": "w ⋅ x ≥ b",
        "1/(2x) - (w - a)": "mfrac(1; 2 ⋅ x) − ( w − a )",
        "-x^2 + (-x)^2": "− msup(x; 2) + msup(( − x ); 2)",
        "w - (-a*b)": "w − ( − a ⋅ b )",
        "w + x % 2": "w + ( x mod 2 )",
        "2(x > 1)": "2 ⋅ 1 [ x > 1 ]",
        "(1/w)^x": "msup(( mfrac(1; w) ); x)",
        "log(2e-30)": "ln ( 2 × msup(10; −30) )",
    }.items(),
)
def test_a_formula_is_shown_back_as_it_was_read(text, expected):
    assert spoken(("mrow", *typeset(Rule(parameters=NAMES, behavior=text))["behavior"])) == expected


def spoken(tree):
    tag, *parts = tree
    if isinstance(parts[0], str):
        return parts[0].strip()
    return (
        " ".join(map(spoken, parts)) if tag == "mrow" else f"{tag}({'; '.join(map(spoken, parts))})"
    )


def test_values_are_shown_back():
    lines = typeset(Rule(parameters="w1 in [0..3), my_b in 0..50 step 5", behavior="0"))
    assert list(map(spoken, lines["parameters"][::2])) == [
        "msub(w; 1) ∈ { 0 , 1 , 2 }",
        "my_b ∈ { 0 , 5 , 10 , … , 50 } (11\xa0values)",
    ]
