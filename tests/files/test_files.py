import csv
import io
import json
import subprocess
import sys
from dataclasses import replace

import pytest

from tests.files.readers import read_scenario
from tests.files.test_frozen_links import holds
from tests.reference import DATA, REFERENCE, ROOT, TERMS, random_case
from zviz.cli import main
from zviz.files import exports, link
from zviz.files.latex import latex_table, latex_warning
from zviz.space.presets import H1, PRESETS, toy_space
from zviz.topics.build.recipe import Recipe
from zviz.topics.build.saved import from_file, is_saved_file, reopening_warning, to_file
from zviz.topics.build.settings import BuildSettings

AWKWARD = ["=1+1", "'=1+1", "+a", "-1", "@x", "01", "1", "1/2", "1e5", "NA", "'", 'a,"b";c', "#"]
SIZE = len(AWKWARD)
AWKWARD_SPACE = replace(
    toy_space(AWKWARD, posterior=[1 / SIZE] * SIZE), names=tuple(AWKWARD), risks=(("=1+1", 0.1),)
)
PERCEPTRONS = BuildSettings().started_from("perceptron")


def reopened(data):
    return (
        from_file(data)[0]
        if is_saved_file(data)
        else BuildSettings().holding(read_scenario(data)[0])
    )


def cells_of(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


@pytest.mark.parametrize(
    "scenario", [AWKWARD_SPACE, *(toy_space(**random_case(n)) for n in range(8))]
)
def test_json_and_csv_reload_exactly(scenario):
    settings = BuildSettings(scenario=scenario, unit="bits", rule="mod")
    assert reopened(to_file(settings)) == settings
    assert reopened(exports.configurations_csv(scenario)).scenario == scenario


def test_a_recipe_is_saved_as_a_recipe():
    assert len(to_file(PERCEPTRONS)) < 1000
    assert reopened(to_file(PERCEPTRONS)) == PERCEPTRONS


@pytest.mark.parametrize("path", sorted(DATA.glob("scenario-v*.json")), ids=lambda path: path.name)
def test_a_released_file_opens_whole(path):
    saved = json.loads(path.read_bytes())["settings"]
    assert holds(reopened(path.read_bytes()).to_json(), saved)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (to_file(PERCEPTRONS)[:-30], "cut short at line"),
        (to_file(PERCEPTRONS).replace(b'"version":1', b'"version":2'), "newer version"),
        (to_file(PERCEPTRONS).replace(b'"size":2', b'"size":9'), "inputs must be"),
        ('{"a": 1}', "not a scenario saved by zviz"),
        ('{"format": "zviz-scenario", "version": 1, "settings": {}}', "neither a scenario"),
        ('{"a":' + "[" * 100_000, "damaged"),
    ],
    ids=range(6),
)
def test_a_bad_json_file_names_its_cause(data, cause):
    with pytest.raises(ValueError, match=cause):
        reopened(data)


def test_no_label_becomes_a_formula_or_another_number():
    for data in (exports.configurations_csv(AWKWARD_SPACE), exports.fibers_csv(AWKWARD_SPACE)):
        labels = [row[0] for row in cells_of(data)[1:]]
        assert labels[:7] == ["'=1+1", "''=1+1", "'+a", "'-1", "'@x", "'01", "1"]


def test_fibers_spell_out_what_is_not_a_number():
    row = cells_of(exports.fibers_csv(PRESETS["excluded"].scenario))[2]
    assert row == ["B", "2", "0.0", "0.4", "undefined", "infinity", "undefined"]


def test_latex():
    table = latex_table(replace(H1, behaviors=("50%_θ",) * 2 + (r"\x&",) * 2), "nats")
    assert r"50\%\_$\theta$ & 2 & 0.5000 & 0.6000 & 0.1094 & 0.4159 \\" in table
    assert r"\textbackslash{}x\& & 2 & 0.5000 & 0.4000 & $-$0.0893 & 0.2773 \\" in table
    assert "0.7133 nats" in table


def test_latex_is_ascii_and_warns_of_what_it_cannot_write():
    written = toy_space(["α f₁ ≤ x²★", "cre\u0300me ½"], posterior=[0.5, 0.5])
    table = latex_table(written, "nats")
    assert r"$\alpha$ f\textsubscript{1} $\leq$ x\textsuperscript{2}$\star$ & 1" in table
    assert r"cr\`{e}me 1/2 & 1" in table
    assert latex_warning(written) == ""
    foreign = toy_space(["猫 Ж", "猫 2"], posterior=[0.5, 0.5])
    assert latex_table(foreign, "nats").isascii()
    assert "cannot write “猫”, “Ж”:" in latex_warning(foreign)


def test_export_says_beforehand_that_a_csv_will_not_reload():
    small = PERCEPTRONS.finite_space
    assert reopening_warning(PERCEPTRONS, small) == ""
    recipe = replace(Recipe.first_of("network").resized(size=3, max_weight=1), map="orbit")
    large = BuildSettings().generating(recipe)
    size = len(exports.configurations_csv(large.finite_space))
    assert exports.configurations_csv_size(large.finite_space) == pytest.approx(size, rel=0.02)
    assert "not open here again. The JSON file will." in reopening_warning(
        large, large.finite_space
    )


@pytest.mark.parametrize("settings", [BuildSettings(scenario=AWKWARD_SPACE), PERCEPTRONS])
def test_the_snippet_reproduces_the_numbers(settings, tmp_path):
    (tmp_path / exports.CONFIGURATIONS_FILE).write_bytes(exports.configurations_csv(settings.shown))
    space = settings.finite_space
    script = f"import sys; sys.path.append({str(ROOT)!r})\n{exports.python_snippet(space)}"
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path)
    assert list(map(float, printed.split())) == [getattr(space.split, term) for term in TERMS]


def test_a_large_table_is_too_large_for_a_link():
    scenario = toy_space(map(str, range(3000)), posterior=[1 / 3000] * 3000)
    with pytest.raises(link.TooLargeForLinkError):
        link.encode("build", BuildSettings(scenario=scenario))


@pytest.mark.parametrize("case", REFERENCE["finite"], ids=lambda case: case["name"])
def test_the_command(case, tmp_path, capsys):
    scenario = toy_space(case["behaviors"], posterior=case["posterior"], prior=case["prior"])
    (path := tmp_path / "space.csv").write_bytes(exports.configurations_csv(scenario))
    assert main(["decompose", str(path), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out, parse_constant=pytest.fail)
    assert list(printed) == [*TERMS, "z_information"]
    for term in TERMS:
        words = {"inf": "infinity", None: "undefined"}
        assert printed[term] == (words.get(case[term]) or pytest.approx(case[term], rel=1e-12))


def test_the_command_keeps_errors_and_notes_off_its_output(tmp_path, capsys):
    path = tmp_path / "space.csv"
    assert main(["decompose", str(path)]) == 1
    assert capsys.readouterr() == ("", f"zviz: {path}: No such file or directory\n")
    path.write_text("behavior,prior,posterior\nA,1,1\nA,1,0\n")
    assert main(["decompose", str(path)]) == 0
    output, errors = capsys.readouterr()
    assert "z_information  -0.693147 nats" in output
    assert "normalized" in errors


def test_long_names_wrap_in_the_latex_table():
    names = ("gradient boosted trees", "W" * 20)
    space = replace(H1, behaviors=2 * names)
    table = latex_table(space, "nats")
    assert "{@{}p{7em}rrrrr@{}}" in table
    assert r"\raggedright gradient boosted trees & 2" in table
    assert r"W\penalty999 " * 19 in table


def test_a_latex_table_that_is_taller_than_a_page_comes_in_parts():
    space = toy_space([f"random forest {n} trees" for n in range(30)], posterior=[1 / 30] * 30)
    table = latex_table(space, "nats")
    assert table.count(r"\begin{tabular}") == 3
    assert (table.count("random forest"), table.count("Sum")) == (30, 1)
