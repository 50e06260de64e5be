"""A reader asks where a table has two readings, and only there."""

import json

import numpy as np
import pandas as pd
import pytest

from tests.files.readers import answered, for_bounds, for_build, for_network, read_scenario
from zviz.cli import main
from zviz.files.exports import configurations_csv
from zviz.files.reading import UnansweredError, giving
from zviz.space.scenario import Scenario

HEADER = "behavior,prior,posterior\n"
ROWS = np.arange(60)
CLASSES = ROWS // 30


def noise(label=CLASSES, **columns):
    inputs = np.random.default_rng(0).normal(size=(2, 60)).round(2)
    frame = pd.DataFrame({**columns, "m1": inputs[0], "m2": inputs[1], "label": label})
    return frame.to_csv(index=False)


def shuffled(values, seed=1):
    return np.random.default_rng(seed).permutation(values)


def asks(read, about):
    with pytest.raises(UnansweredError, match=about):
        read({}).required()
    return read({}).result is None


def inputs_of(found):
    return found.required().input_names


@pytest.mark.parametrize(
    ("values", "label", "cause"),
    [
        (ROWS // 3 + 1, CLASSES, "subject's number"),
        (np.repeat(shuffled(np.arange(100, 112)), [3, 7] * 6), CLASSES, "subject's number"),
        (shuffled(ROWS // 3), shuffled(CLASSES), "subject's number"),
        (shuffled(ROWS // 11), shuffled(ROWS // 33), "subject's number"),
        (shuffled(ROWS + 1), shuffled(CLASSES), "class by class"),
        (np.append(range(45), range(15)), ROWS // 45, "starts again"),
        (ROWS % 5, CLASSES, "folds"),
        (shuffled(ROWS % 5 + 1), CLASSES, "folds"),
        (np.ones(60), CLASSES, "weight"),
        (np.array(["benign", "malignant"])[shuffled(CLASSES)], shuffled(CLASSES), "same as the"),
    ],
    ids=range(10),
)
def test_network_asks_about_bookkeeping_under_any_heading(values, label, cause):
    read = for_network(noise(label, Spalte=values))
    assert asks(read, f"“Spalte”.*{cause}")
    assert inputs_of(answered(read, "No")) == ("m1", "m2")
    assert inputs_of(answered(read, "Yes")) == ("Spalte", "m1", "m2")


def test_a_stacked_index_without_a_heading_needs_no_question():
    text = noise(ROWS // 45, index=np.append(range(45), range(15))).removeprefix("index")
    assert inputs_of(for_network(text)({})) == ("m1", "m2")


@pytest.mark.parametrize("load", ["load_iris", "load_wine"])
def test_real_tables_need_no_click(load):
    frame = getattr(pytest.importorskip("sklearn.datasets"), load)(as_frame=True).frame
    assert inputs_of(for_network(frame.to_csv())({})) == tuple(frame.columns[:-1])


@pytest.mark.parametrize("share", [0.5, 0.05])
def test_many_rows_for_each_whole_number_give_nothing_away(share):
    rng = np.random.default_rng(0)
    columns = {"rating": rng.integers(1, 11, 900), "year": np.sort(rng.integers(2020, 2024, 900))}
    text = pd.DataFrame({**columns, "label": rng.random(900) < share}).to_csv(index=False)
    assert inputs_of(for_network(text)({})) == ("rating", "year")


def test_ordinary_whole_numbers_are_seldom_asked_about():
    asked = 0
    for seed in range(100):
        rng = np.random.default_rng(seed)
        columns = {f"to {top}": rng.integers(0, top, 60) for top in (2, 5, 10, 80, 5000)}
        asked += bool(for_network(noise(**columns))({}).questions)
    assert asked <= 2


@pytest.mark.parametrize("words", [(False, True), ("no", "yes"), ("female", "male")])
def test_two_words_are_an_input(words):
    bits = shuffled(ROWS < 20).astype(int)
    data = for_network(noise(town=np.array(words)[bits]))({}).required()
    assert data.examples[0][:, 0].tolist() == bits.tolist()


def test_numpys_header_names_no_column():
    text = "# " + noise().replace(",", " ")
    assert for_network(text)({}).sample.names == ("m1", "m2", "label")


def test_network_asks_between_a_class_and_a_binary_feature():
    text = noise(np.array(["low", "mid", "high"])[ROWS % 3], sex=shuffled(ROWS < 20).astype(int))
    read = for_network(text.replace("label", "class"))
    assert asks(read, "Which column is the label")
    assert answered(read, "class").roles == ["input", "input", "input", "label"]


def test_classes_that_differ_only_in_case():
    read = for_network(noise(np.array(["BB", "Bb", "cc"])[ROWS % 3]))
    assert asks(read, "“BB” and “Bb” differ only in capital letters")
    assert answered(read, "No").required().class_names == ("BB", "not BB")
    assert answered(read, "Yes").required().class_names == ("BB", "cc")
    for words in (["Yes", "yes", "no"], ["B", "b", "b"]):
        found = for_network(noise(np.array(words)[ROWS % 3]))({})
        assert abs(found.required().examples[1].sum()) == 20


def predictions(**columns):
    truth = shuffled(ROWS % 2)
    return pd.DataFrame({"y_true": truth, **columns, "svm": truth ^ (ROWS % 7 == 0)}).to_csv()


@pytest.mark.parametrize(
    "column",
    [
        {"part": CLASSES},
        {"part": ROWS % 2},
        {"seen": ROWS // 45},
        {"w": 1},
        {"fold": shuffled(CLASSES, 5)},
    ],
)
def test_bounds_asks_about_bookkeeping(column):
    read = for_bounds(predictions(**column))
    assert asks(read, "Is it a model")
    assert answered(read, "No").required().models == ("svm",)
    assert answered(read, "Yes").required().models == (*column, "svm")


def test_a_column_that_is_no_model_can_be_left_out():
    read = for_bounds(predictions(fold=ROWS % 5, score=ROWS / 61))
    assert asks(read, "column “fold”: “2” is a third value")
    assert answered(read, "Leave out").required().models == ("svm",)


def test_a_good_model_on_a_sorted_table_is_no_fold():
    text = pd.DataFrame({"label": CLASSES, "perfect": CLASSES}).to_csv(index=False)
    assert for_bounds(text)({}).required().models == ("perfect",)


@pytest.mark.parametrize("header", ["label,true_label,svm", "knn,true kind,svm"])
def test_bounds_asks_for_the_label_unless_one_heading_names_it(header):
    read = for_bounds(f"{header}\n1,0,0\n0,1,1\n1,1,1")
    assert asks(read, "Which column holds the true classes")
    assert answered(read, "true").required().problem.labels.tolist() == [0, 1, 1]


def test_bounds_and_letter_case():
    read = for_bounds("label,a\ncat,CAT\nCat,dog\ndog,dog")
    assert asks(read, "“cat” and “Cat” differ")
    assert answered(read, "Yes").required().problem.labels.tolist() == [0, 0, 1]
    assert "third value" in answered(read, "No").problem
    assert for_bounds("label,a\nB,b\nb,b\nB,B")({}).required().problem.labels.tolist() == [0, 1, 0]


SUBTOTALS = {
    "below": "a,.25,.6|a,.25,0|a Ergebnis,.5,.6|b,.25,.4|b,.25,0|b Ergebnis,.5,.4|Yhteensä,1,1",
    "counts": "a,5,12|a,5,0|小計,10,12|b,5,8|b,5,0|小計,10,8|総計,20,20",
    "above": "Celkem,20,20|Kočky,10,12|a,5,12|a,5,0|Psi,10,8|b,5,8|b,5,0",
    "unlabelled": "a,5,12|a,5,0|,10,12|b,5,8|b,5,0|,10,8",
    "under the same label": "a,5,12|a,5,0|a,10,12|b,5,8|b,5,0|b,10,8",
    "for one behavior only": "a,.25,.6|a,.25,0|Razem,.5,.6|b,.25,.4|b,.25,0",
    "a total in the middle": "a,5,12|a,5,0|Celkem,20,20|b,5,8|b,5,0",
    "a total of counts": "a,5,12|a,5,0|b,5,8|b,5,0|Yhteensä,20,20",
}


@pytest.mark.parametrize("name", SUBTOTALS)
def test_subtotals_are_found_by_their_sums(name):
    rows = SUBTOTALS[name].split("|")
    read = for_build(HEADER + "\n".join(rows))
    assert asks(read, "as subtotals do")
    found = answered(read, "No")
    scenario = found.required()
    assert (scenario.behaviors, scenario.posterior) == (tuple("aabb"), (0.6, 0, 0.4, 0))
    assert sum(each.count for each in found.omitted) == len(rows) - 4
    assert answered(read, "Yes").sample.count == len(rows)


@pytest.mark.parametrize("seed", range(30))
def test_subtotals_of_any_grouping_and_of_rounded_values(seed):
    rng = np.random.default_rng(seed)
    sizes = [3, *rng.integers(1, 5, 4)]
    masses = rng.dirichlet(np.full(sum(sizes), 5), 2).T
    rows, groups = [], np.split(masses, np.cumsum(sizes)[:-1])
    for number, group in enumerate(groups):
        rows += [(f"k{number}", *each) for each in group] + [(f"k{number} yht.", *group.sum(0))]
    text = HEADER + "\n".join(f"{k},{p:.3f},{q:.3f}" for k, p, q in [*rows, ("kaikki", 1, 1)])
    assert answered(for_build(text), "No").required().split.partition.sizes.tolist() == sizes


def test_counts_seldom_add_up_by_chance():
    asked = 0
    for seed in range(200):
        rng = np.random.default_rng(seed)
        count = rng.choice([6, 12, 40, 400])
        behaviors = np.sort(rng.integers(0, count // 2, count))
        columns = behaviors, rng.integers(1, rng.choice([2, 4]), count), rng.integers(0, 5, count)
        text = HEADER + "\n".join(f"k{k},{p},{q}" for k, p, q in zip(*columns, strict=True))
        asked += bool(for_build(text)({}).questions)
    assert asked <= 2


def test_one_subtotal_among_many_rows_and_two_headings_for_one_role():
    rows = "A,10,30|A,20,5|A yht.,30,35|B,15,10|C,5,10|D,7,3|E,9,1".replace("|", "\n")
    assert asks(for_build(HEADER + rows), "Row 4 ")
    assert asks(for_build("class,group,P,Q\na,x,.5,.2\nb,x,.5,.8"), "could both be the behavior")


@pytest.mark.parametrize("total", ["", "Total,,4,11", "Total,all,4,11"])
@pytest.mark.parametrize("order", ["0123456", "2015346", "6201534"])
def test_subtotals_that_repeat_their_rows_behavior_are_named_by_their_own_word(order, total):
    rows = ["a,cat,1,3", "b,cat,1,1", "Subtotal,cat,2,4"]
    rows += ["c,dog,1,2", "d,dog,1,5", "Subtotal,dog,2,7", total]
    read = for_build("\n".join(["name,behavior,prior,posterior", *(rows[int(k)] for k in order)]))
    assert asks(read, "otal”. hold the sums")
    scenario = answered(read, "No").required()
    assert scenario.names == ("a", "b", "c", "d")
    assert scenario.posterior == pytest.approx([3 / 11, 1 / 11, 2 / 11, 5 / 11])


@pytest.mark.parametrize("word", ["subtotal", "yht."])
@pytest.mark.parametrize("total", ["", "Grand total,All,100,100", "Total,Total,100,100"])
@pytest.mark.parametrize("order", ["01234567", "0123456", "01346257", "25701346", "30614275"])
def test_subtotals_stand_anywhere_and_a_behavior_may_have_one_row(order, total, word):
    rows = ["a,Cat,10,30", "b,Cat,20,10", f"Cat {word},Cat,30,40", "c,Dog,40,25", "d,Dog,25,15"]
    rows += [f"Dog {word},Dog,65,40", "e,Bird,5,20", f"Bird {word},Bird,5,20"]
    lines = ["configuration,behavior,prior,posterior", *(rows[int(k)] for k in order), total]
    read = for_build("\n".join(lines))
    assert asks(read, "as subtotals do")
    scenario = answered(read, "No").required()
    assert sorted(scenario.posterior) == pytest.approx([0.1, 0.15, 0.2, 0.25, 0.3])
    assert sorted(scenario.names) == [*"abcde"]


def test_one_named_subtotal_and_a_total_that_is_out_of_date():
    header = "configuration,behavior,prior,posterior\n"
    rows = "a,Cat,10,30|b,Cat,20,10|c,Dog,40,25|d,Dog,25,15|".replace("|", "\n")
    for last, cause in (
        ("Cat total,Cat,30,40", "the sums of"),
        ("Total,All,70,90", "not the sums"),
    ):
        read = for_build(header + rows + last)
        assert asks(read, f"Row 6 .* {cause}")
        assert answered(read, "No").required().names == (*"abcd",)


@pytest.mark.parametrize(("first", "word"), [("Ka\u0308tzchen", "yht."), ("Kätzchen.", "subtotal")])
def test_a_label_that_is_spelled_otherwise_hides_no_subtotal(first, word):
    rows = f"a,{first},10,30|b,Kätzchen,20,10|K {word},Kätzchen,30,40|c,Hund,40,25|d,Hund,30,35"
    text = f"name,behavior,prior,posterior|{rows}|H {word},Hund,70,60".replace("|", "\n")
    assert answered(for_build(text), "No").required().posterior == (0.3, 0.1, 0.25, 0.35)


PETS = "a,Cat,10,30|b,Cat,20,10|c,Dog,45,25|d,Dog,25,35"


@pytest.mark.parametrize(
    "rows",
    [
        f"{PETS}|Cat subtotal,Cat,30,40|Dog subtotal,Dog,70,60|e,Bird,5,10|f,Bird,5,10",
        f"{PETS}|Total Cat,Cat total,30,40|Total Dog,Dog total,70,60",
        f"{PETS}|Total Cat,Cat,31,44|Total Dog,Dog,70,60",
        f"{PETS}|cat_total,Cat,30,40",
        f"{PETS}|Cat Σ,Cat,30,40|Dog Σ,Dog,70,60|e,Bird,0,0|f,Bird,0,0",
        f"Vogel Ergebnis,Vogel,5,20|e,Vogel,5,20|Cat Ergebnis,Cat,30,40|{PETS}|Alle,Alle,105,120",
        "a,Cat,1,3|b,Cat,1,1|Cat subtotal,Cat,2,4|c,Dog,2,4|d,Dog,3,1|Dog subtotal,Dog,5,5",
        "a,Cat,10,30|b,Cat,20,10|Cat yht.,Cat,30,40|c,Dog,45,25|d,Dog,25,35|Dog yht.,Dog,70,60"
        "|e,Cat,3,4|f,Cat,5,1|Cat yht. 2,Cat,8,5",
    ],
    ids=range(8),
)
def test_the_named_subtotals_go_and_no_other_row(rows):
    names = [row.partition(",")[0] for row in rows.split("|")]
    read = for_build(f"name,{HEADER}" + rows.replace("|", "\n"))
    assert asks(read, ".*".join(f"“{name}”" for name in names if len(name) > 1))
    assert answered(read, "No").required().names == tuple(n for n in names if len(n) == 1)


@pytest.mark.parametrize(
    "rows",
    [
        "a,X,1,3|b,X,2,6|c,X,1,3|d,Y,1,1|e,Y,2,2|f,Y,1,1",
        "all zeros,X,1,3|all ones,X,1,3|c,Y,1,1|d,Y,1,5",
        "sum,X,1,3|mean,X,1,4|max,Y,1,1|min,Y,1,5",
        "a,running total,1,3|b,running total,1,4|c,Y,1,1|d,Y,1,5",
        "SVM 1,SVM,1,3|SVM 2,SVM,1,3|ridge low,ridge,1,1|lasso,ridge,1,1",
    ],
    ids=range(5),
)
def test_equal_rows_and_innocent_names_need_no_click(rows):
    assert len(for_build(f"name,{HEADER}" + rows.replace("|", "\n"))({}).required()) > 3


def test_named_subtotals_are_told_from_rows_that_are_named_for_their_behavior_too():
    for seed in range(60):
        rng, word = np.random.default_rng(seed), ("subtotal", "yht.")[seed % 2]
        rows, names = [], []
        for label, size in zip(("SVM", "ridge", "all"), (3, *rng.integers(1, 4, 2)), strict=True):
            masses = rng.integers(1, 40, (size, 2))
            names += [f"{label} {number}" for number in range(size)]
            rows += [f"{label} {at},{label},{p},{q}" for at, (p, q) in enumerate(masses)]
            rows.append("{0} {1},{0},{2},{3}".format(label, word, *masses.sum(axis=0)))
        read = for_build(f"name,{HEADER}" + "\n".join(rng.permutation(rows)))
        assert sorted(answered(read, "No").required().names) == sorted(names)


def test_unnamed_subtotals_under_the_same_label_where_a_behavior_has_one_row():
    rows = "a,10,30|a,20,10|a,30,40|b,40,25|b,25,15|b,65,40|c,5,20|c,5,20|All,100,100"
    scenario = answered(for_build(HEADER + rows.replace("|", "\n")), "No").required()
    assert scenario.posterior == (0.3, 0.1, 0.25, 0.15, 0.2)


def test_columns_that_add_up_to_one_hold_no_subtotals():
    assert len(read_scenario(HEADER + "a,.25,.1\na,.25,.4\nb,.5,.5")[0]) == 3


def test_build_and_letter_case():
    read = for_build(HEADER + "cat,1,3\nCat,1,0\ndog,2,2")
    assert asks(read, "same behavior")
    assert answered(read, "Yes").required().behaviors == ("cat", "cat", "dog")
    scenario = answered(read, "No").required()
    assert scenario.behaviors == ("cat", "Cat", "dog")
    assert read_scenario(configurations_csv(scenario))[0] == scenario


def test_menus_give_columns_their_roles():
    with pytest.raises(ValueError, match="may be headings or data"):
        for_build("cat,1,3\ndog,1,1")({})
    read = for_build("Tier,vorher,nachher\ncat,1,3\ndog,1,1")
    found = answered(read, "Tier", "vorher", "nachher")
    expected = {"names": ("θ1", "θ2"), "behaviors": ("cat", "dog"), "prior": (0.5, 0.5)}
    assert found.required() == Scenario(**expected, posterior=(0.75, 0.25))
    swapped = read(found.with_answers(giving("prior", 2)))
    assert swapped.roles == ["behavior", "", "prior"]
    with pytest.raises(ValueError, match="“column 9” cannot be"):
        found.with_answers(giving("prior", 8))


@pytest.mark.parametrize(
    ("text", "ways", "flags"),
    [
        (
            HEADER + SUBTOTALS["counts"].replace("|", "\n"),
            ["--subtotals drop", "--subtotals keep"],
            ["--subtotals", "drop"],
        ),
        (HEADER + "a,1,3\nA,1,0\nb,1,2\nb,1,0", ["--case merge", "--case dist"], ["--case=merge"]),
        (
            "fiber,P,prior,Q\na,9,1,3\na,1,1,0\nb,1,1,2\nb,1,1,0",
            ["P: --role 2=prior", "prior: --role 3=prior"],
            ["--role", "Prior=prior"],
        ),
    ],
)
def test_the_command_line_names_the_way_to_say_each(text, ways, flags, tmp_path, capsys):
    (path := tmp_path / "table.csv").write_text(text, "utf-8")
    assert main(["decompose", str(path)]) == 1
    printed = capsys.readouterr()
    assert not printed.out
    assert all(way in printed.err for way in ways)
    assert main(["decompose", str(path), "--json", *flags]) == 0
    assert json.loads(capsys.readouterr().out)["realization"] == pytest.approx(np.log(2))
