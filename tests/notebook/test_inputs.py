"""What a notebook holds gives the right result, or a ValueError that names the cause."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax
from scipy.stats import entropy

import zviz

H1 = {"posterior": [0.6, 0, 0.4, 0], "prior": [0.25] * 4, "behaviors": list("AABB")}
H1_SELECTION = entropy([0.6, 0.4], [0.5, 0.5])


class Tensor:
    """Like torch's: equal only to itself as a key, and not an array while it needs gradients."""

    def __init__(self, values, attached=False):
        self.values, self.attached = np.asarray(values), attached

    def __array__(self, dtype=None, copy=None):
        if self.attached:
            raise RuntimeError("Can't call numpy() on Tensor that requires grad")
        return self.values

    def detach(self):
        return Tensor(self.values)

    def cpu(self):
        return self


def test_value_counts_are_paired_by_label():
    q, p = (pd.Series(list(text)).value_counts(normalize=True) for text in ("aaaab", "abbbb"))
    split = zviz.decompose(posterior=q, prior=p, behaviors=[0, 0])
    assert split.total == pytest.approx(entropy([0.8, 0.2], [0.2, 0.8]))


@pytest.mark.parametrize("seed", range(5))
def test_the_order_of_later_arguments_does_not_matter(seed):
    rng, names = np.random.default_rng(seed), list("abcdef")
    q, p, risks = (pd.Series(each, names) for each in rng.dirichlet(np.ones(6), 3))
    rows = pd.DataFrame(rng.integers(0, 2, (6, 2)), names, ["u", "v"])
    cov = pd.DataFrame(np.cov(rng.normal(size=(6, 20))), names, names)
    calls = [
        lambda mix: zviz.decompose(posterior=q, prior=mix(p), behaviors=mix(rows)).symmetrized,
        lambda mix: zviz.gibbs_posterior(prior=p, risks=mix(risks), inverse_temperature=9),
        lambda mix: zviz.kl_inverse(risk=risks, budget=mix(p)),
        lambda mix: zviz.pac_bayes_bound(empirical_risk=risks, kl=mix(q), n=50, delta=mix(p)),
        lambda mix: zviz.symmetry_term(means=rows, stds=mix(rows + 0.3), sign_flips=True).lower,
        lambda mix: (
            zviz.decompose_gaussian(
                posterior_mean=q,
                posterior_cov=mix(cov),
                prior_mean=mix(p),
                prior_cov=mix(risks),
                behavior=mix(rows + np.eye(6, 2)).T,
            ).selection
        ),
    ]

    def shuffled(each):
        each = each.sample(frac=1, random_state=rng)
        return each.sample(frac=1, axis=1, random_state=rng) if each.ndim == 2 else each

    for call in calls:
        assert call(shuffled) == pytest.approx(call(lambda each: each.to_numpy()))


@pytest.mark.parametrize(
    "behaviors",
    [
        [Tensor(each) for each in (0, 0, 1, 1)],
        [Tensor([1.0, each], attached=True) for each in (0, 0, 1, 1)],
        [(Tensor(each), "x") for each in (0, 0, 1, 1)],
        Tensor([[0, 1], [0, 1], [1, 1], [1, 1]], attached=True),
        dict(zip("abcd", "AABB", strict=True)).values(),
        np.ma.array([0, 0, 1, 1]),
    ],
)
def test_behaviors_are_grouped_by_value(behaviors):
    assert zviz.decompose(**H1 | {"behaviors": behaviors}).selection == pytest.approx(H1_SELECTION)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"behaviors": dict(zip("abcd", "AABB", strict=True))}, "is a dict. Pass a list"),
        ({"posterior": dict.fromkeys("abcd", 0.25)}, "is a dict. Pass a list"),
        ({"behaviors": set("abcd")}, "no order"),
        ({"behaviors": np.array([[0, np.nan]] * 4)}, "NaN at index 0"),
        ({"behaviors": [(1, 1), (1, 1), (1, float("nan")), (1, 2)]}, "NaN at index 2"),
        ({"behaviors": pd.array(["A", None, "B", "B"], dtype="string")}, "NaN at index 1"),
        ({"behaviors": np.ma.array([0, 0, 1, 1], mask=[0, 1, 0, 0])}, "masked entry"),
        ({"prior": np.ma.array([0.25] * 4, mask=[0, 1, 0, 0])}, "masked entry"),
        ({"behaviors": Tensor(["A", None, "B", None])}, r"missing \(null\) at index 1"),
        ({"behaviors": pd.Series(["A", "A", None, "B"], dtype=object)}, "missing.* index 2"),
        ({"behaviors": Tensor([["A", "x"]] * 3 + [["B", None]])}, "missing.* index 3"),
        ({"prior": [1, 1, 1, 1]}, "divide it by its sum"),
        ({"prior": np.log([0.25] * 4)}, "logits"),
        ({"prior": [[0.25] * 4]}, "Pick a row"),
        ({"prior": np.float32([0.25, 0.25, 0.25, 0.2501])}, "not normalized"),
        ({"prior": [0.25, 0.25, 0.25, 0.2500001]}, "not normalized"),
        (
            {"posterior": pd.Series(0.25, list("abcd")), "prior": pd.Series(0.25, list("abce"))},
            "differ: one lacks 'e'",
        ),
        (
            {"posterior": pd.Series(0.25, list("aabc")), "prior": pd.Series(0.25, list("abca"))},
            "repeat labels",
        ),
    ],
)
def test_a_refusal_names_its_cause(change, cause):
    with pytest.raises(ValueError, match=cause):
        zviz.decompose(**H1 | change)


@pytest.mark.parametrize("size", [4, 10, 1000, 50_000])
def test_sums_are_judged_at_their_own_precision(size):
    rng = np.random.default_rng(size)
    for _ in range(10):
        q, p = softmax(3 * rng.standard_normal((2, size), np.float32), axis=1)
        split = zviz.decompose(posterior=Tensor(q, attached=True), prior=p, behaviors=range(size))
        assert split.total == pytest.approx(entropy(np.float64(q), np.float64(p)))


def test_the_example_in_float32():
    split = zviz.decompose(**H1 | {"posterior": np.float32(H1["posterior"])})
    assert split.selection == pytest.approx(H1_SELECTION, abs=1e-7)


def gaussian(posterior_cov, prior_cov=((1, 0), (0, 1))):
    means = {"posterior_mean": [1, 0], "prior_mean": [0, 0]}
    covs = {"posterior_cov": posterior_cov, "prior_cov": prior_cov}
    split = zviz.decompose_gaussian(**means, **covs, behavior=[[1, 1]])
    return split.total, split.selection


def test_a_covariance_and_its_transpose_agree():
    cov = np.array([[1, 1 - 1e-9], [1 - 1e-9 + 9e-11, 1]])
    assert gaussian(cov) == gaussian(cov.T)
    rounded = np.float32([[1, 0.3], [np.nextafter(np.float32(0.3), np.float32(1)), 1]])
    assert gaussian(rounded) == pytest.approx(gaussian([[1, 0.3], [0.3, 1]]))
    with pytest.raises(ValueError, match="symmetric"):
        gaussian(np.float64(rounded))


def test_a_vector_or_a_number_is_a_diagonal_covariance():
    assert gaussian([0.5, 2], 3) == gaussian(np.diag([0.5, 2]), 3 * np.eye(2))


def test_a_frames_value_counts_align_with_a_series():
    posterior = pd.DataFrame({"k": list("aaaab")}).value_counts(normalize=True)
    prior = pd.Series(list("abbbb")).value_counts(normalize=True)
    total = zviz.decompose(posterior=posterior, prior=prior, behaviors="ab").total
    assert total == pytest.approx(entropy([0.8, 0.2], [0.2, 0.8]))


@pytest.mark.parametrize(
    ("predicted", "labels"),
    [
        ([0, 1, 1], [1, 2, 2]),
        ([1, 2, 2], [0, 1, 1]),
        ([0.0, 1.0, 1.0], [2, 4, 4]),
        ([0.0, 1.0, 1.0], [1, 5, 5]),  # a forest's trees give positions in classes_
        ([0, 1, 2], [0, 5, 9]),
        ([0, 2, 3], [1, 3, 4]),
        ([-1, 1, 1], [0, 1, 1]),
        ([-1, -1, -1], [0, 0, 1]),
        ([-1, 0, 1], [0, 0, 1]),
        ([0, 1, 1], [-1, 1, 1]),
        ([False, True, True], [-1, 1, 1]),
        ([-1, 1, 1], [1, 2, 2]),
        (["Yes", "no", "no"], ["yes", "no", "no"]),
        (["Y", "N", "N"], ["yes", "no", "no"]),
        ([0, 0, 0], ["yes", "no", "no"]),
    ],
)
@pytest.mark.parametrize("alone", [True, False])
def test_certify_refuses_classes_that_are_coded_in_two_ways(predicted, labels, alone):
    rows = [predicted] if alone else [labels, predicted]
    with pytest.raises(ValueError, match=f"row {len(rows) - 1} .*Spell the classes alike"):
        zviz.certify(predictions=rows, labels=labels, posterior=np.eye(len(rows))[0])


@pytest.mark.parametrize(
    ("predicted", "labels"),
    [
        ([0, 1, 2], [0, 1, 1]),
        ([0, 1, 1], [1, 1, 1]),
        ([0, 0, 1], [0, 0, 0]),
        ([-1, 0, 1], [-1, 1, 1]),
        ([3, 7, 9], [3, 7, 8]),
        (["cat", "fox", "cat"], ["cat", "dog", "cat"]),
        (["0", "1", "2"], ["0", "1", "3"]),
    ],
)
def test_a_class_that_the_sample_lacks_is_a_mistake(predicted, labels):
    found = zviz.certify(predictions=[predicted], labels=labels, posterior=[1])
    assert found.empirical_risk == pytest.approx(1 / 3)


def test_certify_refuses_a_missing_prediction():
    with pytest.raises(ValueError, match="NaN"):
        zviz.certify(predictions=[["a", np.nan, "a"]], labels=["a", "b", "a"], posterior=[1])


@pytest.mark.parametrize(
    ("predictions", "posterior", "reason"),
    [
        ([[0, 1], [1, 1], [1, 0]], [0.7, 0.2, 0.1], "every fiber has one member"),
        ([[0, 1], [0, 1], [1, 0]], [0.45, 0.45, 0.1], "as the prior does within every fiber"),
        ([[0, 1], [0, 1], [1, 0]], [0.5, 0.4, 0.1], None),
    ],
)
def test_certify_says_why_its_certificates_are_equal(predictions, posterior, reason):
    found = zviz.certify(predictions=predictions, labels=[0, 1], posterior=posterior)
    assert (found.classical_bound == pytest.approx(found.behavior_bound)) == bool(reason)
    assert reason in repr(found) if reason else "are equal" not in repr(found)


def test_certify_aligns_a_list_of_series_and_limits_what_its_board_claims():
    labels = pd.Series([0, 1, 1, 0], index=[7, 3, 9, 1])
    found = zviz.certify(predictions=[labels.sort_index()], labels=labels, posterior=[1])
    assert found.empirical_risk == 0
    assert "only on those examples" in found.split._repr_html_()
