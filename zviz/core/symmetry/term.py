"""The realization term that comes from reordering a network's hidden units.

The group G holds the h! orders of the units, times 2^h sign flips for an odd activation such as
tanh. The prior is G-invariant, and Q is a Gaussian with independent weights.
"""

import math
from dataclasses import dataclass
from itertools import product
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from zviz.core.checks import Floats, as_floats
from zviz.core.pairing import broadcast, paired
from zviz.core.symmetry.overlap import overlap_rows

MAX_ESTIMATED_UNITS = 10

_LARGEST = 1e150  # squares of means and of stds stay finite
_ROUNDING = 1e-12  # of log|G|: far above the error of the sums, so the bound stays a bound
_BATCH = 1000
_MIN_DRAWS, _MAX_DRAWS = 4000, 40_000
_TARGET_ERROR = 0.02


@dataclass(frozen=True)
class SymmetryTerm:
    """The result of `symmetry_term`, in nats.

    Attributes
    ----------
    log_group_size : float
        log|G|, the most that the term can be.
    lower : float
        A proven lower bound on the term. Only this may be subtracted in a certificate.
    estimate, standard_error : float or None
        A Monte Carlo estimate of the term, and its error. None above 10 units.
    """

    log_group_size: float
    lower: float
    estimate: float | None
    standard_error: float | None


def symmetry_term(
    *, means: ArrayLike, stds: ArrayLike, sign_flips: bool, seed: int = 0
) -> SymmetryTerm:
    """KL(Q‖Q★), where Q★ is the Gaussian Q averaged over the symmetries of its hidden units.

        realization = log|G| − E_Q log( perm(A(θ)) / Π_i q_i(θ_i) ),   A_ij = q_j(θ_i) [+ q_j(−θ_i)]

    The rows of scikit-learn's `coefs_[0]` are inputs, not units: give its lists to
    `network_symmetry`.

    Parameters
    ----------
    means : array_like, shape (h, d)
        Q's means, with a row for each of h units: its incoming weights, bias and outgoing weight.
    stds : float or array_like
        Q's standard deviations, which are positive and broadcast to the shape of `means`.
    sign_flips : bool
        Whether negating a unit's weights is a symmetry too, as it is for tanh.
    seed : int, default 0
        The seed of the draws for the estimate, 0 or more.

    Returns
    -------
    SymmetryTerm
        Bounds on the term, in nats, and up to 10 units an estimate. Only `lower` may be subtracted
        in a certificate.

    Raises
    ------
    ValueError
        If the shapes do not fit, or a value is out of range or of the wrong type.

    Examples
    --------
    >>> term = symmetry_term(means=[[0], [8]], stds=1, sign_flips=False)
    >>> print(f"{term.lower:.3f} {term.estimate:.3f} {term.log_group_size:.3f}")
    0.693 0.693 0.693
    >>> symmetry_term(means=[[1], [1]], stds=1, sign_flips=False).lower
    0.0
    """
    if isinstance(seed, bool) or not isinstance(seed, Integral) or seed < 0:
        raise ValueError("seed must be a whole number, 0 or more")
    return paired(
        lambda given: _term(*_checked(**given), sign_flips, seed),
        {"means": means, "stds": stds},
        broadcast("means", "stds"),
        lambda term: [term.lower, term.estimate or 0],
    )


def _term(centers: Floats, widths: Floats, sign_flips: bool, seed: int) -> SymmetryTerm:
    most = log_group_size(len(centers), sign_flips=sign_flips)
    lower = certified_lower_bound(means=centers, stds=widths, sign_flips=sign_flips)
    if len(centers) > MAX_ESTIMATED_UNITS:
        return SymmetryTerm(most, lower, None, None)
    rng = np.random.default_rng(seed)
    logs, error = np.empty(0), math.inf
    while logs.size < _MIN_DRAWS or (error > _TARGET_ERROR and logs.size < _MAX_DRAWS):
        ratios = _density_ratios(centers, widths, _signs(sign_flips), rng)
        logs = np.append(logs, np.log(_permanents(ratios)))
        error = float(logs.std(ddof=1)) / math.sqrt(logs.size)
    # The truth is at least `lower`, so clipping can only bring the estimate closer to it.
    return SymmetryTerm(most, lower, max(lower, most - float(logs.mean())), error)


def log_group_size(units: int, *, sign_flips: bool) -> float:
    """log h!, plus h·log 2 with sign flips: the most that the term can be.

    >>> print(f"{log_group_size(10, sign_flips=False):.2f}")
    15.10
    """
    if isinstance(units, bool) or not isinstance(units, Integral) or units < 1:
        raise ValueError("units must be a whole number, 1 or more")
    return math.lgamma(units + 1) + units * math.log(len(_signs(sign_flips)))


def stirling(units: int) -> tuple[float, float]:
    """h·log h − h, and that plus ½·log 2πh, which is below log h! by less than 1/12h."""
    leading = units * math.log(units) - units
    return leading, leading + math.log(2 * math.pi * units) / 2


def unit_overlaps(*, means: ArrayLike, stds: ArrayLike, sign_flips: bool) -> Floats:
    """B_ij, the Bhattacharyya coefficient of units i and j: 1 if they are equal, 0 if far apart.

    With sign flips it adds the coefficient of unit i and the flipped unit j, and so reaches 2.

    >>> unit_overlaps(means=[[0], [2]], stds=1, sign_flips=False).round(3)
    array([[1.   , 0.607],
           [0.607, 1.   ]])
    """
    with np.errstate(over="ignore"):
        return np.array(list(overlap_rows(*_checked(means, stds), _signs(sign_flips))))


def certified_lower_bound(*, means: ArrayLike, stds: ArrayLike, sign_flips: bool) -> float:
    """A value that the term provably reaches, at any number of units and without sampling.

    The term is at least log|G| − log perm(B) (Kolchinsky and Tracey, Entropy 19(7):361), and
    Brégman's inequality bounds the permanent from B's sorted rows.
    """
    centers, widths = _checked(means, stds)
    ranks = np.arange(1, len(centers) + 1)
    weights = np.diff(np.exp(np.log(ranks).cumsum() / ranks), prepend=0.0)[::-1].copy()
    with np.errstate(over="ignore"):
        rows = overlap_rows(centers, widths, _signs(sign_flips))
        log_permanent = math.fsum(math.log(np.sort(row) @ weights) for row in rows)
    most = log_group_size(len(centers), sign_flips=sign_flips)
    return max(0.0, most * (1 - _ROUNDING) - max(0.0, log_permanent))


def _signs(sign_flips: bool) -> tuple[int, ...]:
    if not isinstance(sign_flips, bool | np.bool_):
        raise ValueError("sign_flips must be True or False")
    return (1, -1) if sign_flips else (1,)


def _checked(means: ArrayLike, stds: ArrayLike) -> tuple[Floats, Floats]:
    centers, widths = as_floats(means, "means"), as_floats(stds, "stds")
    if centers.ndim != 2 or centers.size == 0:
        raise ValueError(f"means must have one row for each unit, but has shape {centers.shape}")
    try:
        widths = np.broadcast_to(widths, centers.shape)
    except ValueError:
        raise ValueError(
            f"stds has shape {widths.shape}, which does not broadcast to the means' {centers.shape}"
        ) from None
    check_gaussian(centers, widths, "means", "stds")
    return centers, widths


def check_gaussian(centers: Floats, widths: Floats, means: str, stds: str) -> None:
    """`means` and `stds` are what the messages call them."""
    if np.abs(centers).max() > _LARGEST:
        raise ValueError(f"{means} must be finite, and within ±{_LARGEST:g}")
    if not 1 / _LARGEST <= widths.min() <= widths.max() <= _LARGEST:
        ends = f"{1 / _LARGEST:g} to {_LARGEST:g}"
        raise ValueError(f"{stds} must be positive and finite, from {ends}")


def _density_ratios(
    centers: Floats, widths: Floats, signs: tuple[int, ...], rng: np.random.Generator
) -> Floats:
    """A_ij / q_i(θ_i) for a batch of draws from Q, which run along the last axis.

    Each ratio has a mean of at most 2 and their permanent is at least 1, so it needs no logs.
    """
    units, weights = centers.shape
    log_volumes = np.log(widths).sum(axis=1)
    ratios = np.zeros((units, units, _BATCH))
    with np.errstate(over="ignore"):
        for i in range(units):
            noise = rng.standard_normal((_BATCH, weights))
            own = log_volumes[i] + (noise**2).sum(axis=1) / 2
            for j, sign in product(range(units), signs):
                # The means cancel first, so a width far below its mean is not rounded away.
                scores = (centers[i] - sign * centers[j] + widths[i] * noise) / widths[j]
                ratios[i, j] += np.exp(own - log_volumes[j] - (scores**2).sum(axis=1) / 2)
    return ratios


def _permanents(matrices: Floats) -> Floats:
    """By subsets of columns, in h·2^h steps that never subtract."""
    size = len(matrices)
    partial = np.zeros((1 << size, matrices.shape[-1]))
    partial[0] = 1
    for subset in range(1, 1 << size):
        row = matrices[subset.bit_count() - 1]
        for column in range(size):
            if subset >> column & 1:
                partial[subset] += partial[subset ^ 1 << column] * row[column]
    permanents: Floats = partial[-1]
    return permanents
