"""The one real data set that ships with zviz. Its license is beside it, in data/."""

from functools import cache
from importlib.resources import files

from zviz.files.labelled import read_labelled
from zviz.files.selection import LabelledData, selection_reading

CREDIT = (
    "Breast Cancer Wisconsin (Diagnostic): 30 measurements of cell nuclei in each of 569 biopsies. "
    "By William H. Wolberg, W. Nick Street and Olvi L. Mangasarian, from the UCI Machine Learning "
    "Repository (doi:10.24432/C5DW2B), under the license CC BY 4.0."
)


@cache
def breast_cancer() -> LabelledData:
    table = read_labelled((files("zviz.files") / "data" / "breast_cancer.csv").read_bytes())
    return selection_reading(table, {}).required()
