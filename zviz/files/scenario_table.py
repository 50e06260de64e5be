"""A scenario from a table with the columns behavior, prior and posterior."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

import numpy as np

from zviz.core.checks import SUM_TOLERANCE
from zviz.files import reading
from zviz.files.exports import is_our_export
from zviz.files.grid import MAX_ROWS, Merged
from zviz.files.numbers import is_missing, mostly_numbers
from zviz.files.reading import ASKED, UNUSED, Question, Reading, Said
from zviz.files.sample import row_list
from zviz.files.spreadsheet import unguarded
from zviz.files.table import Table, read_table
from zviz.files.totals import without_totals
from zviz.space.scenario import Scenario, check_label, numbered_names
from zviz.text import quoted

T = TypeVar("T")

# For each role: its usual headings, then those that count only if no usual one is there.
_HEADINGS = {
    "behavior": ("behavior behaviour fiber fibre beta β", "class group label k function"),
    "prior": ("prior p", ""),
    "posterior": ("posterior q", "post"),
    "configuration": ("configuration config theta θ", "name hypothesis parameter model id"),
    "risk": ("risk", "loss error"),
}
ROLES = {**{role: role.capitalize() for role in _HEADINGS}, UNUSED: "Not used"}
_REQUIRED = ("behavior", "prior", "posterior")
_FILLER = {
    *("i", "prob", "probability", "mass", "weight", "count", "percent", "pct", "value"),
    *("distribution", "map", "of", "empirical", "θ", "theta", "name", "label"),
}
_WORDS = {role: [set(names.split()) for names in ranks] for role, ranks in _HEADINGS.items()}
_NOT_A_MASS = {"log", "ln", "logit", "cumulative", "cum", "ratio", "odds"}
_NO_VALUE = re.compile(r"None|NaT|missing|undefined|\\N|#[A-Z/0]{2,8}[!?]|#NV")
_INDEX = re.compile(r"|#|index|row|rownames|no\.?|unnamed: ?\d+")


def scenario_rows(data: bytes | str) -> Table:
    return read_table(data, _named_roles)


def scenario_reading(data: bytes | str, said: Said) -> Reading[Scenario]:
    """Read a scenario. Only a file that is no table raises: other faults are in the reading."""
    table = reading.as_said(scenario_rows(data), said)
    if any(table.header) and mostly_numbers(table.header) and not _named_roles(table.header):
        raise ValueError(
            f"The first row, {reading.listed(table.header)}, may be headings or data. Give the "
            "table a header that names the columns behavior, prior and posterior."
        )
    roles, questions = _roles(table, reading.roles_in(said))
    found = Reading[Scenario](
        sample=table.sample,
        offered=ROLES,
        roles=roles,
        said=said,
        questions=questions,
        omitted=table.omitted,
        notes=table.notes,
    )
    if questions:
        return found
    columns = {role: at for at, role in enumerate(roles) if role != UNUSED}
    try:
        steps = _narrowed(table, columns, said, is_ours=is_our_export(data))
        for table, asked in steps:
            questions = [*found.questions, *asked]
            found = replace(found, sample=table.sample, omitted=table.omitted, questions=questions)
            if reading.open_among(asked, said):
                return found
        if len(table) > MAX_ROWS:
            raise ValueError(f"The table is too long: the limit is {MAX_ROWS:,} rows.")
        behaviors = _labels(table, columns["behavior"], "behavior")
        if not is_our_export(data) and (variants := reading.differing_in_case(behaviors, ())):
            case = reading.case_question(
                variants, found.sample.names[columns["behavior"]], "behavior"
            )
            found = replace(found, questions=[*questions, case])
            if case.chosen(said) is None:
                return found
            behaviors = _in_one_case(behaviors) if said["case"] == "merge" else behaviors
        return _completed(found, table, columns, behaviors)
    except ValueError as error:
        return replace(found, problem=str(error))


def _narrowed(
    table: Table, columns: Mapping[str, int], said: Said, *, is_ours: bool
) -> Iterator[tuple[Table, list[Question]]]:
    """The rows that are left after each step, and what must be answered before the next."""
    table = _without_side_notes(table, [*columns.values()])
    numeric = [columns[role] for role in ("prior", "posterior", "risk") if role in columns]
    asked = (reading.decimal_question(table, column) for column in numeric)
    yield table, [*filter(None, asked)][:1]
    behavior = columns["behavior"]
    name = columns.get("configuration", behavior)
    table, questions = without_totals(table, behavior, name, numeric[:2], said)
    yield table, questions
    if not is_ours:
        yield _without_missing(table, behavior, said)


def _without_missing(table: Table, column: int, said: Said) -> tuple[Table, list[Question]]:
    """Ask whether NA names a behavior or a row without one, and drop such rows if told to."""
    texts = table.texts(column)
    distinct = set(texts) - {""}
    marks = {text for text in distinct if is_missing(text) or _NO_VALUE.fullmatch(text)}
    if any("+" in text for text in distinct):
        marks -= {"-", "–"}
    rows = table.unconfirmed(table.numbers_of(at for at, each in enumerate(texts) if each in marks))
    if not rows:
        return table, []
    numbers, words = [number for number, _ in rows], [*{cells[column]: 0 for _, cells in rows}]
    which = "those rows" if len(rows) > 1 else "that row"
    named = "Are they the names of behaviors?" if len(words) > 1 else "Is it a behavior's name?"
    text = (
        f"The column {quoted(table.sample.names[column])} holds {reading.listed(words)} in "
        f"{row_list(numbers)}, which is how programs write a missing value. {named}"
    )
    keep = (f"Yes, keep {which}", {"missing": "keep"})
    if len(rows) == len(table):
        return table, [Question(text, [keep])]
    question = Question(text, [(f"No, leave {which} out", {"missing": "drop"}), keep])
    if said.get("missing") == "drop":
        table = table.without(numbers, "having no behavior")
    return table, [question]


def remarks_on(found: Reading[Scenario]) -> list[str]:
    """Remarks on all that was not taken literally, for where no preview shows it."""
    named = list(zip(found.sample.names, found.roles, strict=True))
    unused = [n for n, role in named if role == UNUSED and not _INDEX.fullmatch(n.casefold())]
    unused = [name for name in unused if name != "column 1"]  # pandas' index, or a margin
    loose = [(n, role) for n, role in named if role in _REQUIRED and _role(n) == (role, 2)]
    return [
        *([f"Columns that were not used: {reading.listed(unused, 8)}."] if unused else []),
        *(f"The column {quoted(name)} was taken as the {role}." for name, role in loose),
        *(each.sentence for each in found.omitted),
        *found.notes,
    ]


def _completed(
    found: Reading[Scenario], table: Table, columns: Mapping[str, int], behaviors: tuple[str, ...]
) -> Reading[Scenario]:
    notes, roles = list(found.notes), list(found.roles)
    masses = {role: _masses(table, columns[role], role, notes) for role in ("prior", "posterior")}

    def optional(role: str, read: Callable[[int], T], otherwise: T) -> T:
        try:
            return read(columns[role]) if role in columns else otherwise
        except ValueError:
            at = columns[role]
            if _role(table.header[at])[1] == 0 or at in reading.roles_in(found.said):
                raise
            roles[at], name = UNUSED, quoted(found.sample.names[at])
            notes.append(f"Column {name} does not fit as the {role}, and was not used.")
            return otherwise

    names = optional("configuration", partial(_unique_names, table), numbered_names(len(table)))
    risks: tuple[tuple[str, float], ...] = ()
    risks = optional("risk", lambda column: _risks(table, column, behaviors), risks)
    scenario = Scenario(names=names, behaviors=behaviors, risks=risks, **masses)
    return replace(found, roles=roles, notes=notes, result=scenario)


def _without_side_notes(table: Table, used: Sequence[int]) -> Table:
    rows = enumerate(table.texts(used[0]))
    blank = [
        at
        for at, text in rows
        if not text and not any(table.only([at]).texts(column)[0] for column in used)
    ]
    if len(blank) == len(table):
        return table
    return table.without(table.numbers_of(blank), "empty in all used columns")


def _in_one_case(behaviors: Sequence[str]) -> tuple[str, ...]:
    first = {each.casefold(): each for each in reversed(behaviors)}
    return tuple(first[each.casefold()] for each in behaviors)


def _starts_with_names(table: Table) -> bool:
    """A first column that has no heading, and is no mere numbering."""
    names = [text for text in table.texts(0)[:100] if text]
    return bool(_INDEX.fullmatch(table.header[0].casefold())) and not mostly_numbers(names)


def _named_roles(cells: Sequence[str]) -> int:
    return len({role for role, _ in map(_role, cells)} - {""})


def _role(heading: str) -> tuple[str, int]:
    """What a heading names, and how surely: 0 is best."""
    plain = unicodedata.normalize("NFKC", re.sub("(?<=[a-z])(?=[A-Z])", " ", heading[:80]))
    words = {re.sub("(?<=...[^s])s$", "", w) for w in re.findall(r"[^\W_]+", plain.casefold())}
    if _NOT_A_MASS & words:
        return "", 2
    for role, (usual, fallback) in _WORDS.items():
        if (words & usual or words & fallback) and not words - usual - fallback - _FILLER:
            return role, 0 if words & usual else 1
    role = next((role for role in _REQUIRED if role in words), "")
    return role, 2


def _roles(table: Table, given: Mapping[int, str]) -> tuple[list[str], list[Question]]:
    """Each column's role, as given or else by the best heading, and questions on any doubts."""
    headings, names = list(map(_role, table.header)), table.sample.names
    roles = [given.get(at, UNUSED) for at in range(len(names))]
    rivals = {}
    for role in (each for each in _HEADINGS if each not in given.values()):
        free = [at for at, each in enumerate(headings) if each[0] == role and at not in given]
        free = [at for at in free if role in _REQUIRED or any(table.texts(at))]
        best = [at for at in free if headings[at] == min(headings[each] for each in free)]
        if len(best) > 1 and (role in _REQUIRED or role == "risk" or not headings[best[0]][1]):
            rivals[role] = best
        elif best:
            roles[best[0]] = role
        elif role in _REQUIRED:
            rivals[role] = []
    questions = []
    for role, among in rivals.items():
        if among:
            both = "both" if len(among) == 2 else "all"
            text = f"The columns {reading.listed(names[at] for at in among)} could {both} be the"
            text = f"{text} {role}. Which of them is it?"
        else:
            among = [at for at, each in enumerate(roles) if each in (UNUSED, ASKED)]
            way = "Which column holds it?" if among else "Add one, and open the table again."
            text = f"The table has no column named {role}. {way}"
            text = f"No column is set as the {role}. Which one holds it?" if given else text
        questions.append(reading.which_column(text, role, names, among))
        roles = [
            ASKED if at in among and at not in given else each for at, each in enumerate(roles)
        ]
    is_free = roles[0] == UNUSED and 0 not in given and "configuration" not in roles
    if is_free and _starts_with_names(table):
        roles[0] = "configuration"
    return roles, questions


def _labels(table: Table, column: int, kind: str) -> tuple[str, ...]:
    labels = tuple(map(unguarded, table.labels(column)))
    for label in dict.fromkeys(labels):
        try:
            check_label(label, kind)
        except ValueError as error:
            cause = str(error) if label else "the cell is empty."
            raise table.error(labels.index(label), column, cause) from None
    return labels


def _unique_names(table: Table, column: int) -> tuple[str, ...]:
    names = _labels(table, column, "configuration")
    first_seen: dict[str, int] = {}
    for position, name in enumerate(names):
        if (first := first_seen.setdefault(name, position)) != position:
            cause = f"{quoted(name)} is also the name in row {table.rows[first][0]}."
            raise table.error(position, column, cause)
    return names


def _masses(table: Table, column: int, role: str, notes: list[str]) -> tuple[float, ...]:
    values, texts = table.scaled_numbers(column), table.texts(column)
    merged = np.array([isinstance(text, Merged) for text in texts])
    for wrong, cause in (
        (values < 0, "is negative"),
        (values > 1e300, "is too large"),
        (merged, "is merged over several rows, so it may be their sum or the value of each"),
    ):
        if wrong.any():
            position = int(wrong.argmax())
            raise table.error(position, column, f"{quoted(texts[position])} {cause}.")
    total = math.fsum(values)
    if total == 0:
        raise ValueError(f"Column {quoted(table.header[column])} is 0 in every row.")
    if abs(total - 1) > SUM_TOLERANCE:
        percent = np.array([text.endswith("%") for text in texts])
        if abs(total - 1) > 0.05 and percent.any() and (bare := ~percent & (values > 0)).any():
            position = int(bare.argmax())
            cause = f"{quoted(texts[position])} has no % sign, but others in the column do."
            raise table.error(position, column, cause)
        notes.append(f"The {role} added up to {total:.10g}, and was normalized to 1.")
        values = values / total
    return tuple(values.tolist())


def _risks(table: Table, column: int, behaviors: Sequence[str]) -> tuple[tuple[str, float], ...]:
    texts = enumerate(table.texts(column))
    given = [at for at, text in texts if not is_missing(text) and text.casefold() != "none"]
    risks: dict[str, tuple[float, int]] = {}
    for position, risk in zip(
        given, table.only(given).scaled_numbers(column).tolist(), strict=True
    ):
        if not 0 <= risk <= 1:
            raise table.error(position, column, f"a risk must be from 0 to 1, not {risk:g}.")
        earlier, first = risks.setdefault(behaviors[position], (risk, position))
        if not math.isclose(earlier, risk, rel_tol=1e-9):
            cause = (
                f"behavior {quoted(behaviors[position])} has the risk {risk:g} here and "
                f"{earlier:g} in row {table.rows[first][0]}. A behavior has one risk."
            )
            raise table.error(position, column, cause)
    return tuple((behavior, risk) for behavior, (risk, _) in risks.items())
