"""Models' predictions on a sample: their risks, and which of them agree on all of it."""

from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zviz.core.checks import Floats, as_array
from zviz.core.finite.partition import Partition, partition_by


def judged(predictions: Any, labels: Any) -> tuple[Floats, Partition]:
    """Each model's error rate, and the models grouped by their predictions."""
    table, truth = _classes(predictions, "predictions"), _classes(labels, "labels")
    if truth.ndim != 1 or not truth.size:
        raise ValueError(
            f"labels must be a flat list with some entries, not of shape {truth.shape}"
        )
    if table.ndim != 2 or table.shape[1] != truth.size or not table.size:
        raise ValueError(
            f"predictions must be models × examples, with a column for each of the {truth.size} "
            f"labels, but has shape {table.shape}. If its rows are examples, pass its transpose"
        )
    predicted, true = partition_by(table.ravel(), "predictions"), partition_by(truth, "labels")
    numbers = {label: number for number, label in enumerate(predicted.labels)}
    wanted = np.array([numbers.get(label, -1) for label in true.labels])[true.fiber_of]
    codes = predicted.fiber_of.reshape(table.shape)
    _check_classes(codes, predicted.labels, set(true.labels))
    return (codes != wanted).mean(axis=1), _by_rows(codes)


def _classes(values: Any, name: str) -> NDArray[Any]:
    """The classes as an array. A list with strings stays objects, or NaN would become "nan"."""
    array = as_array(values, name)
    mixed = array.dtype.kind == "U" and isinstance(values, list | tuple)
    return np.array(values, dtype=object) if mixed else array


def _by_rows(codes: NDArray[np.intp]) -> Partition:
    return partition_by([row.tobytes() for row in codes.astype(np.min_scalar_type(codes.max()))])


def _check_classes(codes: NDArray[np.intp], classes: Sequence[Any], true: set[Any]) -> None:
    if None in {*classes, *true}:
        raise ValueError("a prediction or a label is None. Fill it, or drop its example")
    strangers = [number for number, each in enumerate(classes) if each not in true]
    for each in (classes[number] for number in strangers):
        if isinstance(each, float) and each % 1:
            raise ValueError(
                f"predictions holds {each:g}, which is no class. Pass classes, not probabilities"
            )
    for model in np.flatnonzero(np.isin(codes, strangers).any(axis=1)):
        own = {classes[number] for number in np.unique(codes[model])}
        if _is_recoded(own, true):
            found = [sorted(side, key=str)[:4] for side in (own, true)]
            raise ValueError(
                f"row {model} of predictions holds {found[0]}, and labels {found[1]}. Spell the "
                "classes alike in both: a forest's trees, for one, give positions in "
                "forest.classes_. If numbers such as these are classes that the labels happen to "
                "lack, pass both as text, with .astype(str)"
            )


def _is_recoded(own: set[Any], true: set[Any]) -> bool:
    """Whether a model that predicts a class which no label has may only spell one otherwise."""
    if any(isinstance(each, str) for each in own) != any(isinstance(each, str) for each in true):
        return True
    folded = {str(each).strip().casefold() for each in true}
    if any(str(each).strip().casefold() in folded for each in own - true):
        return True
    if own.isdisjoint(true) and min(len(own), len(true)) > 1:
        return True
    if not all(isinstance(each, Real) for each in own | true):
        return False
    if own | true <= {-1, 0, 1}:  # beside ±1 labels, a model with both signs gives 0 for a tie
        return {-1, 0} <= own | true and not (-1 in own and 0 not in true)
    count = len(true)
    counts_from_0 = 0 in own - true and min(own) >= 0 and max(own) < max(count, *true)
    codings = [set(range(count)), set(range(1, count + 1)), {-1, 1} if count == 2 else set()]
    return count > 1 and (counts_from_0 or any(own <= each for each in codings))
