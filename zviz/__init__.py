"""The PAC-Bayes KL divergence, split over the fibers of a behavior map. See docs/api.md."""

from zviz.core.bounds.pac_bayes import gibbs_posterior, kl_inverse, pac_bayes_bound
from zviz.core.finite.spaces import perceptron_space
from zviz.core.plane.gaussian import decompose_gaussian
from zviz.core.rules.space import rule_space
from zviz.core.symmetry.deep import network_symmetry
from zviz.core.symmetry.term import symmetry_term
from zviz.notebook.ensemble import certify
from zviz.notebook.split import decompose

__version__ = "0.5.0"
__all__ = [
    "certify",
    "decompose",
    "decompose_gaussian",
    "gibbs_posterior",
    "kl_inverse",
    "network_symmetry",
    "pac_bayes_bound",
    "perceptron_space",
    "rule_space",
    "symmetry_term",
]
