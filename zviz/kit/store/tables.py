"""An opened table, what its reader made of it, and the visitor's say in that."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from secrets import token_hex
from typing import Any, Generic, TypeVar

from zviz.files.reading import Reading, Said, key_of
from zviz.files.table import Omitted
from zviz.kit.page.bridge import Commit, mount
from zviz.kit.page.state import Page
from zviz.kit.views.wording import counted

T = TypeVar("T")


@dataclass(eq=False)
class OpenedTable(Generic[T]):
    """`read` reads it again, under all that the visitor has said."""

    read: Callable[[Said], Reading[T]]
    reading: Reading[T]
    epoch: str = field(default_factory=token_hex)


def table_preview(
    page: Page[Any],
    opened: OpenedTable[T],
    *,
    on_reading: Callable[[], None] = lambda: None,
    on_remove: Callable[[], object] | None = None,
    also_omitted: Sequence[Omitted] = (),
    remark: str = "",
) -> None:
    def hear(answers: Commit) -> None:
        if on_remove and "remove" in answers:
            on_remove()
            return
        with page.reporting():
            opened.reading = opened.read(opened.reading.with_answers(answers))
            on_reading()

    found = opened.reading
    sample, omitted = found.sample, [*found.omitted, *also_omitted]
    rows = sample.count - sum(each.count for each in also_omitted)
    left_out = sum(each.count for each in omitted)
    summary = f"zviz read {counted(rows, 'row')} and {counted(len(sample.names), 'column')}"
    payload = {
        "summary": summary + (f", and left out {counted(left_out, 'row')}." if left_out else "."),
        "columns": [
            {"name": name, "key": key_of(at), "role": role}
            for at, (name, role) in enumerate(zip(sample.names, found.roles, strict=True))
        ],
        "offered": found.offered,
        "rows": sample.rows,
        "omitted": [{"sentence": each.sentence, "rows": each.rows} for each in omitted],
        "questions": [
            {"text": each.text, "options": each.options, "chosen": each.chosen(found.said)}
            for each in found.questions
        ],
        "removable": bool(on_remove),
        "problem": found.problem,
        "notes": " ".join([*found.notes, remark]),
    }
    mount("preview", page.name, payload, hear, lambda: opened.epoch)
