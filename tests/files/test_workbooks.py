import datetime
import io
import random
import zipfile

import openpyxl
import pytest
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from tests.files.readers import answered, for_bounds, for_network, read_scenario
from tests.files.workbooks import raw_row, raw_workbook, workbook
from zviz.files.labelled import read_labelled
from zviz.files.package import MAX_UNPACKED_BYTES
from zviz.files.table import read_table

H1 = [["behavior", "prior", "posterior"], ["A", 1, 3], ["A", 1, 0], ["B", 1, 2], ["B", 1, 0]]
RAW_H1 = "".join(raw_row(*row) for row in H1)


def is_h1(scenario):
    return (scenario.behaviors, scenario.posterior) == (tuple("AABB"), (0.6, 0, 0.4, 0))


def test_the_table_is_found_behind_a_cover_sheet_and_away_from_the_corner():
    data = workbook([["Read me"]], [["Title"], [], *([None, *row] for row in H1)])
    scenario, notes = read_scenario(data)
    assert is_h1(scenario)
    assert notes[:2] == [
        "Left out, as standing above the table: row 1.",
        "It is the sheet “Sheet1”.",
    ]


def test_the_active_sheet_comes_first():
    data = workbook(
        [H1[0], ["old", 1, 1]], H1, edit=lambda sheet: setattr(sheet.parent, "active", 1)
    )
    assert is_h1(read_scenario(data)[0])


@pytest.mark.parametrize("seed", range(5))
def test_cells_agree_with_openpyxl(seed):
    rng = random.Random(seed)
    values = [None, True, "a <b> & é", "01", 7, -3, 10**15, 1e-30, datetime.datetime(2026, 1, 4, 6)]
    rows = [[f"c{n}" for n in range(30)]]
    rows += [[rng.random(), *rng.choices(values, k=28), "end"] for _ in range(20)]
    data = workbook(rows)
    _, *expected = openpyxl.load_workbook(io.BytesIO(data)).active.values
    for (_, cells), row in zip(read_table(data).rows, expected, strict=True):
        for cell, value in zip(cells, row, strict=True):
            is_number = type(value) in (int, float)
            assert float(cell) == value if is_number else cell == str(value or "")


@pytest.mark.parametrize(
    ("value", "shape"),
    [
        (0.2, "0%"),
        (0.2, "0.0%_)"),
        (0.2, "0.00%;[Red]-0.00%"),
        (0.2, '0% "of all"'),
        (20, '0"%"'),
        (20, "0.0\\%"),
    ],
)
@pytest.mark.parametrize("heading", ["risk", "risk (%)"])
def test_a_percentage_is_what_the_cell_shows(value, shape, heading):
    def edit(sheet):
        sheet["A2"].number_format, sheet["D2"].number_format = "00", shape

    data = workbook([["fiber", "p", "q", heading], [1, 1, 1, value]], edit=edit)
    assert read_scenario(data)[0].risks == (("01", 0.2),)


@pytest.mark.parametrize("epoch", [WINDOWS_EPOCH, MAC_EPOCH], ids=["1900", "1904"])
def test_dates_and_times_are_the_same_in_both_date_systems(epoch):
    shown = {
        datetime.date(2025, 7, 9): "2025-07-09",
        datetime.datetime(2025, 7, 9, 13, 7, 1): "2025-07-09 13:07:01",
        datetime.date(1904, 1, 2): "1904-01-02",
        datetime.time(6, 30): "6:30:00",
        datetime.timedelta(hours=31, minutes=5): "31:05:00",
    }
    rows = [H1[0], *([each, 1, 1] for each in shown)]
    data = workbook(rows, edit=lambda sheet: setattr(sheet.parent, "epoch", epoch))
    assert read_scenario(data)[0].behaviors == tuple(shown.values())


def test_dates_before_the_leap_day_that_excel_invents():
    rows = [H1[0], [datetime.date(1900, 2, 28), 1, 1], [datetime.date(1900, 3, 1), 1, 1]]
    assert read_scenario(workbook(rows))[0].behaviors == ("1900-02-28", "1900-03-01")


def test_merged_labels_fill_their_rows_and_hidden_rows_get_a_note():
    def edit(sheet):
        sheet.merge_cells("A2:A3")
        sheet.merge_cells("A4:A5")
        sheet.row_dimensions[3].hidden = sheet.column_dimensions["B"].hidden = True

    scenario, notes = read_scenario(workbook(H1, edit=edit))
    assert is_h1(scenario)
    assert notes[1:3] == ["Hidden rows were read too: 3.", "Hidden columns were read too."]


def test_formulas_with_values_and_text_in_parts():
    last = '<row><c t="s"><v>0</v></c><c><f>2-1</f><v>1</v></c><c><v>0</v></c></row>'
    strings = "<si><r><t>B</t></r><r><t>ee</t></r><rPh><t>bi</t></rPh></si>"
    data = raw_workbook(RAW_H1 + last, strings=strings)
    assert read_scenario(data)[0].behaviors[-1] == "Bee"


def zipped(name, data):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data, zipfile.ZIP_STORED if name == "mimetype" else None)
    return file.getvalue()


SHARED = '<c t="s"><v>0</v></c>'
REFUSED = {
    "C3 holds a formula that was never calculated": lambda: workbook([*H1[:2], ["A", 1, "=1-1"]]),
    "Row 3, column “prior”.*is merged": lambda: workbook(H1, edit=lambda s: s.merge_cells("B2:B3")),
    "is a date": lambda: workbook([H1[0], ["A", datetime.date(2026, 1, 4), 1]]),
    r"\.ods": lambda: zipped("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
    "unpacked, the limit": lambda: zipped("sheet.xml", b" " * (MAX_UNPACKED_BYTES + 1)),
    "1,000 columns": lambda: raw_workbook(f"<row>{'<c/>' * 20_000}</row>"),
    "too wide": lambda: workbook(H1, edit=lambda sheet: sheet.cell(2, 1001, "far")),
    "about a million cells": lambda: raw_workbook("<row/>" * 5_000_000),
    "200,000 rows": lambda: raw_workbook(raw_row(1) * 201_000),
    "cell is too long": lambda: raw_workbook(raw_row("x" * 140_000)),
    "20 MB of text": lambda: raw_workbook(
        f"<row>{SHARED * 300}</row>", strings=f"<si><t>{'x' * 100_000}</t></si>"
    ),
    "too many merged": lambda: raw_workbook(
        raw_row(1, 2) * 2000, after='<mergeCell ref="A1:A2000"/>' * 500
    ),
}
DAMAGED = {
    "cut short": lambda: workbook(H1)[:-40],
    "another zip": lambda: zipped("table.csv", "a,b"),
    "entities": lambda: raw_workbook(RAW_H1, before='<!DOCTYPE x [<!ENTITY a "b">]>'),
    "nested": lambda: raw_workbook("<a>" * 1000 + " " * 100_000 + "<a>" * 100_000),
    "a missing string": lambda: raw_workbook('<row><c t="s"><v>9</v></c></row>'),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_is_wrong_or_too_large_is_named(cause):
    with pytest.raises(ValueError, match=cause):
        read_scenario(REFUSED[cause]())


@pytest.mark.parametrize("name", DAMAGED)
def test_a_damaged_workbook(name):
    with pytest.raises(ValueError, match="not a readable xlsx"):
        read_scenario(DAMAGED[name]())


def test_network_refuses_a_long_sheet_without_parsing_it():
    with pytest.raises(ValueError, match="takes up to 10,000"):
        read_labelled(raw_workbook("<broken" + raw_row(1, 2) * 11_000))


def test_a_formulas_zero_counts_where_other_formulas_have_values():
    def sheet(*values):
        cells = (f"<c><f>1*{each}</f><v>{each}</v></c></row>" for each in values)
        rows = (raw_row(k, 1).replace("</row>", c) for k, c in zip("AABB", cells, strict=True))
        return raw_workbook(raw_row(*H1[0]) + "".join(rows))

    assert is_h1(read_scenario(sheet(0.6, 0, 0.4, 0))[0])
    with pytest.raises(ValueError, match="never calculated"):
        read_scenario(sheet(0, 0, 0, 0))


def test_an_uncalculated_formula_matters_only_in_a_used_column():
    side = [[*row, "=B2*2" if at else "twice"] for at, row in enumerate(H1)]
    assert is_h1(read_scenario(workbook([*side, ["Total", "=SUM(B2:B5)", "=SUM(C2:C5)"]]))[0])
    rows = [
        ["x", "twice", "label"],
        *([int(n % 4 > 0), "=A2*2", int(n % 3 > 0)] for n in range(30)),
    ]
    for reader in (for_network, for_bounds):
        read = reader(workbook(rows))
        with pytest.raises(ValueError, match="B2 holds a formula that was never calculated"):
            read({}).required()
        assert answered(read, "Leave out").roles[1] == "unused"


def renamed_parts(data, rename):
    source = zipfile.ZipFile(io.BytesIO(data))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name in source.namelist():
            archive.writestr(rename(name), source.read(name))
    return file.getvalue()


@pytest.mark.parametrize("rename", [str, str.title, lambda name: name.replace("/", "\\")])
@pytest.mark.parametrize(
    "cell",
    [
        "<c><v>-7</v></c>",
        "<c><v>-7.0</v></c>",
        '<c s="" t="" r=""><v>-7</v></c>',
        '<c t="inlineStr"><v>-7</v><is><t>-7</t></is></c>',
        '<c t="inlineStr"><is><t>-7</t></is><v>-7</v></c>',
    ],
)
def test_workbooks_as_other_programs_write_them(cell, rename):
    rows = raw_row(*H1[0]) + raw_row("-7", 1, 1) + raw_row(1, 1).replace("<row>", f"<row>{cell}")
    assert read_scenario(renamed_parts(raw_workbook(rows), rename))[0].behaviors == ("-7", "-7")
