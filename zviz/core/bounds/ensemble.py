"""Models' predictions on a sample: their risks, and which of them agree on all of it."""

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
    _check_classes(set(predicted.labels), set(true.labels))
    numbers = {label: number for number, label in enumerate(predicted.labels)}
    wanted = np.array([numbers.get(label, -1) for label in true.labels])[true.fiber_of]
    codes = predicted.fiber_of.reshape(table.shape)
    return (codes != wanted).mean(axis=1), _by_rows(codes)


def _classes(values: Any, name: str) -> NDArray[Any]:
    """Among strings, numpy would turn NaN into the class "nan"."""
    array = as_array(values, name)
    mixed = array.dtype.kind == "U" and isinstance(values, list | tuple)
    return np.array(values, dtype=object) if mixed else array


def _by_rows(codes: NDArray[np.intp]) -> Partition:
    return partition_by([row.tobytes() for row in codes.astype(np.min_scalar_type(codes.max()))])


def _check_classes(predicted: set[Any], true: set[Any]) -> None:
    if None in predicted | true:
        raise ValueError("a prediction or a label is None. Fill it, or drop its example")
    for each in predicted - true:
        if isinstance(each, float) and each % 1:
            raise ValueError(
                f"predictions holds {each:g}, which is no class. Pass classes, not probabilities"
            )
    as_text = [any(isinstance(each, str) for each in side) for side in (predicted, true)]
    if as_text[0] != as_text[1] or _is_recoded(predicted, true) or _is_recoded(true, predicted):
        found = [sorted(side, key=str)[:4] for side in (predicted, true)]
        raise ValueError(
            f"predictions holds {found[0]} and labels {found[1]}. Spell the classes alike in both"
        )


def _is_recoded(ours: set[Any], theirs: set[Any]) -> bool:
    """Whether two different sets look like two spellings of the same classes."""
    if ours == theirs or len(ours) != len(theirs) or len(ours) < 2:
        return False
    shifted = {each + 1 for each in ours if isinstance(each, int | float)} == theirs
    folded = [{str(each).casefold() for each in side} for side in (ours, theirs)]
    signs_for_bits = (ours, theirs) == ({-1, 1}, {0, 1})
    return ours.isdisjoint(theirs) or shifted or folded[0] == folded[1] or signs_for_bits
