"""What a network trains on, out of a table: a label, two of its classes, inputs and rows."""

from dataclasses import dataclass, field
from secrets import token_hex
from typing import Self

import numpy as np
from numpy.typing import NDArray

from zviz.core.network.data import Examples
from zviz.files.labelled import MIN_ROWS, Classes, LabelledTable
from zviz.text import first_few, quoted

THE_REST = -1  # in place of a second class

Rows = NDArray[np.bool_]


@dataclass(frozen=True, eq=False, repr=False)
class LabelledData:
    examples: Examples
    input_names: tuple[str, ...]
    class_names: tuple[str, str]  # for the labels −1 and +1
    _name: str = field(default_factory=token_hex)

    def __repr__(self) -> str:
        """Results are stored under this, so no two tables share one."""
        return self._name


@dataclass(frozen=True)
class Selection:
    table: LabelledTable
    label: int
    inputs: tuple[int, ...]
    first: int = 0
    second: int = THE_REST
    drops_incomplete: bool = False

    @classmethod
    def of(cls, table: LabelledTable, label: int) -> Self:
        """Every column that is fit to be an input, and the first class against the rest."""
        classes = table.columns[label].classes
        pair = classes.main_pair if isinstance(classes, Classes) else None
        inputs = (at for at, each in enumerate(table.columns) if at != label and not each.unfit)
        return cls(table, label, tuple(inputs), *pair or ())

    @property
    def classes(self) -> Classes:
        classes = self.table.columns[self.label].classes
        if isinstance(classes, str):
            raise ValueError(f"{classes} Correct the table, or choose another label column.")
        return classes

    @property
    def of_other_classes(self) -> Rows:
        members = self.classes.members
        others = ~np.isin(members, (-1, self.first, self.second))
        return others & (self.second != THE_REST)

    @property
    def incomplete(self) -> Rows:
        """The rows that would be used, if they had a label and a value for every input."""
        has_gap: Rows = np.logical_or.reduce(list(self._gaps().values()))
        return has_gap & ~self.of_other_classes

    def _gaps(self) -> dict[int, Rows]:
        columns = {at: self.table.columns[at].numbers for at in self.inputs}
        gaps = {at: np.isnan(each) for at, each in columns.items() if not isinstance(each, str)}
        return {self.label: self.classes.members < 0, **gaps}

    def numbers_of(self, rows: Rows) -> str:
        numbers = [self.table.row_numbers[at] for at in np.flatnonzero(rows)]
        return f"row{'s' * (len(numbers) > 1)} {first_few(numbers, 4)}"

    def labelled(self) -> LabelledData:
        classes, incomplete = self.classes, self.incomplete
        chosen = [self.table.columns[at] for at in self.inputs]
        if not chosen:
            raise ValueError("The network needs a column of numbers as input, besides the label.")
        for column in chosen:
            if isinstance(column.numbers, str):
                raise ValueError(f"{column.numbers} Correct it, or take it out of the inputs.")
        if incomplete.any() and not self.drops_incomplete:
            raise ValueError(self._about_gaps(incomplete))
        kept = ~(incomplete | self.of_other_classes)
        is_first = classes.members[kept] == self.first
        if len(is_first) < MIN_ROWS:
            raise ValueError(f"Only {len(is_first)} rows are left. This page needs {MIN_ROWS}.")
        if is_first.all() or not is_first.any():
            raise ValueError("The rows that are left hold a single class, and training needs two.")
        features = np.column_stack([column.numbers for column in chosen])[kept]
        first = classes.names[self.first]
        second = f"not {first}" if self.second == THE_REST else classes.names[self.second]
        examples = Examples(features, np.where(is_first, -1.0, 1.0))
        return LabelledData(examples, tuple(column.name for column in chosen), (first, second))

    def _about_gaps(self, incomplete: Rows) -> str:
        gaps = self._gaps()
        names = [quoted(self.table.columns[at].name) for at in gaps if gaps[at][incomplete].any()]
        return (
            f"A value is missing in {self.numbers_of(incomplete)}, under {first_few(names, 4)}. "
            "Leave out the incomplete rows, or correct the table."
        )
