"""Arguments pair up as they were meant, or are refused."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import entropy

import zviz

Q, P, K = [0.3, 0.05, 0.5, 0.15], [0.1, 0.2, 0.3, 0.4], list("AABB")
FRAME = pd.DataFrame({"q": Q, "p": P, "k": K})
SORTED = FRAME.sort_values("q", ascending=False)
DRAWS = pd.Series(np.repeat(range(4), [6, 1, 10, 3]))
TRUTH = [1, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0]
MODELS = [TRUTH, TRUTH, [0, 1, 1, *TRUTH[3:]]]
TWO_WAYS = "by label or by position.*loc.names.*to_numpy"


def total(posterior, prior, behaviors):
    return zviz.decompose(posterior=posterior, prior=prior, behaviors=behaviors).total


@pytest.mark.parametrize(
    "posterior",
    [
        DRAWS.value_counts(normalize=True),
        (DRAWS * 10).value_counts(normalize=True),
        DRAWS.map(dict(enumerate(["ant", "bee", "cat", "dog"]))).value_counts() / 20,
        SORTED.q,
        SORTED.q.rename(lambda at: at + 1),
        SORTED.q.rename(lambda at: f"model {at + 8}"),
    ],
    ids=range(6),
)
@pytest.mark.parametrize("kind", [list, np.array, iter])
def test_labels_that_reorder_are_refused_beside_none(posterior, kind):
    with pytest.raises(ValueError, match=TWO_WAYS):
        total(posterior, P, kind(K))
    assert total(posterior.to_numpy(), P, K) == pytest.approx(entropy(SORTED.q, P))


def test_both_ways_that_the_refusal_names_work():
    assert total(SORTED.q.loc[range(4)], P, K) == pytest.approx(0.36855739247567465)
    named = FRAME.rename(lambda at: at + 1)
    assert total(named.q.sort_values(), named.p, named.k) == pytest.approx(entropy(Q, P))


def test_a_plain_range_beside_its_own_numbers_in_another_order():
    with pytest.raises(ValueError, match=TWO_WAYS):
        total(SORTED.q, FRAME.p, FRAME.k)


def test_a_list_beside_series_in_two_orders():
    named = FRAME.set_axis(["ols", "ridge", "lasso", "tree"])
    with pytest.raises(ValueError, match=TWO_WAYS):
        total(named.q.sort_index(), named.p, K)


def test_many_sorted_values_under_names_were_sorted():
    posterior = pd.Series([0.1, 0.3, 0.05, 0.35, 0.2], ["ols", "ridge", "lasso", "tree", "knn"])
    assert total(posterior, [0.2] * 5, "AABBB") == pytest.approx(entropy(posterior, [1] * 5))
    with pytest.raises(ValueError, match=TWO_WAYS):
        total(posterior.sort_values(), [0.2] * 5, "AABBB")


@pytest.mark.parametrize("prior", [[0.25] * 4, pd.Series([0.25] * 4), pd.Series(0.25, [*"wxyz"])])
def test_columns_of_a_sorted_frame_beside_a_uniform_prior(prior):
    split = zviz.decompose(posterior=SORTED.q, prior=prior, behaviors=SORTED.k)
    assert split.selection == pytest.approx(entropy([0.35, 0.65], [0.5, 0.5]))


@pytest.mark.parametrize("index", [["tree", "ols", "knn", "svm"], [70, 3, 19, 8], [5, 6, 7, 8]])
def test_names_that_suggest_no_other_order_pair_by_position(index):
    assert total(pd.Series(Q, index), P, K) == pytest.approx(entropy(Q, P))


def test_labels_that_differ_are_refused():
    q, p = pd.Series([0.5, 0.2, 0.3, 0]), pd.Series([0, 0.5, 0.25, 0.25])
    for pair in ((q[q > 0], p[p > 0]), (p[p > 0], q[q > 0])):
        with pytest.raises(ValueError, match=r"labels of .* differ.*to_numpy"):
            total(*pair, "AAB")
    with pytest.raises(ValueError, match=r"labels of .* differ"):
        total(pd.Series(Q, list("3142")), pd.Series(P, [1, 2, 3, 4]), K)


@pytest.mark.parametrize("names", [["svm", "knn", "tree"], [1, 3, 10], [0.01, 0.1, 1]])
@pytest.mark.parametrize("ascending", [True, False])
def test_certify_with_named_models_that_were_sorted(names, ascending):
    posterior = pd.Series([0.7, 0.1, 0.2], names).sort_values(ascending=ascending)
    with pytest.raises(ValueError, match=TWO_WAYS):
        zviz.certify(predictions=MODELS, labels=TRUTH, posterior=posterior)
    found = zviz.certify(predictions=MODELS, labels=TRUTH, posterior=posterior.loc[names])
    assert found.empirical_risk == pytest.approx(0.05)


def test_a_prior_may_be_typed_from_the_largest_down():
    prior = pd.Series(P[::-1], ["const", "linear", "quad", "cubic"])
    assert total(Q, prior, K) == pytest.approx(entropy(Q, P[::-1]))


def test_certify_with_a_sorted_posterior():
    posterior = pd.Series([0.1, 0.2, 0.7])
    found = zviz.certify(predictions=MODELS, labels=TRUTH, posterior=posterior)
    assert found.empirical_risk == pytest.approx(0.175)
    with pytest.raises(ValueError, match=TWO_WAYS):
        zviz.certify(predictions=MODELS, labels=TRUTH, posterior=posterior[::-1])
    with pytest.raises(ValueError, match=TWO_WAYS):
        zviz.certify(predictions=MODELS, labels=pd.Series(TRUTH).sort_values(), posterior=posterior)


@pytest.mark.parametrize("kind", [np.array, pd.DataFrame, lambda rows: [*map(pd.Series, rows)]])
def test_certify_with_the_labels_of_a_held_out_part(kind):
    held_out = pd.Series(TRUTH, np.random.default_rng(0).permutation(40)[:12])
    found = zviz.certify(predictions=kind(MODELS), labels=held_out, posterior=[0.1, 0.2, 0.7])
    assert found.empirical_risk == pytest.approx(0.175)


@pytest.mark.parametrize(
    "call",
    [
        lambda x, y: zviz.gibbs_posterior(prior=y, risks=x, inverse_temperature=3),
        lambda x, y: zviz.kl_inverse(risk=x, budget=y),
        lambda x, y: zviz.pac_bayes_bound(empirical_risk=x, kl=y, n=50, delta=0.05),
        lambda x, y: zviz.symmetry_term(means=x.to_frame(), stds=y[:, None] / 9, sign_flips=False),
        lambda x, y: zviz.decompose_gaussian(
            posterior_mean=x, posterior_cov=1, prior_mean=y, prior_cov=1, behavior=[[1] * 4]
        ),
        lambda x, y: zviz.network_symmetry(
            weights=[x.to_frame().T, y[:, None]],
            biases=[None, None],
            weight_stds=0.05,
            bias_stds=0.05,
            activation="relu",
        ),
    ],
    ids=range(6),
)
def test_every_function_pairs_alike(call):
    with pytest.raises(ValueError, match=TWO_WAYS):
        call(SORTED.q, np.array(P))
    assert call(SORTED.q, np.full(4, 0.25)) is not None
