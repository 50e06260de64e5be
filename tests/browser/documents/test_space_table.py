"""The table of a hand-made space, without a page."""

import pytest

from tests.reference import random_case
from zviz.kit.page.assets import bundle
from zviz.space.presets import H1_WITH_RISKS, PRESETS, toy_space
from zviz.space.scenario import BOARD_CONFIGURATIONS, MAX_LABEL_LENGTH, Scenario
from zviz.text import parse_number

AFTER = """([scenario, change]) => {
    const table = tableOf(scenario);
    const ids = table.configurations.map(({ id }) => id);
    try {
        const changes = new Function("table", "ids", `return ${change}`)(table, ids);
        return scenarioOf(edit(table, changes)[0]);
    } catch (error) {
        return error.message;
    }
}"""


@pytest.fixture(scope="module")
def script(browser):
    page = browser.new_page()
    page.add_script_tag(content=bundle("space/table.js"))
    yield page.evaluate
    page.close()


def after(script, scenario, change="[]"):
    found = script(AFTER, [scenario.to_json(), change])
    return found if isinstance(found, str) else Scenario.from_json(found)


def test_cells_that_are_left_alone_keep_every_digit_and_show_about_that_number(script):
    for case in map(random_case, range(24)):
        names = tuple(map(str, range(len(case["prior"]))))
        scenario = Scenario(names=names, **{k: tuple(v) for k, v in case.items()})
        assert after(script, scenario) == scenario
        shown = script("cells => cells.map(cellText)", case["posterior"])
        assert list(map(parse_number, shown)) == pytest.approx(case["posterior"], rel=1e-11, abs=0)
    assert script("[MOST_ROWS, LONGEST_LABEL]") == [BOARD_CONFIGURATIONS, MAX_LABEL_LENGTH]


def test_the_others_share_the_mass_of_the_only_configuration_in_use(script):
    smaller = after(script, toy_space("ABB", posterior=[1, 0, 0]), "removingRow(table, ids[0])")
    assert (smaller.posterior, smaller.behaviors) == ((0.5, 0.5), ("B", "B"))
    assert after(script, smaller, "addingRow(table, 'new')").names == ("θ2", "θ3", "θ4")


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ("{prior: 'x'}, 'configurations', ids[0]", "Row 1, prior: “x” is not a number"),
        ("{prior: '-1'}, 'configurations', ids[1]", "Row 2, prior: “-1” is negative"),
        ("{name: ' θ1'}, 'configurations', ids[1]", "Two configurations are named “θ1”"),
        ("{name: ' '}, 'configurations', ids[1]", "The configuration in row 2 needs a name"),
        ("{name: 'B'}, 'behaviors', table.behaviors[0].id", "Two behaviors are named “B”"),
        ("{risk: '5'}, 'behaviors', table.behaviors[0].id", "must be from 0 to 1, not “5”"),
    ],
)
def test_a_bad_cell_is_named(script, cells, cause):
    assert cause in after(script, H1_WITH_RISKS, f"setting({cells})")


def test_the_size_stays_within_the_board(script):
    assert "up to 48" in after(script, PRESETS["copies"].scenario, "addingRow(table, 'new')")
    alone = toy_space("A", posterior=[1])
    assert "last configuration" in after(script, alone, "removingRow(table, ids[0])")
