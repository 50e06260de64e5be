"""The browser's copy of the finite split and of number formats, against Python's."""

import math

import numpy as np
import pytest

from tests.reference import REFERENCE, TERMS, assert_term, inputs_of, random_case
from zviz import decompose, text
from zviz.kit.page.assets import bundle

CASES = [*map(inputs_of, REFERENCE["finite"]), *map(random_case, range(200))]


@pytest.fixture(scope="module")
def script(browser):
    page = browser.new_page()
    page.add_script_tag(content=bundle("board/edits.js", "common/format.js"))
    yield page.evaluate
    page.close()


def test_the_split(script):
    results = script("all => all.map(c => splitOf({...c, fibers: fibersOf(c.behaviors)}))", CASES)
    for case, result in zip(CASES, results, strict=True):
        split = decompose(**case)
        for term in TERMS:
            assert_term(result[term], getattr(split, term))
        if split.symmetrized is None:
            assert result["symmetrized"] is None
        else:
            assert result["symmetrized"] == pytest.approx(split.symmetrized, rel=1e-14)


def test_any_run_of_edits_leaves_a_distribution(script):
    rng = np.random.default_rng(0)
    amounts = rng.choice([0, 1, 1e-300, *rng.random(9)], 2000).tolist()
    edits = list(zip(rng.integers(0, 6, 2000).tolist(), amounts, strict=True))
    run = """edits => {
        let masses = [0.5, 0, 0.25, 0, 0.25, 0];
        return edits.map(([index, amount], turn) => {
            const second = (turn % 3 ? [index ^ 1] : [...masses.keys()]).filter(i => i !== index);
            return masses = trade(masses, {first: [index], second, amount});
        });
    }"""
    states = np.array(script(run, [list(edit) for edit in edits]))
    assert states.min() >= 0
    assert np.abs(states.sum(axis=1) - 1).max() < 1e-13


def test_rounding(script):
    values = [0, -0.0, -1e-9, 0.0625, 0.0005, 0.00049, 1e-310, 0.9996, 1, 100, math.inf, -2.5]
    values += np.random.default_rng(1).random(200).tolist()
    assert script("all => all.map(v => [fixed(v), probability(v)])", values) == [
        [text.fixed(value), text.probability(value)] for value in values
    ]


@pytest.mark.parametrize(
    "typed", ["1/3", " 0,25", "12.5 %", "1e-310", "−.5", "1/0", "", "x", "1e999", "1e-999", "0e5"]
)
def test_typed_numbers(script, typed):
    try:
        expected = text.parse_number(typed)
    except ValueError as error:
        expected = str(error)
    attempt = "t => { try { return parseNumber(t); } catch (error) { return error.message; } }"
    assert script(attempt, typed) == expected
