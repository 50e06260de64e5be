from operator import attrgetter

import pytest

from zviz.files.breast_cancer import breast_cancer
from zviz.files.labelled import read_labelled
from zviz.files.reading import giving
from zviz.files.selection import selection_reading

PARTS = attrgetter("examples", "input_names", "class_names")


def table(header="size,weight,kind", row="{i}.5,-{j},{kind}", rows=30, **replaced):
    def line(i):
        words = {"kind": ["cat", "dog"][i % 2], "tree": ["oak", "elm", "ash"][i % 3]}
        return row.format(i=i, j=i * 7 % 30, bit=i % 2, down=900 - i * i, **words)

    lines = list(map(line, range(rows)))
    for name, text in replaced.items():
        lines[int(name.removeprefix("row")) - 2] = text
    return "\n".join([header, *lines])


def reading(text, said=None):
    return selection_reading(read_labelled(text), said or {})


def data_of(text, said=None):
    return reading(text, said).required()


@pytest.mark.parametrize(
    "text",
    [
        table(),
        table("size;weight;kind", "{i},5;-{j};{kind}"),
        table("kind\tsize\tweight", "{kind}\t{i}.5\t-{j}"),
        table(",name,size,weight,kind,notes", "{i},pet {i},{i}.5,-{j},{kind},"),
        table("size,weight,", "{i}.5,-{j},{kind}"),
        table("size weight kind", "pet{i} {i}.5 -{j} {kind}"),
        table("size,tag,weight,kind", "{i}.5,{down},-{j},{kind}"),
        table("size,weight,kind,PassengerId", "{i}.5,-{j},{kind},{j}"),
    ],
)
def test_the_same_data_however_it_is_written(text):
    (features, labels), inputs, classes = PARTS(data_of(text))
    assert features.tolist() == [[i + 0.5, -(i * 7 % 30)] for i in range(30)]
    assert labels.tolist() == [-1, 1] * 15
    assert (inputs, classes) == (("size", "weight"), ("cat", "dog"))


def test_a_table_without_a_header_keeps_its_first_row():
    found = read_labelled(table("", "k{j},{tree},{i}.5,{bit}"))
    assert (len(found.row_numbers), found.likely_labels()) == (30, [3])
    assert "no header" in found.notes[0]


def test_why_columns_are_left_out():
    header = "up,down,patient_id,paid,name,blank,note,kind"
    text = table(header, "{i}0,{down},{j},{j},pet {i},,,{kind}", row2="0,900,0,0,pet,,1,cat")
    assert [column.unfit for column in read_labelled(text).columns[:-1]] == [
        "rises on every row, like a row number",
        "falls on every row, like a row number",
        "only names the rows",
        "",
        "holds text",
        "is empty",
        "is mostly empty",
    ]


@pytest.mark.parametrize(
    ("text", "likely"),
    [
        (table("y,Target,flag", "{j},{bit},{bit}", row5="3,1.0,1"), ["Target"]),
        (table("survived,sex,age", "{bit},{kind},{j}"), ["survived", "sex"]),
        (table("member,age,kind", "{bit},{j},{kind}", row9="1,3,dgo"), ["member", "kind"]),
        (table("survived,age,class", "{bit},{j},{tree}"), ["survived", "class"]),
        (table("sex,age,grade", "{bit},{j},{tree}"), ["sex", "grade"]),
        (table("grade,age,sick", "{tree},{j},{bit}"), ["sick"]),
        (table("label,true_label,x", "{bit},{kind},{j}"), ["label", "true_label"]),
        (table("sex,age,label", "{bit},{j},{tree}"), ["sex", "label"]),
        (table("species,age", "{tree},{j}"), ["species"]),
        (table("age,size", "{j},{i}.5"), []),
    ],
    ids=range(10),
)
def test_a_label_is_taken_only_if_no_other_column_has_as_good_a_claim(text, likely):
    found = read_labelled(text)
    assert [found.columns[at].name for at in found.likely_labels()] == likely


def test_two_of_three_classes_or_one_against_the_rest():
    text = table(row="{i}.5,{j},{tree}", rows=45)
    (_, labels), _, classes = PARTS(data_of(text))
    assert (labels.tolist(), classes) == ([1, 1, -1] * 15, ("ash", "not ash"))
    (features, labels), _, classes = PARTS(data_of(text, {"classes of column 3": "2 1"}))
    assert (labels.tolist(), classes) == ([-1, 1] * 15, ("oak", "elm"))
    assert features[:, 0].tolist() == [i + 0.5 for i in range(45) if i % 3 != 2]


def test_a_mistyped_class_is_left_out_with_its_row():
    chosen = reading(table(row7="1.5,1,cta"))
    assert [(each.sentence, each.rows) for each in chosen.omitted] == [
        ("Left out, as of another class (“cta”): row 7.", [(7, ["1.5", "1", "cta"])])
    ]
    assert chosen.required().class_names == ("cat", "dog")


def test_classes_written_as_signs():
    text = table().replace("cat", "+").replace("dog", "-")
    assert data_of(text).class_names == ("+", "-")


def test_incomplete_rows_are_left_out_only_on_request_and_only_for_columns_in_use():
    text = table(row4="NA,1,cat", row7="1.5,,dog", row9="1.5,1,?")
    with pytest.raises(ValueError, match="missing in rows 4, 7, 9, under “kind”, “size”, “weight”"):
        data_of(text)
    assert data_of(text, {"incomplete": "drop"}).examples[0].shape == (27, 2)
    assert data_of(text, {"incomplete": "drop", **giving("unused", 1)}).examples[0].shape == (28, 1)


@pytest.mark.parametrize(
    ("text", "choices", "message"),
    [
        (table(row7="1,inf,cat"), {}, "Row 7, column “weight”"),
        (table(row7="1,heavy,cat"), {}, "Row 7, column “weight”.*heavy"),
        (table(row="{i}.5,{j},cat"), giving("label", 2), "“kind” holds a single class"),
        (table(), giving("label", 0), "“size” holds 30 different values"),
        (table(row="a{i},b,{kind}"), {}, "needs a column of numbers"),
        (
            table(row="pet {i},{j},{kind}"),
            giving("input", 0),
            "Row 2.*leave this column out",
        ),
        (table(row="{i}.5,{j},{tree}"), {"classes of column 3": "0 1"}, "Only 20 rows are left"),
        (table(rows=24), {}, "too few rows: 24"),
        (table(rows=10_001), {}, "too many rows: this page takes up to 10,000"),
        (table(rows=11_000) + '\n"never read', {}, "too many rows"),
        (table("kind", "{kind}"), {}, "has one column"),
        (table("x," * 64 + "kind", "{i}," * 64 + "{kind}"), {}, "too many columns"),
    ],
    ids=range(12),
)
def test_what_cannot_be_trained_on_says_why(text, choices, message):
    with pytest.raises(ValueError, match=message):
        data_of(text, choices)


def test_the_shipped_data_matches_its_published_summary():
    (features, labels), inputs, classes = PARTS(breast_cancer())
    assert features.shape == (569, 30)
    assert (classes, (labels > 0).sum()) == (("benign", "malignant"), 212)
    assert (inputs[0], features[:, 0].min(), features[:, 0].max()) == ("mean radius", 6.981, 28.11)


def test_a_repeated_identifier_and_a_column_of_mixed_codes_are_no_inputs():
    rows = (f"{100 + i // 2},{'PC ' * (i % 4 == 0)}{i * 7 % 30},{i}.5,{i // 15}" for i in range(30))
    chosen = data_of("\n".join(["patient_id,ticket,size,label", *rows]))
    assert chosen.input_names == ("size",)


def test_a_species_is_as_likely_a_label_as_a_column_of_two_classes():
    assert read_labelled(table("species,size,smoker", "{tree},{i}.5,{bit}")).likely_labels() == [
        0,
        2,
    ]
