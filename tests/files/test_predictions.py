"""Tables of predictions, as people save them."""

import io

import openpyxl
import pytest

from zviz.files.predictions import TEMPLATE, read_predictions

PLAIN = "a,label,b,c\n1,1,0,1\n0,0,0,0\n1,0,1,1\n0,1,1,0\n"
EXPECTED = [1, 0, 0, 1], [[1, 0, 1, 0], [0, 0, 1, 1], [1, 0, 1, 0]]


def reading(data, **said):
    return read_predictions(data).reading(said)


def opened(data):
    return reading(data).required()


def contents(found):
    models = found.problem.models
    return found.problem.labels.tolist(), models.answers[models.partition.fiber_of].tolist()


def workbook(text):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for line in text.splitlines():
        book.active.append([cell == "1" if cell.isdigit() else cell for cell in line.split(",")])
    book.save(saved)
    return saved.getvalue()


def with_first_column(heading, names):
    return "\n".join(map(",".join, zip([heading, *names], PLAIN.splitlines(), strict=True)))


@pytest.mark.parametrize(
    "data",
    [
        PLAIN,
        PLAIN.replace("1", "yes").replace("0", "No").replace("yes", "YES", 2),
        PLAIN.replace("1", "dog").replace("0", "cat").replace("cat", "Cat", 2),
        PLAIN.replace("0", "-1").replace("1,", "1.0,", 3),
        PLAIN.replace(",", ";").replace("1", "1,0", 4),
        "Results of the run\n\n" + PLAIN.replace(",", "\t").replace("label", "Y_true"),
        with_first_column("", "0123"),
        with_first_column("file", ["p.png", "q.png", "r.png", "s.png"]),
        PLAIN.encode("utf-16"),
        workbook(PLAIN),
    ],
    ids=range(10),
)
def test_spellings_and_layouts_give_one_problem(data):
    found = opened(data)
    assert contents(found) == EXPECTED
    assert len(found.problem.models.answers) == 2


def test_rows_of_signs_are_no_ruled_lines():
    assert contents(opened(PLAIN.replace("0", "+").replace("1", "-"))) == EXPECTED


def test_guesses_are_shown():
    assert reading("label,a,b\n1,True,1\n0,False,-1\n1,False,1").notes == [
        "“-1” was read as “0”.",
        "“False” was read as “0”.",
        "“True” was read as “1”.",
    ]
    for heading, cells in {"id": "1123", "Remarks": ["checked", "", "", "odd"]}.items():
        found = reading(with_first_column(heading, cells))
        assert found.roles == ["unused", "model", "label", "model", "model"]
        assert contents(found.required()) == EXPECTED


def test_any_column_can_be_the_label_and_equal_headings_are_told_apart():
    found = reading(PLAIN.replace("b,c", "a,a"), **{"column 3": "label"})
    assert found.sample.names == ("a", "label", "a (column 3)", "a (column 4)")
    assert contents(found.required()) == (
        EXPECTED[1][1],
        [EXPECTED[1][0], EXPECTED[0], EXPECTED[1][2]],
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (PLAIN + "1,1,2,1", "Row 6, column “b”: “2” is a third value"),
        (PLAIN + "1,maybe,1,1", "Row 6, column “label”: “maybe” is a third value beside"),
        ("label,p\n1,0.9\n0,0.2\n1,0.7\n0,0.1", "Row 2, column “p”: “0.9” looks like a probab"),
        (PLAIN.replace("1,1,0", "1,l,0") + "1,1,1,1", "Row 2, column “label”: “l” is a third"),
        ("label,a\n1,good\n0,bad", "“good” is a third value"),
        (PLAIN + "1,1,,1", "Row 6, column “b”: the cell is empty"),
        (PLAIN + "1,1,1", "Row 6, column “c”: the cell is empty"),
        (PLAIN + "1,NA,1,1", "Row 6, column “label”: “NA” stands for a missing value"),
        ("label,a\n1,1\n1,0", "a single class"),
        ("label\n1\n0", "a column of predictions for each model"),
        ("label,a\n" + "1,0\n" * 2001, "too many rows"),
        ("label,a\n" + "1,0\n" * 3000 + '"never read', "too many rows"),
        ("label" + ",m" * 1000 + "\n1" + ",0" * 1000, "a label and 999 models"),
    ],
    ids=range(13),
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(ValueError, match=cause):
        opened(data)


def test_the_limits_themselves_and_the_template_are_taken():
    assert len(opened("label,a\n" + "1,0\n0,0\n" * 1000).problem.labels) == 2000
    wide = "\n".join(
        first + rest * 999 for first, rest in [("label", ",m"), ("1", ",0"), ("0", ",1")]
    )
    assert len(opened(wide).problem.models) == 999
    models = opened(TEMPLATE).problem.models
    assert (len(models), len(models.answers)) == (4, 3)
