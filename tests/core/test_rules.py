"""Typed rules, against exact fractions and plain loops."""

import itertools
import math
import random
import tracemalloc
from fractions import Fraction

import numpy as np
import pytest

from zviz import decompose, rule_space
from zviz.core.rules.behaviors import values_of
from zviz.core.rules.lattice import Lattice
from zviz.core.rules.mistakes import RuleError, Typed
from zviz.core.rules.parser import parse
from zviz.core.rules.ranges import typed_ranges
from zviz.space.rule import Rule


def value(text):
    return values_of(parse(Typed("behavior", text), {}), Lattice({}))[0]


def fibers(labels):
    return [*map(list(labels).index, labels)]


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "0.7*3 >= 2.1": 1,
        "0.7*3 < 2.1": 0,
        "0.1 + 0.2 − 0.3": 0,
        "sign(0.1 + 0.2 - 0.3)": 0,
        "sqrt(0.3 - 0.1 - 0.2)": 0,
        "1000000.1 - 1000000 == 0.1": 1,
        "10^15 + 1 > 10^15 - 1 and 1e15 + 1 != 1e15": 1,
        "1e-200 > 0": 1,
        "floor(0.3/0.1)": 3,
        "0.3 // 0.1": 3,
        "0.3 % 0.1": 0,
        "-7 % 3": 2,
        "round(2.5) - round(-0.5)": 4,
        "round(1.005 * 100)": 101,
        "sqrt(2)^2 == 2": 1,
        "log(exp(0.1) / exp(0.1))": 0,
        "(-2)^(0.1*30)": -8,
        "-2^2": -4,
        "2^3**2": 512,
        "3² × 2 ÷ 6": 3,
        "2^-1": 0.5,
        "1 < 2 <= 2 < 3": 1,
        "3 > 2 > 2": 0,
        "not 1 = 2": 1,
        "2 AND 3": 1,
        "1/0 if 0 else 7": 7,
        "0 and 1/0 or 1 or log(0)": 1,
        "1 > 2 > 1/0": 0,
        "MAX(1, 5, 3) + min(007, 9) + abs(-.5)": 12.5,
        "+".join("1" * 250): 250,
    }.items(),
)
def test_known_values(text, expected):
    assert value(text) == expected


def random_formula(rng, depth):
    """A formula's text, and the same as a function of exact fractions."""
    if not depth:
        leaf = rng.choice(["a", "b", "x", "a", "b", "0.1", "0.3", "2", "0.7", "1.5", "3"])
        return leaf, lambda at: at[leaf] if leaf in at else Fraction(leaf)
    (p, f), (q, g), (r, h) = (random_formula(rng, rng.randrange(depth)) for _ in range(3))
    half = Fraction(1, 2)
    forms = {
        f"{p} + {q}": lambda at: f(at) + g(at),
        f"{p} - {q}": lambda at: f(at) - g(at),
        f"{p} * {q}": lambda at: f(at) * g(at),
        f"{p} / {q}": lambda at: Fraction(f(at)) / g(at),
        f"{p} // {q}": lambda at: f(at) // g(at),
        f"{p} % {q}": lambda at: f(at) % g(at),
        f"{p} ^ 2": lambda at: f(at) ** 2,
        f"{p} ** -1": lambda at: 1 / Fraction(f(at)),
        f"{p} <= {q} < {r}": lambda at: f(at) <= g(at) < h(at),
        f"{p} == {q}": lambda at: f(at) == g(at),
        f"{p} and {q} or not {r}": lambda at: bool((f(at) and g(at)) or not h(at)),
        f"{p} if {q} else {r}": lambda at: f(at) if g(at) else h(at),
        f"max({p}, {q}) - abs({r})": lambda at: max(f(at), g(at)) - abs(h(at)),
        f"floor({p}) + sign({q})": lambda at: math.floor(f(at)) + (g(at) > 0) - (g(at) < 0),
        f"round({p})": lambda at: math.floor(abs(f(at)) + half) * (-1 if f(at) < 0 else 1),
    }
    text = rng.choice(list(forms))
    return f"({text})", forms[text]


def test_groups_and_faults_are_those_of_exact_fractions():
    tenths = {"a": (-3, 1, 2, 3, 7, 21), "b": (0, 1, 3, 6, 10), "x": (1, 3, 30)}
    a, b, x = ([Fraction(each, 10) for each in values] for values in tenths.values())
    checked = 0
    for seed in range(500):
        text, exact = random_formula(random.Random(seed), 4)
        if len(text) > 500:
            continue
        given = {"parameters": {"a": a, "b": b}, "inputs": {"x": x}, "behavior": text}
        try:
            rows = [[exact({"a": p, "b": q, "x": at}) for at in x] for p in a for q in b]
        except ZeroDivisionError:
            with pytest.raises(RuleError, match="divides by zero"):
                rule_space(**given)
            continue
        space = rule_space(**given)
        assert fibers(space.behaviors) == fibers(rows), text
        found = space.found["behavior"]
        predictions = found.predictions[found.partition.fiber_of]
        assert predictions.astype(float) == pytest.approx(np.array(rows, float), rel=1e-9), text
        checked += 1
    assert checked > 250


def test_any_text_gives_a_space_or_a_message():
    words = [
        *["a", "x", "1", "0", ".5", "1e308", "if", "else", "not", "and", "or", "max(", "log(", "^"],
        *["mod", "xor", "|", "√", "…", "!", "e", "⁻¹", "1[", "±"],
        *["lambda", "in", "..", "step", "__import__", "**", "//", ">=", "²", "é", "\0", "\ud800"],
        *"()()+-*/%<=,;:.[]{}'\"#\\\n@~ ",
    ]
    rng, worked, refusals = random.Random(0), 0, []
    for _ in range(6000):
        text = rng.choice(["", " "]).join(rng.choices(words, k=rng.randint(1, 7)))
        box = rng.choice([{"behavior": text}, {"parameters": f"a in {text}"}, {"prior": text}])
        try:
            rule = Rule(**{"parameters": "a in 0..2", "inputs": "x in 1", "behavior": "a", **box})
            worked += len(rule.plan.space().behaviors) > 0
        except ValueError as error:
            refusals.append(error)
    assert worked > 100
    assert [
        each for each in refusals if type(each) is not RuleError and "twice" not in str(each)
    ] == []
    assert all(str(each).isprintable() for each in refusals)


@pytest.mark.parametrize(
    ("box", "text", "culprit", "cause"),
    [
        ("behavior", "w*y >= b", "y", "the name “y” is unknown here. It may use w, b, x."),
        ("behavior", "sin(w)", "sin", "the function “sin” is unknown"),
        ("behavior", "w 2", "w 2", "an operator, such as *, is missing"),
        ("behavior", "w[1]", "w[1]", "needs a condition"),
        ("behavior", "w | b", "|", "write or"),
        ("behavior", "w xor b", "w xor b", "needs a yes or a no on each side"),
        ("behavior", "(w - 2)!", "(w - 2)!", "factorial of a number that is negative"),
        ("behavior", "w + b)", ")", "closes no bracket"),
        ("behavior", "(w + (b)", "(", "never closed"),
        ("behavior", "w >= ", ">=", "something must follow"),
        ("behavior", "w + * b", "*", "cannot stand here"),
        ("behavior", "w if b", "if", "needs an “else”"),
        ("behavior", "0,5*w", "0,5*w", "decimals with a point"),
        ("behavior", "max(w)", "max(w)", "two or more"),
        ("behavior", "max(*w, b)", "*", "cannot stand here"),
        ("behavior", "w.real", ".", "cannot hold"),
        ("behavior", "1 + b/(w - 2)", "b/(w - 2)", "divides by zero at w = 2, b = 1, x = 0."),
        ("behavior", "exp(300*w)", "exp(300*w)", "overflows at w = 3, b = 1, x = 0."),
        ("behavior", "log(x)", "log(x)", "logarithm of 0 at"),
        ("behavior", "(1 - w)^0.5", "(1 - w)^0.5", "root of a negative number at w = 2"),
        ("behavior", "-" * 400 + "w", "-", "nested"),
        ("behavior", "w" + " " * 500, "", "501 characters"),
        ("target", "x > w", "w", "It may use x."),
        ("prior", "2 - w", "2 - w", "is −1 at w = 3, b = 1, and no weight is negative"),
        ("posterior", "w > 5", "w > 5", "0 everywhere"),
        ("parameters", "w 1..3", "w 1..3", "not a name with its values"),
        ("parameters", "w in 3..1", "3..1", "never lead to its end"),
        ("parameters", "w in 0..0.5", "0..0.5", "needs a step"),
        ("parameters", "w in 0..1 step 0,5", "step 0,5", "ambiguous"),
        ("parameters", "w in 1, w in 2", "w", "named twice"),
        ("parameters", "max in 1..2", "max", "cannot be a name"),
    ],
    ids=lambda each: each[:20],
)
def test_a_mistake_is_pointed_at(box, text, culprit, cause):
    boxes = {"parameters": "w in 1..3, b in 1..8", "inputs": "x in 0..4", "behavior": "w*x >= b"}
    with pytest.raises(RuleError) as caught:
        _ = Rule(**{**boxes, box: text}).model
    assert str(caught.value).startswith(f"In the {box}: ")
    assert cause in str(caught.value)
    assert text[slice(*caught.value.span)] == culprit


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "w in 1..3": {"w": [1, 2, 3]},
        " λ IN −1 .. 1 step 1/2; lambda = 5": {"λ": [-1, -0.5, 0, 0.5, 1], "lambda": [5]},
        "w in 0..0.35 step 0.1,": {"w": [0, 0.1, 0.2, 0.3]},
        "w in [1, 2,5], b in {0..1, 9}": {"w": [1, 2, 5], "b": [0, 1, 9]},
        "w in 1,2 b in 3..1 step -1": {"w": [1, 2], "b": [3, 2, 1]},
    }.items(),
)
def test_ranges(text, expected):
    grid = Lattice.of(typed_ranges(Typed("parameters", text)), "parameters")
    assert {name: values.tolist() for name, values in grid.values.items()} == expected


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"parameters": {"w": range(10**30)}}, "over 10¹⁵ configurations"),
        ({"parameters": {"w": range(500), "b": range(401)}}, "200,500 configurations"),
        ({"inputs": {"x": range(10**7)}}, "20,000,000 pairs"),
        ({"inputs": {"x": range(5 * 10**6)}, "behavior": "x^x^x^x^x"}, "operations"),
    ],
)
def test_limits_hold_before_anything_is_allocated(given, cause):
    tracemalloc.start()
    with pytest.raises(ValueError, match=cause):
        rule_space(**{"parameters": {"w": [1, 2]}, "behavior": "w", **given})
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 500_000


@pytest.mark.parametrize(
    "given",
    [
        *({"parameters": each} for each in ({}, None, "w in 1..3", {1: [1]}, {"w x": [1]})),
        *({"parameters": {"w": each}} for each in ([], 3, "12", ["a"], [[1]], [1, 1], [np.inf])),
        {"parameters": {"w": itertools.count()}},
        {"inputs": {"w": [1]}},
        {"behavior": None},
        {"behavior": "__import__('os')"},
    ],
)
def test_bad_input_is_a_value_error(given):
    with pytest.raises(ValueError, match=r"\w+ \w+ \w+"):
        rule_space(**{"parameters": {"w": [1, 2]}, "behavior": "w", **given})


def test_two_dice():
    space = rule_space(parameters={"a": range(1, 7), "b": np.arange(1, 7)}, behavior="a + b")
    assert space.configurations.tolist() == [[a, b] for a in range(1, 7) for b in range(1, 7)]
    point = np.eye(36)[5]
    split = decompose(posterior=point, prior=np.full(36, 1 / 36), behaviors=space.behaviors)
    assert (split.selection, split.realization) == pytest.approx((math.log(6), math.log(6)))


def test_the_drift_of_numpy_ranges_is_rounding():
    steps = {"a": np.arange(-1, 1.05, 0.1), "b": np.linspace(-1, 1, 21)}
    assert len(set(rule_space(parameters=steps, behavior="a + b").behaviors)) == 41


def test_blocks_of_configurations_and_of_inputs_join_up():
    wide = rule_space(parameters={"a": range(300), "b": range(300)}, behavior="a/10 + b/10")
    assert np.array(wide.behaviors, float) == pytest.approx(wide.configurations.sum(axis=1) / 10)
    long = Rule(
        parameters="t in 99990..100003", inputs="x in 1..100000", behavior="x >= t", target="0"
    ).model
    assert long.space.behaviors[9:12] == ("x ≥ 99999", "x ≥ 100000", "always no")
    assert (long.behaviors.risks * 100_000).round().tolist() == list(range(11, -1, -1))


@pytest.mark.parametrize(
    ("behavior", "name"),
    {
        "x < 1 or x > 2": "x ≤ 0 or x ≥ 3",
        "x == 2 and y": "x = 2 and y = 1",
        "x > 2 or y": "x ≥ 3 or y = 1",
        "x == y": "yes at (0,0) (1,1)",
        "x/3 * (1 - y)": "(0,0,0.3333,0,0.6667,0,1,0)",
    }.items(),
)
def test_a_behavior_is_named_by_what_it_predicts(behavior, name):
    space = rule_space(
        parameters={"w": [1]}, inputs={"x": range(4), "y": [0, 1]}, behavior=behavior
    )
    assert space.behaviors == (name,)


@pytest.mark.parametrize("behavior", ["1 + w/1e9", "w * (x == 99)", "(x + w*(x > 90)) % 2"])
def test_behaviors_that_differ_little_or_late_keep_different_names(behavior):
    space = rule_space(parameters={"w": [2, 3]}, inputs={"x": range(100)}, behavior=behavior)
    assert len(set(space.behaviors)) == 2
    assert max(map(len, space.behaviors)) <= 120
