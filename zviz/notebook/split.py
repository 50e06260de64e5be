"""`decompose`, with a result that shows itself in a notebook."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from zviz.core.checks import Floats
from zviz.core.finite.partition import Partition
from zviz.core.finite.split import Decomposition, checked_space, contributions, split_over
from zviz.core.pairing import Arguments, along, first_labels, paired

if TYPE_CHECKING:
    import pandas as pd

_KEPT_UP_TO = 10_000  # more than any link holds


@dataclass(frozen=True, eq=False, repr=False)
class Split(Decomposition):
    """The result of `decompose`. In Jupyter it displays as the live board.

    Attributes
    ----------
    total, selection : float
        KL(Q‖P) and KL(π_Q‖π_P), in nats. Either may be inf.
    realization, z_information : float or None
        −Z and Z, in nats. None where selection is infinite.
    symmetrized : ndarray of shape (m,), or None
        Q★'s probability for each configuration. None where selection is infinite.
    fibers : mapping
        The `Fiber` of each behavior's label, in order of first appearance.
    """

    _names: Sequence[Any] | None = field(repr=False)
    _given: tuple[Floats, Floats] | None = field(repr=False)
    _caveat: str = field(repr=False)

    @classmethod
    def of(
        cls,
        posterior: Floats,
        prior: Floats,
        partition: Partition,
        names: Sequence[Any] | None,
        caveat: str = "",
    ) -> "Split":
        split = split_over(partition, posterior=posterior, prior=prior)
        given = (posterior.copy(), prior.copy()) if prior.size <= _KEPT_UP_TO else None
        parts = {each.name: getattr(split, each.name) for each in fields(split)}
        return cls(**parts, _names=names, _given=given, _caveat=caveat)

    def to_frame(self) -> "pd.DataFrame":
        """Tabulate the fibers.

        Returns
        -------
        pandas.DataFrame
            A row for each fiber, indexed by its behavior. The columns are `configurations`, a
            count, `prior_mass` and `posterior_mass`, and in nats `within_kl`, `selection` and
            `realization`. The last two add up to the two terms. What is undefined is NaN.
        """
        import pandas as pd

        selection, realization = contributions(self)
        columns = {
            "configurations": self.partition.sizes,
            "prior_mass": self.p.masses,
            "posterior_mass": self.q.masses,
            "within_kl": self.within_or_nan,
            "selection": selection,
            "realization": realization,
        }
        index = pd.Index(list(self.partition.labels), name="behavior", tupleize_cols=False)
        return pd.DataFrame(columns, index=index)

    def link(self, base_url: str) -> str:
        """Make the address that opens this split on the app's Build page.

        Parameters
        ----------
        base_url : str
            Where the app runs, such as "http://localhost:8501".

        Returns
        -------
        str
            The address, which holds the whole space.

        Raises
        ------
        ValueError
            If `base_url` is no http or https address, or the space is too large for a link.
        """
        from zviz.notebook.showing import build_address

        return build_address(self, self._names, self._given, base_url)

    def figure(self) -> Any:
        """Draw the mosaics P → Q★ → Q.

        Returns
        -------
        plotly.graph_objects.Figure
            The three mosaics side by side, in the board's order and colors.
        """
        from zviz.notebook.figure import mosaics

        return mosaics(self, self._names)

    def _repr_html_(self) -> str:
        from zviz.notebook.showing import as_html

        caveat = f"<p>{self._caveat}</p>" if self._caveat else ""
        return as_html(self, self._names, self._given) + caveat


def decompose(*, posterior: ArrayLike, prior: ArrayLike, behaviors: Iterable[Any]) -> Split:
    """Split KL(Q‖P), in nats, over the fibers of a behavior map.

        KL(Q‖P) = KL(π_Q‖π_P) + E_{k~π_Q} KL(Q(·|k) ‖ P(·|k))
         total     selection     realization = −Z

    Series with the same labels are put in the order of the first.

    Parameters
    ----------
    posterior : array_like, shape (m,)
        Q's probability for each of m configurations. It must sum to 1.
    prior : array_like, shape (m,)
        P's probability for each configuration. It must sum to 1.
    behaviors : iterable, length m
        Each configuration's label, or a row of values. Equal ones make a fiber.

    Returns
    -------
    Split
        The terms, Q★ and the fibers.

    Raises
    ------
    ValueError
        If the lengths differ, a distribution is negative or does not sum to 1, a value is missing,
        or labels leave the order of the entries in doubt.

    Examples
    --------
    >>> split = decompose(posterior=[0.6, 0, 0.4, 0], prior=[0.25] * 4, behaviors="AABB")
    >>> print(f"{split.total:.4f} {split.selection:.4f} {split.z_information:.4f}")
    0.7133 0.0201 -0.6931
    >>> split.symmetrized
    array([0.3, 0.3, 0.2, 0.2])
    >>> split.fibers["B"].members
    array([2, 3])
    """

    def split_of(given: Arguments) -> Split:
        return Split.of(*checked_space(**given), first_labels(*given.values()))

    arguments = {"posterior": posterior, "prior": prior, "behaviors": behaviors}
    return paired(split_of, arguments, [along(*arguments)], _numbers)


def _numbers(split: Split) -> Floats:
    """The terms, and the masses under each behavior's label."""
    labels = split.partition.labels
    order = sorted(range(len(labels)), key=lambda fiber: repr(labels[fiber]))
    terms = np.array([split.total, split.selection, split.realization], float)
    return np.concatenate([terms, split.q.masses[order], split.p.masses[order]])
