"""A table's answers as options of `zviz decompose`."""

import argparse
import re
from collections.abc import Sequence

from zviz.files.reading import CHOICES, Said, UnansweredError, key_of, roles_in, rows_in, ticking
from zviz.files.scenario_table import remarks_on, scenario_reading, scenario_rows
from zviz.files.table import Table
from zviz.space.scenario import Scenario
from zviz.text import quoted

_HELP = {
    "subtotals": "what to do with rows that add up others",
    "missing": "what to do with rows whose behavior is NA, NaN or the like",
    "case": "what to do with behaviors that differ only in case",
    "decimal": "the decimal mark: with point, 3,000 is three thousand, and with comma it is three",
}
_SPAN = re.compile(r"\s*([0-9]{1,9})\s*(?:[-–]\s*([0-9]{1,9})\s*)?")


def add_table_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--role",
        action="append",
        default=[],
        metavar="COLUMN=ROLE",
        help="give a column, by heading or number, the role behavior, prior, posterior, "
        "configuration, risk or unused",
    )
    for flag, words in (
        ("--drop-rows", "leave these rows out, such as 7,10-12; the file's first row is 1"),
        ("--keep-rows", "read these rows even if they look like totals or averages"),
    ):
        parser.add_argument(
            flag, action="extend", type=_spans, default=[], metavar="ROWS", help=words
        )
    for choice, values in CHOICES.items():
        parser.add_argument(f"--{choice}", choices=values, help=_HELP[choice])


def scenario_under(options: argparse.Namespace, data: bytes) -> tuple[Scenario, list[str]]:
    """Read a scenario, and remarks on it. An open question raises a ValueError with its options."""
    said = {key: value for key, value in vars(options).items() if key in CHOICES and value}
    if options.drop_rows or options.keep_rows:
        said.update(_ticks(scenario_rows(data), options.drop_rows, options.keep_rows))
    found = scenario_reading(data, said)
    answers, names = {}, [name.casefold() for name in found.sample.names]
    for column, _, role in (each.rpartition("=") for each in options.role):
        if column.casefold() in names:
            answers[key_of(names.index(column.casefold()))] = role
        elif column.isdecimal():
            answers[key_of(int(column) - 1)] = role
        else:
            raise ValueError(f"There is no column {quoted(column)}. Write --role COLUMN=ROLE.")
    found = scenario_reading(data, found.with_answers(answers)) if answers else found
    try:
        return found.required(), remarks_on(found)
    except UnansweredError as error:
        ways = [f"\n  {label}: {_flags(says)}" for label, says in error.question.options]
        raise ValueError(str(error) + "".join(ways)) from None


def _spans(text: str) -> list[range]:
    spans = []
    for part in text.split(","):
        if not (match := _SPAN.fullmatch(part)):
            raise argparse.ArgumentTypeError(f"{quoted(part)} names no rows. Write 7, or 7,10-12.")
        first, last = sorted([int(match[1]), int(match[2] or match[1])])
        spans.append(range(first, last + 1))
    return spans


def _ticks(table: Table, dropped: Sequence[range], kept: Sequence[range]) -> Said:
    def among(numbers: set[int], spans: Sequence[range]) -> set[int]:
        for span in spans:
            if not any(number in span for number in numbers):
                raise ValueError(
                    f"Row {span.start} is no row of data. Those go from row {table.rows[0][0]} to "
                    f"row {table.rows[-1][0]}."
                )
        return {number for span in spans for number in numbers if number in span}

    read = set(table.row_numbers)
    drop = among(read.union(*(each.numbers for each in table.omitted)), dropped)
    keep = among(read, kept)
    if both := drop & keep:
        raise ValueError(f"Row {min(both)} is in both --drop-rows and --keep-rows.")
    return {**ticking("drop", drop), **ticking("keep", keep)}


def _flags(said: Said) -> str:
    flags = [f"--role {at + 1}={role}" for at, role in roles_in(said).items()]
    flags += [f"--{key} {value}" for key, value in said.items() if key in CHOICES]
    for tick in ("drop", "keep"):
        if numbers := sorted(rows_in(said, tick)):
            flags.append(f"--{tick}-rows {','.join(map(str, numbers))}")
    return " ".join(flags)
