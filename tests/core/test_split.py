import math
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.reference import REFERENCE, TERMS, assert_term, exact_terms, inputs_of, random_case
from zviz import decompose
from zviz.core.finite.split import contributions, path_to_symmetrized

H1 = inputs_of(REFERENCE["finite"][0])
quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)


@st.composite
def spaces(draw):
    size = draw(st.integers(1, 10))

    def column(values):
        return np.array(draw(st.lists(values, min_size=size, max_size=size).filter(any)))

    q, p = column(st.just(0.0) | st.floats(1e-6, 1)), column(st.floats(1e-6, 1))
    return {"posterior": q / q.sum(), "prior": p / p.sum(), "behaviors": column(st.integers(1, 4))}


@pytest.mark.parametrize("case", REFERENCE["finite"], ids=lambda case: case["name"])
def test_reference_cases(case):
    split = decompose(**inputs_of(case))
    for term in TERMS:
        assert_term(getattr(split, term), case[term])
        assert (getattr(split, term) == 0) == (case[term] == 0)
    if case["symmetrized"] is None:
        assert split.symmetrized is None
        assert split.z_information is None
    else:
        assert split.symmetrized == pytest.approx(case["symmetrized"], rel=1e-15)
        assert split.z_information == -split.realization


@pytest.mark.parametrize("seed", range(120))
def test_matches_sixty_digit_arithmetic(seed):
    case = random_case(seed)
    split = decompose(**case)
    for term, expected in exact_terms(**case).items():
        assert_term(getattr(split, term), expected)


def test_large_fibers_do_not_drift():
    size = 600_000
    posterior = np.repeat([1.2 / size, 0.8 / size], size // 2)
    behaviors = np.repeat([0, 1], size // 2)
    split = decompose(posterior=posterior, prior=np.full(size, 1 / size), behaviors=behaviors)
    assert_term(split.selection, REFERENCE["finite"][0]["selection"])


def test_a_product_of_tiny_masses_is_not_a_false_infinity():
    split = decompose(posterior=[0, 1e-200, 1], prior=[0.5, 1e-200, 0.5], behaviors="AAB")
    assert split.realization == pytest.approx(1e-200 * math.log(0.5e200), rel=1e-13)


def test_zero_information_has_no_minus_sign():
    assert str(decompose(posterior=[1], prior=[1], behaviors=["A"]).z_information) == "0.0"


def test_fibers():
    split = decompose(posterior=[0.6, 0, 0.4, 0], prior=[0.2, 0.5, 0.3, 0], behaviors="BABC")
    assert list(split.fibers) == ["B", "A", "C"]
    used, skipped, empty = split.fibers.values()
    assert used.members.tolist() == [0, 2]
    assert (used.prior_mass, used.posterior_mass) == (0.5, 1)
    assert used.prior_conditional.tolist() == [0.4, 0.6]
    assert used.posterior_conditional.tolist() == [0.6, 0.4]
    assert used.within_kl == pytest.approx(0.2 * math.log(1.5))
    assert (skipped.posterior_conditional, skipped.within_kl) == (None, None)
    assert empty.prior_conditional is None


def test_a_result_does_not_follow_later_edits_of_its_input():
    posterior, behaviors = np.array(H1["posterior"]), np.array([0, 0, 1, 1])
    split = decompose(posterior=posterior, prior=H1["prior"], behaviors=behaviors)
    posterior[:], behaviors[:] = 0.25, 0
    assert split.fibers[1].posterior_conditional.tolist() == [1, 0]


@pytest.mark.parametrize(
    "behaviors",
    [
        [1, 1, "1", "1"],
        [None, None, (0, 1), (0, 1)],
        [[0, 1], [0, 1], [1, 0], [1, 0]],
        np.array([[0, 1], [0, 1], [1, 0], [1, 0]]),
        np.array([7, 7, 5, 5]),
        np.array([-(2**63), -(2**63), 2**63 - 1, 2**63 - 1]),
        np.array([2**64 - 1, 2**64 - 1, 2**64 - 2, 2**64 - 2], dtype=np.uint64),
        np.array([True, True, False, False]),
        pd.Series(["x", "x", "y", "y"], index=[30, 2, 1, 0], dtype="category"),
    ],
)
def test_behaviors_are_any_labels(behaviors):
    split = decompose(**{**H1, "behaviors": behaviors})
    assert [fiber.members.tolist() for fiber in split.fibers.values()] == [[0, 1], [2, 3]]


def test_narrow_integer_labels_do_not_wrap_around():
    behaviors = np.arange(-128, 128).astype(np.int8)
    uniform = [Fraction(1, 256)] * 256
    split = decompose(posterior=uniform, prior=uniform, behaviors=behaviors)
    assert list(split.fibers) == list(range(-128, 128))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"posterior": [0.7, -0.1, 0.4, 0]}, "posterior is negative at index 1"),
        ({"prior": [0.5, 0.5, math.nan, 0]}, "prior is NaN at index 2"),
        ({"prior": [math.inf, 0, 0, 0]}, "prior must sum to 1, but its sum is infinite"),
        ({"posterior": []}, "posterior is empty"),
        ({"prior": [0.5, 0.5]}, "same length, but have 4, 2 and 4"),
        ({"behaviors": []}, "same length, but have 4, 4 and 0"),
        ({"prior": [1, 1, 1, 1]}, "prior is not normalized.*sums to 4"),
        ({"prior": [[0.25] * 4]}, "prior must be one-dimensional"),
        ({"prior": ["0.25"] * 4}, "prior must hold real numbers"),
        ({"prior": [0.25j] * 4}, "prior must hold real numbers"),
        ({"behaviors": [1, 1, math.nan, 2]}, "behaviors is NaN at index 2"),
        ({"behaviors": 4}, "behaviors must be a sequence"),
    ],
)
def test_bad_input_names_its_cause(change, cause):
    with pytest.raises(ValueError, match=cause):
        decompose(**{**H1, **change})


def test_arguments_are_keywords_only():
    with pytest.raises(TypeError):
        decompose(*H1.values())


@quick
@given(spaces())
def test_chain_rule_and_the_sign_of_z(space):
    split = decompose(**space)
    assert split.total == pytest.approx(split.selection + split.realization, rel=1e-12, abs=1e-15)
    assert split.z_information <= 0


@quick
@given(spaces(), st.integers(0, 1000))
def test_equal_behaviors_mean_equal_risk_and_the_symmetrized_posterior_is_cheapest(space, seed):
    rng = np.random.default_rng(seed)
    split = decompose(**space)
    rival = np.zeros_like(space["posterior"])
    for fiber in split.fibers.values():
        rival[fiber.members] = fiber.posterior_mass * rng.dirichlet(np.ones(len(fiber.members)))
    best = decompose(**{**space, "posterior": split.symmetrized})
    assert best.total == pytest.approx(split.selection, abs=1e-13)
    assert best.realization == pytest.approx(0, abs=1e-28)
    assert best.total <= decompose(**{**space, "posterior": rival}).total + 1e-13
    risks = rng.random(5)[space["behaviors"]]
    for posterior in (rival, split.symmetrized):
        assert posterior @ risks == pytest.approx(space["posterior"] @ risks)


@quick
@given(spaces())
def test_merging_fibers_never_raises_selection(space):
    merged = decompose(**{**space, "behaviors": space["behaviors"] // 2})
    assert merged.selection <= decompose(**space).selection + 1e-14


def test_shares_of_the_selection_term_are_signed():
    selection, realization = contributions(decompose(**H1))
    assert selection == pytest.approx([0.6 * math.log(1.2), 0.4 * math.log(0.8)])
    assert realization == pytest.approx([0.6 * math.log(2), 0.4 * math.log(2)])


def test_the_path_to_the_symmetrized_posterior_only_sheds_realization():
    split = decompose(**H1)
    path = path_to_symmetrized(split, prior=np.array(H1["prior"]), steps=np.linspace(0, 1, 5))
    assert [terms.selection for terms in path] == pytest.approx([split.selection] * 5)
    halfway = 0.75 * math.log(1.5) + 0.25 * math.log(0.5)
    assert [terms.realization for terms in path[::2]] == pytest.approx([math.log(2), halfway, 0])
