"""The PAC-Bayes KL divergence, split over the fibers of a behavior map. See docs/api.md."""

from zviz.core.spaces import perceptron_space
from zviz.core.split import decompose

__all__ = ["decompose", "perceptron_space"]
