"""PAC-Bayes certificates, and the posterior that trades risk against KL best."""

from typing import overload

import numpy as np
from numpy.typing import ArrayLike

from zviz.core.checks import Floats, as_distribution, as_floats
from zviz.core.finite.divergence import kl_terms
from zviz.core.pairing import along, broadcast, paired

_NEWTON_STEPS = 5
_MARGIN = 1 + 2.0**-47  # several times the rounding error, so that no result is too low
_TINY = 1e-300
_BLOCK = 1 << 13  # small enough for the temporaries to stay in the processor's cache


@overload
def kl_inverse(*, risk: float, budget: float) -> float: ...
@overload
def kl_inverse(*, risk: ArrayLike, budget: ArrayLike) -> Floats: ...
def kl_inverse(*, risk: ArrayLike, budget: ArrayLike) -> float | Floats:
    """The largest L with kl(risk ‖ L) ≤ budget, where kl is the divergence between two coins.

    Parameters
    ----------
    risk : float or array_like
        The empirical risk, from 0 to 1.
    budget : float or array_like
        The largest divergence allowed, in nats, from 0 to ∞. It broadcasts with `risk`.

    Returns
    -------
    float or ndarray
        L, never below the true value and at most 1e-12 above it. Scalars give a float, and arrays
        their broadcast shape.

    Raises
    ------
    ValueError
        If a value is out of range or NaN, or the arguments do not pair up.

    Examples
    --------
    >>> print(f"{kl_inverse(risk=0.5, budget=0.6):.6f}")
    0.917973
    >>> kl_inverse(risk=[0.1, 1, 0.3], budget=[0, 0.01, float("inf")])
    array([0.1, 1. , 1. ])
    """
    arguments = {"risk": risk, "budget": budget}
    return paired(lambda given: _inverted(**given), arguments, broadcast(*arguments))


def _inverted(risk: ArrayLike, budget: ArrayLike) -> float | Floats:
    risks, budgets = _together(
        risk=_within(risk, "risk", 1), budget=_within(budget, "budget", np.inf)
    )
    flat_risks, flat_budgets = risks.ravel(), budgets.ravel()
    upper = np.empty(risks.size)
    with np.errstate(all="ignore"):
        for start in range(0, upper.size, _BLOCK):
            block = slice(start, start + _BLOCK)
            upper[block] = _upper_root(flat_risks[block], flat_budgets[block])
    return _unwrapped(np.where(budgets == 0, risks + 0.0, upper.reshape(risks.shape)))


@overload
def pac_bayes_bound(*, empirical_risk: float, kl: float, n: float, delta: float) -> float: ...
@overload
def pac_bayes_bound(
    *, empirical_risk: ArrayLike, kl: ArrayLike, n: ArrayLike, delta: ArrayLike
) -> Floats: ...
def pac_bayes_bound(
    *, empirical_risk: ArrayLike, kl: ArrayLike, n: ArrayLike, delta: ArrayLike
) -> float | Floats:
    """The certificate: the largest true risk L that the PAC-Bayes inequality allows.

        kl(empirical_risk ‖ L) ≤ (KL + log(2√n/δ)) / n

    It holds with probability 1 − δ over the sample. The arguments broadcast together.

    Parameters
    ----------
    empirical_risk : float or array_like
        Q's error rate on the sample, from 0 to 1.
    kl : float or array_like
        In nats, from 0 to ∞: the total for the classical bound, or the selection term for the
        behavior-level bound.
    n : int or array_like
        The number of examples, at least 1.
    delta : float or array_like
        The chance δ that the certificate misses, above 0 and below 1.

    Returns
    -------
    float or ndarray
        L, which errs upward by at most 1e-12. Scalars give a float, and arrays their broadcast
        shape.

    Raises
    ------
    ValueError
        If a value is out of range or NaN, `n` is not whole, or the arguments do not pair up.

    Examples
    --------
    >>> pac_bayes_bound(empirical_risk=0.1, kl=[0.7133, 0.0201], n=100, delta=0.05).round(4)
    array([0.2431, 0.2341])
    """
    arguments = {"empirical_risk": empirical_risk, "kl": kl, "n": n, "delta": delta}
    return paired(
        lambda given: _inverted(*_risks_and_budgets(**given)), arguments, broadcast(*arguments)
    )


@overload
def square_root_bound(*, empirical_risk: float, kl: float, n: float, delta: float) -> float: ...
@overload
def square_root_bound(
    *, empirical_risk: ArrayLike, kl: ArrayLike, n: ArrayLike, delta: ArrayLike
) -> Floats: ...
def square_root_bound(
    *, empirical_risk: ArrayLike, kl: ArrayLike, n: ArrayLike, delta: ArrayLike
) -> float | Floats:
    """empirical_risk + √(budget/2). It is looser than `pac_bayes_bound`, and may pass 1."""
    risks, budgets = _risks_and_budgets(empirical_risk, kl, n, delta)
    return _unwrapped((risks + np.sqrt(budgets / 2)) * _MARGIN)


@overload
def kl_budget(*, kl: float, n: float, delta: float) -> float: ...
@overload
def kl_budget(*, kl: ArrayLike, n: ArrayLike, delta: ArrayLike) -> Floats: ...
def kl_budget(*, kl: ArrayLike, n: ArrayLike, delta: ArrayLike) -> float | Floats:
    """(KL + log(2√n/δ)) / n: how far, in kl, the true risk may lie from the empirical risk."""
    kls, sizes, deltas = _together(
        kl=_within(kl, "kl", np.inf), n=as_floats(n, "n"), delta=as_floats(delta, "delta")
    )
    whole = np.isfinite(sizes) & (sizes == np.floor(sizes))
    _require(whole & (sizes >= 1), sizes, "n must be a whole number, at least 1")
    _require((deltas > 0) & (deltas < 1), deltas, "delta must be above 0 and below 1")
    return _unwrapped((kls + np.log(2 * np.sqrt(sizes)) - np.log(deltas)) / sizes)


def required_budget(risk: float, true_risks: Floats, *, square_root: bool = False) -> Floats:
    """The curve that a certificate inverts: kl(risk ‖ L), or 2·(L − risk)², at each L."""
    if square_root:
        return 2 * (true_risks - risk) ** 2
    risks = np.full_like(true_risks, risk)
    return kl_terms(risks, true_risks) + kl_terms(1 - risks, 1 - true_risks)


def gibbs_posterior(*, prior: ArrayLike, risks: ArrayLike, inverse_temperature: float) -> Floats:
    """Q ∝ P·exp(−λ·risk), the posterior that minimizes risk + KL(Q‖P)/λ.

    Parameters
    ----------
    prior : array_like, shape (m,)
        P's probability for each of m configurations. It must sum to 1.
    risks : array_like, shape (m,)
        Each configuration's risk, from 0 to 1.
    inverse_temperature : float
        λ, from 0 to ∞. At ∞ the result is the prior on the best configurations that it allows.

    Returns
    -------
    ndarray, shape (m,)
        Q's probability for each configuration.

    Raises
    ------
    ValueError
        If a value is out of range or NaN, the prior does not sum to 1, or `prior` and `risks` do
        not pair up.

    Examples
    --------
    >>> gibbs_posterior(prior=[0.5, 0.5], risks=[0, 1], inverse_temperature=np.log(3))
    array([0.75, 0.25])
    """
    return paired(
        lambda given: _tilted(given["prior"], given["risks"], inverse_temperature),
        {"prior": prior, "risks": risks},
        [along("prior", "risks")],
    )


def _tilted(prior: ArrayLike, risks: ArrayLike, inverse_temperature: float) -> Floats:
    masses, losses = as_distribution(prior, "prior"), _within(risks, "risks", 1)
    strength = _within(inverse_temperature, "inverse_temperature", np.inf)
    if strength.ndim:
        raise ValueError("inverse_temperature must be a single number")
    if losses.shape != masses.shape:
        raise ValueError(
            f"prior and risks must have the same shape, but have {masses.shape} and {losses.shape}"
        )
    excess = losses - losses[masses > 0].min()
    with np.errstate(divide="ignore", invalid="ignore"):
        logs = np.log(masses) - np.where(excess > 0, strength * excess, 0.0)
    weights: Floats = np.exp(logs - logs.max())
    return weights / float(weights.sum())


def _upper_root(risk: Floats, budget: Floats) -> Floats:
    """Newton's method in t = log((1 − q)/(1 − L)), where kl is convex and has no pole.

    It starts above the root, so every step stays above it.
    """
    # Raising either input only raises the result, here by less than 1e-13.
    q = np.clip(risk, _TINY, np.nextafter(1, 0))
    budget = np.clip(budget, 1e-28 * q + _TINY, 50)
    rest = 1 - q
    # With gap = L − q: kl ≥ gap²/2L, kl ≥ gap²/2(1 − q), and kl ≥ (1 − q)·t + q·log q.
    root = np.sqrt(budget)
    gap = np.minimum(budget + root * np.sqrt(budget + 2 * q), root * np.sqrt(2 * rest))
    t = np.fmin(-np.log1p(-gap / rest), (budget - q * np.log(q)) / rest)
    for _ in range(_NEWTON_STEPS):
        gap = -rest * np.expm1(-t)
        t -= (rest * t - q * np.log1p(gap / q) - budget) * (1 + q / gap)
    upper: Floats = np.minimum((q - rest * np.expm1(-t)) * _MARGIN, 1)
    return upper


def _risks_and_budgets(
    empirical_risk: ArrayLike, kl: ArrayLike, n: ArrayLike, delta: ArrayLike
) -> tuple[Floats, ...]:
    return _together(
        empirical_risk=_within(empirical_risk, "empirical_risk", 1),
        budget=np.asarray(kl_budget(kl=kl, n=n, delta=delta)),
    )


def _within(values: ArrayLike, name: str, high: float) -> Floats:
    floats = as_floats(values, name)
    allowed = "0 or more" if high == np.inf else f"from 0 to {high}"
    _require((floats >= 0) & (floats <= high), floats, f"{name} must be {allowed}")
    return floats


def _require(holds: ArrayLike, values: Floats, rule: str) -> None:
    if not np.all(holds):
        raise ValueError(f"{rule}, not {float(values.flat[int(np.argmin(holds))])}")


def _together(**arrays: Floats) -> tuple[Floats, ...]:
    try:
        return np.broadcast_arrays(*arrays.values())
    except ValueError:
        shapes = ", ".join(f"{name} {each.shape}" for name, each in arrays.items())
        raise ValueError(f"these shapes do not broadcast: {shapes}") from None


def _unwrapped(values: Floats) -> float | Floats:
    return values if values.ndim else float(values)
