import csv
import gzip
import io
import re

import pandas as pd
import pytest

from tests.files.readers import read_scenario
from zviz.files.grid import MAX_BYTES, MAX_ROWS
from zviz.files.table import read_table

HEADER = "behavior,prior,posterior\n"
CLEAN = HEADER + "Café,0.25,0.6\nCafé,0.25,0\n01,0.25,0.4\n1,0.25,0\n"
EXPECTED = (("Café", "Café", "01", "1"), (0.25,) * 4, (0.6, 0, 0.4, 0))


def lines(header, *rows):
    labels = zip(EXPECTED[0], rows, strict=True)
    return "\n".join([header, *(row.format(label) for label, row in labels)])


AS_SAVED = {
    "utf-8 with a BOM": CLEAN.encode("utf-8-sig"),
    "utf-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "decomposed accent": CLEAN.replace("é", "e\u0301", 1),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": CLEAN.replace("0.25", '"0,25"'),
    "spaces": CLEAN.replace(",", "   "),
    "padding": CLEAN.replace(",", " ,\xa0 "),
    "a title and gaps": "Prior, and more\n\n" + CLEAN.replace("\n", "\n,,\n"),
    "a separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "totals": CLEAN + "Total,1,1\n",
    "totals under any name": CLEAN + "Yhteensä,1,100%\n",
    "totals of counts": lines("fiber,p,q", "{},2,3", "{},2,0", "{},2,2", "{},2,0") + "\nAll,8,5",
    "columns that only look optional": lines(
        "fiber,p,q,model,loss,id", "{},1,3,x,2", "{},1,0,x,2", "{},1,2,x,2", "{},1,0,x,2"
    ),
    "unlabelled totals": CLEAN + ",1,1\n",
    "a footnote": CLEAN + "\nSource: lecture\n",
    "markdown": lines(
        "| fiber | P | Q |\n|:-|-|-|", "|{}|1|3|", "|{}|1|0|", "|{}|1|2|", "|{}|1|0|"
    ),
    "an index": lines(",behavior,P,Q", "0,{},1,3", "1,{},1,0", "2,{},1,2", "3,{},1,0"),
    "R's row numbers": lines("fiber P Q", "1 {} 1 3", "2 {} 1 0", "3 {} 1 2", "4 {} 1 0"),
    "R's rows, picked and sorted": lines(
        '"fiber","P","Q"', '"31","{}",1,3', '"4","{}",1,0', '"9","{}",1,2', '"2","{}",1,0'
    ),
    "synonyms": lines(
        "Q(θ),BEHAVIOUR,Prior P", "3/5,{},25%", "0,{},1/4", "4e-1,{},.25", "0,{},25 %"
    ),
    "thousands": lines(
        "fibre;p;q", "{};1 000;1.200.000", "{};1 000;0", "{};1 000;800.000", "{};1 000;0"
    ),
    "an empty optional column": "configuration," + CLEAN.replace("\n", "\n,"),
    "a note at the side": CLEAN.replace("\n", ",,\n").replace("0,,", "0,,check", 1),
    "numpy.savetxt": "# " + CLEAN.replace(",", " "),
    "numpy.savetxt, with remarks": "# run 7 of the second batch\n# " + CLEAN.replace(",", " "),
    "numpy.savetxt, with commas": "# " + CLEAN,
    "a column named #": lines("# fiber P Q", "1 {} 1 3", "2 {} 1 0", "3 {} 1 2", "4 {} 1 0"),
    "a remark beside the table": CLEAN.replace("\n", ",note\n", 1) + ",,,checked\n" * 2 + ",1,1",
    "a row of dashes": CLEAN.replace("01,", "-,-,-\n01,"),
}


@pytest.mark.parametrize("name", AS_SAVED)
def test_a_file_as_people_save_it(name):
    scenario, _ = read_scenario(AS_SAVED[name])
    assert (scenario.behaviors, scenario.prior, scenario.posterior) == EXPECTED


def test_whatever_is_not_taken_literally_gets_a_note():
    assert read_scenario(CLEAN)[1] == []
    scenario, notes = read_scenario("fiber,p,q,color\nA,1,0.333,red\nB,2,0.666,\nSum,3,1,\n")
    assert scenario.behaviors == ("A", "B")
    assert notes == [
        "Columns that were not used: “color”.",
        "Left out, as holding totals: row 4.",
        "The prior added up to 3, and was normalized to 1.",
        "The posterior added up to 0.999, and was normalized to 1.",
    ]


def test_a_behavior_may_be_called_total():
    assert read_scenario(HEADER + "a,.5,.5\ntotal,.5,.5")[0].behaviors == ("a", "total")


def test_names_and_risks():
    scenario, _ = read_scenario("theta,fiber,p,q,risk (%)\nx,A,1,1,5\ny,A,1,1,\nz,B,1,1,NA")
    assert (scenario.names, scenario.risks) == (("x", "y", "z"), (("A", 0.05),))


def test_totals_of_rounded_values_and_a_configuration_called_sigma():
    assert len(read_scenario(HEADER + "A,.13,.13\n" * 8 + "Total,1,1")[0]) == 8
    assert read_scenario(HEADER + "μ,1,2\nσ,5,1")[0].behaviors == ("μ", "σ")


NAMES = ("ols", "ridge regression", "tree", "w=3 b=4")
FRAME = pd.DataFrame(
    {"behavior": list("AABB"), "prior": 0.25, "posterior": [0.6, 0, 0.4, 0]}, index=NAMES
)
WITH_NAMES = {
    "pandas": FRAME.to_csv(),
    "pandas, read and saved again": pd.read_csv(io.StringIO(FRAME.to_csv())).to_csv(index=False),
    "R": FRAME.to_csv(sep="\t", index_label=False, quoting=csv.QUOTE_NONNUMERIC),
    "R with commas": FRAME.to_csv(index_label=False),
    "printed": str(FRAME),
    "printed, with a heading for the names": str(FRAME.rename_axis("model")),
    "printed, with names in a column": str(FRAME.reset_index(names="configuration")),
}


@pytest.mark.parametrize("name", WITH_NAMES)
def test_rows_keep_their_names(name):
    scenario, _ = read_scenario(WITH_NAMES[name])
    assert (scenario.names, scenario.behaviors) == (NAMES, tuple("AABB"))
    assert scenario.posterior == (0.6, 0, 0.4, 0)


@pytest.mark.parametrize(
    ("data", "note"),
    [
        (AS_SAVED["a note at the side"], "Columns that were not used: “column 4” and “column 5”."),
        (AS_SAVED["a row of dashes"], "Left out, as holding only dashes or a comment: row 4."),
        (WITH_NAMES["R"], "The rows are one cell longer than the header, so the first is a name."),
    ],
)
def test_a_guess_is_said(data, note):
    assert read_scenario(data)[1] == [note]


@pytest.mark.parametrize("word", ["crème", "año", "é", "Größe", "€5", "naïve “x”"])
def test_a_short_windows_file_reads_rightly_and_gets_a_note(word):
    scenario, (note,) = read_scenario(f"{HEADER}{word},1,1".encode("cp1252"))
    assert scenario.behaviors == (word,)
    assert re.search("Windows-1252.*UTF-8", note)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("word", ["é", "θ★≤", "ťa", "猫", "Ã©"])
def test_unicode_needs_no_note(word, encoding):
    scenario, notes = read_scenario(f"{HEADER}{word},1,1".encode(encoding))
    assert (scenario.behaviors, notes) == ((word,), [])


REFUSED = {
    "is empty": b"",
    "no rows under": HEADER,
    "no column named posterior": "behavior,prior\nA,1",
    "“prior” and “P” could both be the prior": "behavior,prior,P,Q\nA,1,1,1",
    "Row 3, column “prior”: “x” is not a number": HEADER + "A,1,1\nB,x,1",
    "Row 2, column “prior”: “nan” is not a number": HEADER + "A,nan,1",
    "Row 2, column “posterior”: the cell is empty": HEADER + "A,1\nB,1,1",
    "Row 3, column “behavior”: the cell is empty": HEADER + "A,1,1\n,1,1\nB,1,1",
    "Row 2, column “prior”: “-1” is negative": HEADER + "A,-1,1\nB,2,1",
    "too large or too small": HEADER + "A,1e-999,1\nB,1,1",
    "0 in every row": HEADER + "A,0,1",
    "Row 2, column 5.*past the header": HEADER + "A,0,5,0,5\nB,0,5,0,5",
    "“1,200” may mean 1200 or 1.2": HEADER + 'A,"1,200",1\nB,800,1',
    "“1.200” may mean 1200 or 1.2": "behavior\tp\tq\nA\t1.200\t1\nB\t800\t1",
    "“50” has no % sign": HEADER + "A,50%,1\nB,50,1",
    "Row 4.*looks like a totals row": HEADER + "A,1,1\nB,1,1\nTotal,5,5",
    "Row 3.*also the name in row 2": "theta," + HEADER + "x,A,1,1\nx,B,1,1",
    "Row 3.*A behavior has one risk": "risk," + HEADER + ".1,A,1,1\n.2,A,1,1",
    "risk must be from 0 to 1": "risk," + HEADER + "5,A,1,1",
    "old or password-protected": b"\xd0\xcf\x11\xe0" + bytes(100),
    "a Parquet file": b"PAR1\x15\x04\0",
    "an rds file": gzip.compress(b"X\n\0\0\0\x03"),
    "an RData file": gzip.compress(b"RDX3\nX\n"),
    r"\(\.gz\) file. Unpack": gzip.compress(CLEAN.encode()),
    "“behavior” holds “NA” in row 3": HEADER + '"a",1,1\nNA,1,1\n',
    "“fiber” holds “NA” in rows 2, 3": '"","fiber","p","q"\r\n"1",NA,1,1\r\n"2",NA,1,1',
    "not a text table": b"\x89PNG\r\n\x1a\n\0\0",
    "never closes": HEADER + '"A' + ",1,1\n" * 40_000,
    "Row 2 has a quotation mark": 'fiber,p,q,note\nA,.5,.6,"big\nB,.5,.4,x\n',
    "Row 3.*looks like a totals row": HEADER + "A,1,1\nSubtotal,1,1\nB,3,1\nC,9,1",
    "no column named prior": "fiber,-log prior,q\nA,1,1",
    "neither Unicode nor Windows-1252.*UTF-8": (HEADER + "ťa,1,1").encode("cp1250"),
    "Row 2, column 4.*past the header": HEADER + "A,0,5,1\nB,0,5,0",
    "ARFF file": "% trees\n@RELATION trees\n\n@attribute width numeric\n@data\n1.5\n",
    "from Orange": "width\tdepth\tkind\nc\tc\td\n\t\tclass\n1\t2\toak\n",
    "printout that leaves rows out": str(pd.concat([FRAME] * 30, ignore_index=True)),
    "limit is 1,000 columns": HEADER.strip() + ",x" * 998 + "\nA,1,1",
    "too wide": "1," * 600_000,
    "Row 2 has a cell that is too long": HEADER + "A" * 131_073 + ",1,1",
    "Row 1 is too long": "x" * 1_000_001,
    "limit is 20 MB": b" " * (MAX_BYTES + 1),
    "limit is 200,000 rows": HEADER + "A,1,1\n" * (MAX_ROWS + 1),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_is_wrong_or_ambiguous_is_named(cause):
    with pytest.raises(ValueError, match=cause):
        read_scenario(REFUSED[cause])


def test_a_table_of_unknown_columns_is_found_by_its_shape():
    table = read_table("Survey;2026\n\n;x;y\n0;1,5;a\n1;2,5;b\n")
    assert (table.header, table.row_numbers) == (("", "x", "y"), [4, 5])
    assert table.numbers(1).tolist() == [1.5, 2.5]


@pytest.mark.parametrize(
    ("top", "header", "first_row"),
    [
        ("", ("", "", ""), 1),
        ("Trees\n", ("", "", ""), 2),
        ("7.5,,\n8.5,2,\n", ("", "", ""), 1),
        ("height,weight,\n", ("height", "weight", ""), 2),
        ("Trees,,\nheight,weight,\n", ("height", "weight", ""), 3),
        ("2025,2026,kind\n", ("2025", "2026", "kind"), 2),
        ("0,1,2\n", ("0", "1", "2"), 2),
    ],
)
def test_no_row_of_data_is_taken_for_the_header_and_no_header_is_lost(top, header, first_row):
    table = read_table(top + "".join(f"{n}.5,{n % 7},{n % 2}\n" for n in range(30)))
    assert (table.header, table.row_numbers[0]) == (header, first_row)
    assert any("no header" in note for note in table.notes) == (not any(header))


def test_a_printout_that_leaves_columns_out_says_so():
    with pytest.raises(ValueError, match="to_string"):
        read_scenario("  name  ...  risk\n0    a  ...   0.1\n1    b  ...   0.2")
