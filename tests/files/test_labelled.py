from operator import attrgetter

import pytest

from zviz.files.breast_cancer import breast_cancer
from zviz.files.labelled import read_labelled

PARTS = attrgetter("examples", "input_names", "class_names")


def table(header="size,weight,kind", row="{i}.5,-{i},{kind}", rows=30, **replaced):
    lines = [row.format(i=i, bit=i % 2, kind=["cat", "dog"][i % 2]) for i in range(rows)]
    for name, line in replaced.items():
        lines[int(name.removeprefix("row")) - 2] = line
    return "\n".join([header, *lines])


def labelled(text):
    found = read_labelled(text)
    return found.labelled(found.likely_label, found.likely_inputs(found.likely_label))


@pytest.mark.parametrize(
    "text",
    [
        table(),
        table("size;weight;kind", "{i},5;-{i};{kind}"),
        table("kind\tsize\tweight", "{kind}\t{i}.5\t-{i}"),
        table(",name,size,weight,kind,notes", "{i},pet {i},{i}.5,-{i},{kind},"),
        table(row5="3.5,-3,DOG"),
    ],
)
def test_the_same_data_however_it_is_written(text):
    (features, labels), inputs, classes = PARTS(labelled(text))
    assert features.tolist() == [[i + 0.5, -i] for i in range(30)]
    assert labels.tolist() == [-1, 1] * 15
    assert (inputs, classes) == (("size", "weight"), ("cat", "dog"))


def test_a_label_is_found_by_its_name_and_read_as_a_number():
    data = labelled(table("y,Target,flag", "{i},{bit},{bit}", row5="3,1.0,1"))
    assert (data.input_names, data.class_names) == (("y", "flag"), ("0", "1"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (table(row7=",1,cat"), "Row 7, column “size”"),
        (table(row7="NA,1,cat"), "Row 7, column “size”"),
        (table(row7="1,inf,cat"), "Row 7, column “weight”"),
        (table(row7="1,heavy,cat"), "Row 7, column “weight”.*heavy"),
        (table(row7="1,1,"), "Row 7, column “kind”: the label is missing"),
        (table(row7="1,1,cta"), "3 different values.*“cta”, in row 7"),
        (table(row="{i},1,cat"), "“kind” holds a single class"),
        (table(row="a{i},b,{kind}"), "needs a column of numbers"),
        (table(rows=24), "too few rows: 24"),
        (table(rows=10_001), "too many rows: 10,001"),
        (table("kind", "{kind}"), "from 2 to 64 columns"),
        (table("x," * 64 + "kind", "{i}," * 64 + "{kind}"), "the table has 65"),
    ],
    ids=lambda value: value[:40],
)
def test_what_cannot_be_trained_on_says_why(text, message):
    with pytest.raises(ValueError, match=message):
        labelled(text)


def test_a_text_column_chosen_as_input_is_refused():
    found = read_labelled(table(row="pet {i},{i},{kind}"))
    assert found.columns[0].unfit == "holds text"
    with pytest.raises(ValueError, match=r"Row 2, column “size”.*take it out of the inputs"):
        found.labelled(2, [0, 1])


def test_a_missing_header_is_pointed_out():
    assert "taken as the header" in read_labelled(table("7.5,7,cat")).notes[0]


def test_the_shipped_data_matches_its_published_summary():
    (features, labels), inputs, classes = PARTS(breast_cancer())
    assert features.shape == (569, 30)
    assert (classes, (labels > 0).sum()) == (("benign", "malignant"), 212)
    assert (inputs[0], features[:, 0].min(), features[:, 0].max()) == ("mean radius", 6.981, 28.11)
