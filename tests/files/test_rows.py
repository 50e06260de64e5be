"""Rows that are no data, cells with two meanings, and what a person can say about them."""

import io
import json

import numpy as np
import pandas as pd
import pytest
from scipy.stats import entropy

from tests.files.readers import answered, for_bounds, for_build, for_network, read_scenario
from tests.files.workbooks import workbook
from zviz.cli import main
from zviz.files.exports import configurations_csv
from zviz.files.reading import MAX_TICKS, ticking
from zviz.files.sample import Gap, excerpt

HEADER = "behavior,prior,posterior|"
SHARES = "a,.1,.4|a,.2,.1|b,.3,.35|b,.4,.15"
COUNTS = "a,10,8|a,20,2|b,30,7|b,40,3"
KL = entropy([8, 2, 7, 3], [1, 2, 3, 4])


def build(rows, header=HEADER):
    return for_build((header + rows).replace("|", "\n"))


def refusing_all(read):
    """The reading after a No to each question, of which there must be one."""
    found = read({})
    assert found.result is None
    while asked := [each for each in found.questions if each.chosen(found.said) is None]:
        words, says = asked[0].options[0]
        assert words.startswith("No, leave")
        found = read(found.with_answers(says))
    return found


SUMMARIES = {
    "under the total": f"{SHARES}|Total,1,1|Average,.25,.25",
    "above the total": f"{COUNTS}|Average,25,5|Total,100,20",
    "alone": f"{COUNTS}|Mean,25,5",
    "at the top": f"Average,25,5|{COUNTS}",
    "out of date": f"{COUNTS}|Average,31,4",
    "several": f"{COUNTS}|Sum,100,20|Min,10,2|Max,40,8|Std. dev.,12.9,2.94|Count,4,4",
    "in any language": f"{COUNTS}|Keskiarvo,25,5",
    "several in any language": f"{COUNTS}|Yhteensä,100,20|Keskiarvo,25,5|Suurin,40,8",
    "without a label": f"{COUNTS}|,25,5",
    "anything under the total": f"{COUNTS}|Total,100,20|Entropy,1.28,1.25",
    "anything after a whole distribution": f"{SHARES}|Entropia,1.28,1.25",
    "one for each behavior": "a,10,8|a,20,2|a Average,15,5|b,30,7|b,40,3|b Average,35,5"
    "|Grand Average,25,5",
    "under subtotals": "a,10,8|a,20,2|a yht.,30,10|b,30,7|b,40,3|b yht.,70,10|Kaikki,100,20"
    "|Keskiarvo,25,5",
}


@pytest.mark.parametrize("name", SUMMARIES)
def test_a_summary_is_asked_about_before_it_can_change_the_split(name):
    assert refusing_all(build(SUMMARIES[name])).required().split.total == pytest.approx(KL)


@pytest.mark.parametrize(
    "rows", ["Total,,100,20|Average,,25,5", "mean,NaN,25,5", "a mean,a,15,5|b mean,b,35,5"]
)
def test_a_summary_that_is_named_in_the_column_of_names(rows):
    named = "|".join(f"θ{at},{row}" for at, row in enumerate(COUNTS.split("|")))
    found = refusing_all(build(f"{named}|{rows}", f"name,{HEADER}"))
    assert found.required().split.total == pytest.approx(KL)


@pytest.mark.parametrize("last", ["Keskiarvo,0.002,0.002", "Hajonta,0.0019,0.0021"])
def test_a_summary_too_small_to_spoil_the_sum_of_a_long_table(last):
    masses = np.random.default_rng(0).dirichlet(np.ones(500), 2)
    rows = "|".join(f"k{at % 9},{p},{q}" for at, (p, q) in enumerate(masses.T))
    found = refusing_all(build(f"{rows}|{last}"))
    assert found.required().split.total == pytest.approx(entropy(masses[1], masses[0]))


def test_behaviors_may_be_called_mean_and_median():
    assert len(build("mode,.33,.2|mean,.33,.3|median,.33,.5")({}).required()) == 3
    assert len(answered(build("mode,1,2|mean,1,3|median,1,5"), "Yes").required()) == 3


def test_ordinary_last_rows_are_seldom_asked_about():
    asked = 0
    for seed in range(200):
        rng = np.random.default_rng(seed)
        masses = rng.integers(1, 20, (rng.choice([4, 6, 12]), 2))
        rows = "|".join(f"k{at},{p},{q}" for at, (p, q) in enumerate(masses))
        asked += any("summary" in each.text for each in build(rows)({}).questions)
    assert asked <= 2


def flowers():
    values = np.random.default_rng(0).normal(5, 1, (60, 3)).round(1)
    return pd.DataFrame(values, columns=[*"xyz"]).assign(label=np.arange(60) % 3)


@pytest.mark.parametrize("statistics", [["mean"], ["sum", "mean"], ["min", "max"], ["mean", "std"]])
@pytest.mark.parametrize("unticked", [[], [5]])
def test_network_does_not_train_on_a_summary(statistics, unticked):
    frame = flowers()
    read = for_network(pd.concat([frame, frame.agg(statistics).round(3)]).to_csv())
    found = refusing_all(lambda said: read({**ticking("drop", unticked), **said}))
    expected = frame.drop([number - 2 for number in unticked])[[*"xyz"]]
    assert found.required().examples[0].tolist() == expected.to_numpy().tolist()


def test_network_keeps_a_pet_called_max():
    frame = flowers().assign(name=[*(f"pet {n}" for n in range(59)), "Max"])
    assert for_network(frame.to_csv(index=False))({}).sample.count == 60
    assert for_network(frame.to_csv(index=False))({}).result


def test_the_chosen_classes_stay_when_another_class_is_unticked():
    frame = flowers().assign(label=["alder", *(["ash", "elm", "oak"] * 20)[1:]])
    read = for_network(frame.to_csv(index=False))
    found = read({})
    for menu, name in enumerate(["ash (19)", "elm (20)"]):
        found = read(found.with_answers(dict(found.questions[menu].options)[name]))
    assert read(found.with_answers({"row 2": "drop"})).required().class_names == ("ash", "elm")


GAPPED = pd.read_csv(io.StringIO("behavior,prior,posterior\n1,1,8\n1,2,2\n,5,5\n2,3,7\n2,4,3"))
WITH_A_GAP = {
    "R, with numbers for behaviors": '"behavior","prior","posterior"\n'
    + GAPPED.to_csv(index=False, header=False, na_rep="NA"),
    "printed": str(GAPPED),
    "printed with nullable types": str(GAPPED.convert_dtypes()),
    "a workbook": workbook([[*GAPPED], *GAPPED.astype(object).fillna("#N/A").to_numpy().tolist()]),
    **{
        mark: GAPPED.to_csv(index=False, na_rep=mark)
        for mark in ("NA", "NaN", "nan", "None", "NULL", "#REF!", "?", "-")
    },
}


@pytest.mark.parametrize("name", WITH_A_GAP)
def test_a_missing_value_becomes_a_behavior_only_if_a_person_says_so(name):
    read = for_build(WITH_A_GAP[name])
    assert "in row 4, which is how programs write a missing value" in read({}).questions[0].text
    assert refusing_all(read).required().split.total == pytest.approx(KL)
    assert len(set(answered(read, "Yes").required().behaviors)) == 3


def test_signs_and_our_own_export_hold_no_missing_values():
    assert build("+,1,2|-,1,5")({}).required().behaviors == ("+", "-")
    scenario = answered(build("NA,1,2|EU,1,5"), "Yes").required()
    assert read_scenario(configurations_csv(scenario))[0] == scenario


@pytest.mark.parametrize(
    "text",
    [
        'behavior,prior,posterior\na,"3,000",1\nb,500,"1,500"\nc,500,500',
        "behavior\tprior\tposterior\na\t3,000\t1\nb\t500\t1,500\nc\t500\t500",
        "behavior;prior;posterior\na;3.000;1\nb;500;1.500\nc;500;500\nTotal;4.000;2.001",
        workbook([["behavior", "p", "q"], ["a", "3,000", 1], ["b", 500, "1,500"], ["c", 500, 500]]),
    ],
    ids=["csv", "tsv", "points", "xlsx"],
)
def test_a_person_says_that_3000_is_a_count(text):
    read = for_build(text)
    assert read({}).result is None
    found = answered(read, "3000:")
    assert found.required().prior == (0.75, 0.125, 0.125)
    assert found.required().posterior == pytest.approx(np.array([1, 1500, 500]) / 2001)
    assert [each.chosen(found.said) for each in found.questions] == [0]  # it can still be changed


def test_a_person_says_that_it_is_a_decimal_and_a_clear_column_ignores_the_answer():
    read = for_build("behavior;prior;posterior\na;3,000;1,500\nb;1;0,5")
    assert answered(read, "3:").required().prior == (0.75, 0.25)
    assert answered(read, "3000:").required().posterior == (0.75, 0.25)


def test_network_asks_whether_an_input_holds_counts():
    counts = np.random.default_rng(0).integers(100, 5000, 60)
    read = for_network(flowers().assign(x=[f"{each:,}" for each in counts]).to_csv(index=False))
    assert read({}).result is None
    assert answered(read, f"{counts[0]}:").required().examples[0][:, 0].tolist() == counts.tolist()


@pytest.mark.parametrize("last", ["", "|Total,150,25", "|Yhteensä,150,25", "|Keskiarvo,30,5"])
def test_a_total_is_still_known_once_one_of_its_rows_is_unticked(last):
    read = build(f"c,50,5|{COUNTS}{last}")

    def without_c(said):
        return read({"row 2": "drop", **said})

    found = without_c({}) if without_c({}).result else refusing_all(without_c)
    assert found.required().split.total == pytest.approx(KL)


def test_unticking_a_faulty_row_mends_a_table_and_ticking_overrules_the_reader():
    read = build(f"{COUNTS}|Total,100,20|Checked by,Ann,today")
    assert "Row 7" in read({}).problem
    assert read({"row 7": "drop"}).required().split.total == pytest.approx(KL)
    assert read({"row 7": "drop", "row 6": "keep"}).required().behaviors[-1] == "Total"


def test_bounds_reads_its_classes_anew_without_an_unticked_row():
    read = for_bounds("label,a,b\n1,1,0\n0,1,0\n1,1,1\n0,0,0\naccuracy,0.75,0.75")
    assert "Row 6" in read({}).problem
    assert read({"row 6": "drop"}).required().problem.labels.tolist() == [1, 0, 1, 0]


def test_ticks_have_their_limits():
    read = build(COUNTS)
    with pytest.raises(ValueError, match="every row"):
        read(ticking("drop", range(2, 6)))
    with pytest.raises(ValueError, match="Up to 1,000 rows"):
        read({}).with_answers(ticking("drop", range(1, MAX_TICKS + 2)))
    with pytest.raises(ValueError, match="cannot be"):
        read({}).with_answers({"row 2": "prior"})


@pytest.mark.parametrize("count", [1, 6, 7, 8, 17, 45])
@pytest.mark.parametrize("from_the_end", [False, True])
def test_the_gaps_of_an_excerpt_lead_to_every_row(count, from_the_end):
    rows = [(2 * at + 2, ["cell"]) for at in range(count)]
    start, seen = rows[-1][0] if from_the_end else None, set()
    for _ in range(6):
        parts = excerpt(rows, start)
        gaps = [each for each in parts if isinstance(each, Gap)]
        assert len(parts) - len(gaps) + sum(each.count for each in gaps) == count
        seen |= {each[0] for each in parts if each not in gaps}
        start = gaps[0 if from_the_end else -1].start if gaps else None
    assert seen == dict(rows).keys()


@pytest.fixture
def decompose(tmp_path, capsys):
    def run(rows, *flags):
        (path := tmp_path / "table.csv").write_text((HEADER + rows).replace("|", "\n"), "utf-8")
        status = main(["decompose", str(path), "--json", *flags])
        printed = capsys.readouterr()
        return printed.err if status else json.loads(printed.out)["total"]

    return run


@pytest.mark.parametrize(
    ("rows", "flags"),
    [
        (SUMMARIES["under the total"], "--drop-rows 7"),
        (f"{COUNTS}|NA,5,9", "--missing drop"),
        ('a,500,8|a,"1,000",2|b,"1,500",7|b,"2,000",3', "--decimal point"),
    ],
)
def test_the_command_names_the_option_that_answers(decompose, rows, flags):
    assert flags in decompose(rows)
    assert decompose(rows, *flags.split()) == pytest.approx(KL)


def test_the_command_drops_and_keeps_any_rows(decompose):
    rows = f"x,1,1|{COUNTS}|y,1,2||z,?,?"
    assert decompose(rows, "--drop-rows", "2,7-99") == pytest.approx(KL)
    assert decompose(rows, "--drop-rows=2", "--drop-rows=9,7") == pytest.approx(KL)
    with_total = entropy([8, 2, 7, 3, 20], [1, 2, 3, 4, 10])
    assert decompose(f"{COUNTS}|Total,100,20", "--keep-rows=6") == pytest.approx(with_total)
    assert "Row 1 is no row of data" in decompose(rows, "--drop-rows=1")
    assert "Row 2 is in both" in decompose(rows, "--drop-rows=2", "--keep-rows=2")
    with pytest.raises(SystemExit):
        decompose(rows, "--drop-rows=last")
