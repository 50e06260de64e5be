"""The PAC-Bayes KL divergence, split over the fibers of a behavior map."""

from zviz.core.split import decompose

__all__ = ["decompose"]
