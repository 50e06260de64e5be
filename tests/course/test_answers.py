"""Typed answers are read as a person would read them."""

import math

import pytest

from zviz.course.answers import formula_in, number_in
from zviz.topics.exercises.problems import problems

SPELLINGS = {
    "ln(0.24) = -1.427": -1.427,
    "0.7*ln(1.4) + 0.3*ln(0.6) ≈ 0.0823 ≈ 0.082 nats": 0.082,
    "9.7 e-3": 0.0097,
    "9.7 x 10^-3": 0.0097,
    "2.33×10-2": 0.0233,
    "2.33 x 10-2": 0.0233,
    "0·193": 0.193,
    "0,193": 0.193,
    "-1.204.": -1.204,
    "ln(0,36)": math.log(0.36),
    "ln(46,080/3)": math.log(15_360),
    "ln(46 080/3)": math.log(15_360),
    "Z: -1.427": -1.427,
    "Z is about -1.427": -1.427,
    "KL(q||p) = 0.207": 0.207,
    "\u200e\u20101.427": -1.427,
    "\u2013 1.427": -1.427,
    " behavior selection ≈ 0.2 Nats. ": 0.2,
    "０．２５": 0.25,
    "٠٫٢٥": 0.25,
    "max(1,2)": 2,
}


@pytest.mark.parametrize("typed", SPELLINGS)
def test_a_number_is_read_without_its_name_its_working_or_its_unit(typed):
    assert number_in(typed).readings[0].value == pytest.approx(SPELLINGS[typed], abs=1e-12)


@pytest.mark.parametrize("typed", ["0.2 bits", "0.19 or 0.2", "x > 0.2", "1 < 2", "a fifth"])
def test_what_is_no_single_number_is_never_given_a_value(typed):
    problem = problems(1)[2]
    assert problem.objection(problem.start, typed)
    assert problem.doubt_about(typed) == "It could not be read."
    assert problem.read_as(typed).startswith("This cannot be read yet.")


@pytest.mark.parametrize(
    ("typed", "formula"),
    [
        ("f(a,b) = (a+b) mod 3", "(a+b) mod 3"),
        ("β(a, b) := |a−b|", "|a-b|"),
        ("(a,b) -> a+b.", "a+b"),
        ("A+B", "a+b"),
        ("a+b (mod 3)", "(a+b) mod 3"),
        ("a if a == b else b", "a if a == b else b"),
        ("a == b", "a == b"),
    ],
)
def test_a_formula_is_read_without_its_name(typed, formula):
    assert formula_in(typed) == formula


def test_of_two_readings_the_right_one_counts_and_is_the_one_shown():
    problem = problems(1)[12]
    as_in_the_key = problem.explanation.split("realization is ")[1].split(". ")[0]
    assert "," in as_in_the_key
    assert problem.objection(problem.start, as_in_the_key) is None
    assert f"which is {problem.solution:.5g}." in problem.read_as(as_in_the_key)


def test_a_right_number_that_is_then_rounded_too_far_and_a_lattices_sign_are_left_to_a_person():
    number, formula = problems(1)[2], problems(1)[13]
    assert number.objection(number.start, typed := f"{number.solution:.4f} ≈ 0.2")
    assert number.doubt_about(typed) == f"An earlier part of it, {number.solution:.4f}, is right."
    assert number.doubt_about("0.31 ≈ 0.3") == ""
    assert formula.doubt_about("a∧b")
