"""A Gaussian distribution, held as its mean and a square root of its covariance."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from zviz.core.checks import Floats, as_array, as_floats, precision_of

_ASYMMETRY = 1e-10  # of a correlation: what rounding leaves in a product such as R·D·Rᵀ


def standard_cubature(order: int) -> tuple[Floats, Floats]:
    """Points of the plane and their weights under N(0, I), exact below the degree 2·order."""
    nodes, weights = np.polynomial.hermite_e.hermegauss(order)
    points = np.array(np.meshgrid(nodes, nodes)).reshape(2, -1)
    return points, np.outer(weights, weights).ravel() / (2 * math.pi)


_GRID, _SHARES = standard_cubature(8)


@dataclass(frozen=True, eq=False)
class Normal:
    """The distribution of mean + factor·ε, for a standard normal ε."""

    mean: Floats
    factor: Floats

    @classmethod
    def checked(cls, mean: ArrayLike, cov: ArrayLike, name: str) -> "Normal":
        """A Gaussian from a caller's mean and covariance. A vector or a number is the diagonal."""
        of_mean, of_cov = f"{name}_mean", f"{name}_cov"
        center, given = as_floats(mean, of_mean), as_array(cov, of_cov)
        spread = as_floats(given, of_cov)
        if center.ndim != 1 or center.size == 0:
            raise ValueError(f"{name}_mean must be a list of numbers, but has shape {center.shape}")
        if spread.shape in ((), center.shape):
            spread = np.diag(np.broadcast_to(spread, center.shape))
        if spread.shape != (center.size, center.size):
            raise ValueError(
                f"{name}_cov must have shape {(center.size,) * 2} to match {name}_mean, or be its "
                f"diagonal, but has shape {spread.shape}"
            )
        if not (np.isfinite(center).all() and np.isfinite(spread).all()):
            raise ValueError(f"{name}_mean and {name}_cov must be finite")
        stds = np.sqrt(np.abs(spread.diagonal()))
        tolerance = max(_ASYMMETRY, precision_of(given) * (8 + center.size))
        if (np.abs(spread / 2 - spread.T / 2) > tolerance * np.outer(stds, stds)).any():
            raise ValueError(
                f"{name}_cov must be symmetric and positive definite. If it is off only by "
                "rounding, pass (C + C.T) / 2"
            )
        try:
            symmetric = np.where(spread == spread.T, spread, spread / 2 + spread.T / 2)
            return cls(center, np.linalg.cholesky(symmetric).astype(np.float64))
        except np.linalg.LinAlgError:
            raise ValueError(
                f"{name}_cov is not positive definite. Every direction needs some variance: add "
                "a little to its diagonal"
            ) from None

    @classmethod
    def tilted(cls, mean: ArrayLike, stds: ArrayLike, degrees: float) -> "Normal":
        """A Gaussian in the plane, with its first principal axis `degrees` above the horizontal."""
        return cls(np.array(mean, float), rotation(degrees) * np.array(stds, float))

    @cached_property
    def cov(self) -> Floats:
        return self.factor @ self.factor.T

    @cached_property
    def whitening(self) -> Floats:
        return np.linalg.inv(self.factor).astype(np.float64)

    @cached_property
    def precision(self) -> Floats:
        return self.whitening.T @ self.whitening

    @cached_property
    def log_peak(self) -> float:
        return -float(np.linalg.slogdet(math.sqrt(2 * math.pi) * self.factor).logabsdet)

    @property
    def kl_to_standard(self) -> float:
        """KL(this ‖ N(0, I)), in nats."""
        squares = float(self.mean @ self.mean + (self.factor**2).sum())
        size = self.mean.size
        return max(0.0, (squares - size + size * math.log(2 * math.pi)) / 2 + self.log_peak)

    def log_density(self, a: Floats, b: Floats) -> Floats:
        """The log of the density at points (a, b) of the plane."""
        a, b = a - self.mean[0], b - self.mean[1]
        first, second = (row[0] * a + row[1] * b for row in self.whitening)
        logs: Floats = self.log_peak - (first * first + second * second) / 2
        return logs

    def cubature(self) -> tuple[Floats, Floats]:
        """Points of the plane and their weights, exact for polynomials of degree below 16."""
        return self.mean[:, None] + self.factor @ _GRID, _SHARES


def rotation(degrees: float) -> Floats:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[cos, -sin], [sin, cos]])


STANDARD = Normal(np.zeros(2), np.eye(2))
