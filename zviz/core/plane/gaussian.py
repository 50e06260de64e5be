"""The split of KL(Q‖P) between two Gaussians, over continuous fibers."""

import numpy as np
from numpy.typing import ArrayLike

from zviz.core.checks import Floats, as_floats
from zviz.core.finite.split import Terms
from zviz.core.pairing import Along, Arguments, paired
from zviz.core.plane.fibers import MAPS
from zviz.core.plane.normal import Normal
from zviz.core.plane.pushforward import integrated_terms
from zviz.core.plane.quadrature import AccuracyError

_EPSILON = float(np.finfo(np.float64).eps)
_SLACK = 2e-5  # what a check may find, of the 1e-4 nats that are promised


def decompose_gaussian(
    *,
    posterior_mean: ArrayLike,
    posterior_cov: ArrayLike,
    prior_mean: ArrayLike,
    prior_cov: ArrayLike,
    behavior: ArrayLike | str,
) -> Terms:
    """Split KL(Q‖P) between two Gaussians into selection and realization, in nats.

    Parameters
    ----------
    posterior_mean : array_like, shape (d,)
        The mean of Q.
    posterior_cov : float, or array_like of shape (d,) or (d, d)
        The covariance of Q: one variance for all, a vector of variances, or a positive definite
        matrix.
    prior_mean : array_like, shape (d,)
        The mean of P.
    prior_cov : float, or array_like of shape (d,) or (d, d)
        The covariance of P, in any of the same forms.
    behavior : array_like of shape (k, d), "product" or "radius"
        A matrix A of any rank, for the map θ → Aθ, which has a closed form. For d = 2 it may be
        "product" (a·b) or "radius" (√(a² + b²)), which need quadrature.

    Returns
    -------
    Terms
        `total`, `selection`, `realization` and `z_information`, each within 1e-4 nats.

    Raises
    ------
    ValueError
        If an input is invalid, the dimensions differ, or that accuracy cannot be reached.

    Examples
    --------
    >>> split = decompose_gaussian(
    ...     posterior_mean=[1, 1], posterior_cov=[[0.09, 0], [0, 0.09]],
    ...     prior_mean=[0, 0], prior_cov=[[1, 0], [0, 1]], behavior="product",
    ... )
    >>> print(f"{split.total:.4f} {split.selection:.4f} {split.realization:.4f}")
    2.4979 1.4166 1.0814
    """
    means = {"posterior_mean": posterior_mean, "prior_mean": prior_mean}
    covs = {"posterior_cov": posterior_cov, "prior_cov": prior_cov}
    axes = [*((name, 0) for name in means | covs), *((name, 1) for name in covs), ("behavior", -1)]
    return paired(
        _split,
        {**means, **covs, "behavior": behavior},
        [Along(axes)],
        lambda terms: [terms.total, terms.selection],
    )


def _split(given: Arguments) -> Terms:
    posterior, prior = (
        Normal.checked(given[f"{name}_mean"], given[f"{name}_cov"], name)
        for name in ("posterior", "prior")
    )
    behavior = given["behavior"]
    if posterior.mean.size != prior.mean.size:
        raise ValueError(
            "the posterior and the prior must have the same dimension, but have "
            f"{posterior.mean.size} and {prior.mean.size}"
        )
    # Overflow is not an answer: it fails one of the checks on the way.
    with np.errstate(all="ignore"):
        try:
            if isinstance(behavior, str):
                return _curved_split(posterior, prior, behavior)
            return _linear_split(posterior, prior, behavior)
        except np.linalg.LinAlgError:
            raise AccuracyError("the inputs are too large or too small") from None


def split_on_plane(posterior: Normal, prior: Normal, name: str) -> Terms:
    """`decompose_gaussian` for one of `MAPS`, and distributions that are already checked."""
    if name == "sum":
        return _linear_split(posterior, prior, [[1, 1]])
    return _curved_split(posterior, prior, name)


def _curved_split(posterior: Normal, prior: Normal, name: str) -> Terms:
    if name not in ("product", "radius"):
        raise ValueError('behavior must be a matrix, "product" or "radius"')
    if posterior.mean.size != 2:
        raise ValueError(f'behavior "{name}" needs two dimensions, not {posterior.mean.size}')
    total = _total(posterior, prior)
    selection, realization = integrated_terms(MAPS[name], posterior, prior)
    if not abs(selection + realization - total) < _SLACK:
        raise AccuracyError("the two integrals do not add up to the exact total")
    return Terms(total, selection, realization)


def _linear_split(posterior: Normal, prior: Normal, behavior: ArrayLike) -> Terms:
    rows, condition = _row_space(behavior, posterior.mean.size)
    total = _total(posterior, prior, condition)
    # Coordinates in which the prior is standard, and the first ones are the behavior.
    axes = np.linalg.qr((rows @ prior.factor).T, mode="complete").Q
    shares = _chain_rule(posterior, prior, axes)
    return Terms(total, float(shares[: len(rows)].sum()), float(shares[len(rows) :].sum()))


def _chain_rule(posterior: Normal, prior: Normal, axes: Floats) -> Floats:
    """Each coordinate's expected KL given the earlier ones. None is negative."""
    to_axes = axes.T @ prior.whitening
    offset = to_axes @ (posterior.mean - prior.mean)
    triangle = np.linalg.qr((to_axes @ posterior.factor).T).R.T
    log_variances = 2 * np.log(np.abs(triangle.diagonal()))
    own = np.maximum(0, np.expm1(log_variances) - log_variances)
    shares: Floats = (offset**2 + (np.tril(triangle, -1) ** 2).sum(axis=1) + own) / 2
    return shares


def _total(posterior: Normal, prior: Normal, condition: float = 1.0) -> float:
    """KL(Q‖P), unless rounding, magnified by the problem's condition, could spoil it."""
    total = float(_chain_rule(posterior, prior, np.eye(prior.mean.size)).sum())
    of_posterior, of_prior = (
        np.linalg.cond(each.factor / np.sqrt(each.cov.diagonal())[:, None]) ** 2
        for each in (posterior, prior)
    )
    if not _EPSILON * (of_posterior + (of_prior + condition) * (1 + total)) < _SLACK:
        raise AccuracyError("the divergence is too large, or a matrix is too close to singular")
    return total


def _row_space(behavior: ArrayLike, dimension: int) -> tuple[Floats, float]:
    """Independent rows with the same fibers as `behavior`, and how nearly they are dependent."""
    matrix = as_floats(behavior, "behavior")
    if matrix.ndim != 2 or matrix.shape[1] != dimension:
        raise ValueError(
            f"behavior must be a matrix with {dimension} columns, but has shape {matrix.shape}"
        )
    if not np.isfinite(matrix).all():
        raise ValueError("behavior must be finite")
    matrix = matrix[matrix.any(axis=1)]
    if matrix.size == 0:
        return matrix, 1.0
    # The units of a row or of a column must not decide the rank.
    matrix = matrix / np.abs(matrix).max(axis=1, keepdims=True)
    used = matrix.any(axis=0)
    units = np.abs(matrix[:, used]).max(axis=0)
    _, sizes, directions = np.linalg.svd(matrix[:, used] / units, full_matrices=False)
    rank = int((sizes > sizes[0] * _EPSILON * max(matrix.shape)).sum())
    rows = np.zeros((rank, dimension))
    rows[:, used] = directions[:rank] * units
    return rows, float(sizes[0] / sizes[rank - 1])
