"""A visitor's table: opened, shown as it was read, and kept with their answers by their tab."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from zviz.files.grid import MAX_BYTES
from zviz.files.reading import Reading, Said, key_of
from zviz.kit.page import prose
from zviz.kit.page.bridge import mount
from zviz.kit.page.messages import Fields, PreviewPayload
from zviz.kit.page.state import Page
from zviz.kit.store import parcels
from zviz.kit.store.kept import kept
from zviz.kit.store.uploads import in_turn, upload
from zviz.kit.views.wording import counted
from zviz.work import Store

T = TypeVar("T")

_RESULT_BYTES = 8 << 20
_KEPT = "This browser tab keeps your table until you close it, if it has the room."


@dataclass(eq=False)
class OpenedTable(Generic[T]):
    page: str
    name: str  # of its parcel
    read: Callable[[Said], Reading[T]]
    reading: Reading[T]
    results: Store = field(default_factory=lambda: Store(_RESULT_BYTES))  # for this visitor alone


@dataclass(frozen=True)
class TableSlot(Generic[T]):
    """A page's one table. `load` gives what reads a file under the visitor's answers."""

    load: Callable[[parcels.Parcel], Callable[[Said], Reading[T]]]
    limits: str
    remark: str = ""
    in_links: str = "No link holds it."
    on_reading: Callable[[Page[Any], Reading[T]], None] = lambda page, reading: None

    def opened(self, page: Page[Any]) -> OpenedTable[T] | None:
        try:
            return self.kept_on(page.name)
        except ValueError as error:
            is_lost = isinstance(error, parcels.NotKeptError)
            cause = "This tab had no room to keep it, so open its file again." if is_lost else error
            prose.message(f"The table that you had open is gone. {cause}", error=True)
            return None

    def kept_on(self, page: str) -> OpenedTable[T] | None:
        kept().need(key := _key(page))
        if not isinstance(entry := kept().read(key), dict):
            return None
        table = self._table(page, parcels.fetched(entry.get("file"), MAX_BYTES))
        if isinstance(said := entry.get("said"), dict) and said != table.reading.said:
            table.reading = table.read(table.reading.with_answers(said, afresh=True))
        return table

    def _table(self, page: str, parcel: parcels.Parcel) -> OpenedTable[T]:
        if not isinstance(parcel.value, OpenedTable) or parcel.value.page != page:
            read = self.load(parcel)
            parcel.value = OpenedTable(page, parcel.name, read, read({}))
        return parcel.value

    def open(self, page: Page[Any], data: bytes) -> None:
        """A file that is no table raises a ValueError, and the one before it stays."""
        parcel, before = parcels.packed(data), kept().read(_key(page.name))
        try:
            table = self._table(page.name, parcel)
        except ValueError:
            parcels.drop(parcel.name)
            raise
        if isinstance(before, dict) and before.get("file") != parcel.name:
            parcels.drop(str(before.get("file")))
        self._keep(page, table)

    def _keep(self, page: Page[Any], table: OpenedTable[T]) -> None:
        kept().write(_key(page.name), {"file": table.name, "said": table.reading.said})
        self.on_reading(page, table.reading)

    def draw_upload(
        self,
        page: Page[Any],
        label: str = "Upload a CSV, TSV or xlsx file",
        on_data: Callable[[bytes], None] | None = None,
    ) -> None:
        take, paste = (
            on_data or (lambda data: self.open(page, data)),
            "Or paste cells, with their header",
        )
        upload(
            f"{page.name}-table", label, take, limit=MAX_BYTES, hint=self.limits, paste=paste
        ).draw(page)

    def draw_preview(self, page: Page[Any], table: OpenedTable[T]) -> None:
        def hear(answers: Fields) -> None:
            with page.reporting():
                if "remove" in answers:
                    kept().write(_key(page.name), None)
                    parcels.drop(table.name)
                    return
                table.reading = table.read(table.reading.with_answers(answers))
                self._keep(page, table)

        payload = _preview(table.reading, f"{self.remark} {_KEPT} {self.in_links}")
        mount("preview", page.name, payload, hear, lambda: table.name)


def read_whole(parcel: parcels.Parcel, read: Callable[[bytes], T]) -> T:
    return in_turn(parcel.contents(MAX_BYTES), read)


def _key(page: str) -> str:
    return f"tab/table/{page}"


def _preview(found: Reading[T], remark: str) -> PreviewPayload:
    sample, left_out = found.sample, sum(each.count for each in found.omitted)
    read = f"zviz read {counted(sample.count, 'row')} and {counted(len(sample.names), 'column')}"
    read += f", and left out {counted(left_out, 'row')}." if left_out else "."
    if sample.count > len(sample.rows):
        read += f" The first {len(sample.rows)} rows that it read are below."
    return {
        "summary": read,
        "columns": [
            {"name": name, "key": key_of(at), "role": role}
            for at, (name, role) in enumerate(zip(sample.names, found.roles, strict=True))
        ],
        "offered": found.offered,
        "rows": sample.rows,
        "omitted": [vars(each) for each in found.omitted],
        "questions": [
            {**vars(each), "chosen": each.chosen(found.said)} for each in found.questions
        ],
        "problem": found.problem,
        "notes": " ".join([*found.notes, remark]),
    }
