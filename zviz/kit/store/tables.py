"""A visitor's table: opened, shown as it was read, and kept with their answers by their tab."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Generic, TypeVar

from zviz.files.grid import MAX_BYTES, Row
from zviz.files.reading import Reading, Said, about_cells, key_of
from zviz.files.sample import Excerpt, Gap, excerpt
from zviz.files.table import Table
from zviz.kit.page import prose
from zviz.kit.page.bridge import mount
from zviz.kit.page.messages import Fields, Json, PreviewPayload
from zviz.kit.page.topic import Page
from zviz.kit.store import parcels
from zviz.kit.store.kept import kept
from zviz.kit.store.uploads import in_turn, upload
from zviz.kit.views.wording import counted
from zviz.work import Store

T = TypeVar("T")
C = TypeVar("C")

_RESULT_BYTES = 8 << 20
_KEPT = "This browser tab keeps your table until you close it, if it has the room."


@dataclass(eq=False)
class OpenedTable(Generic[T]):
    page: str
    name: str  # of its parcel
    read: Callable[[Said], Reading[T]]
    reading: Reading[T]
    shown: Excerpt = ()  # once the visitor has asked for other rows than the first and last
    results: Store = field(default_factory=lambda: Store(_RESULT_BYTES))  # for this visitor alone


@dataclass(frozen=True)
class TableSlot(Generic[T]):
    """Where a page holds its one table. `load` turns a file into a function of the answers."""

    rows: Callable[[bytes], Table]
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
        """Make a file the page's table. A ValueError refuses it, and keeps the old one."""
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
                if isinstance(start := answers.get("show"), int):
                    file = parcels.fetched(table.name, MAX_BYTES)
                    table.shown = excerpt(read_whole(file, self.rows).rows, start)
                if said := {key: value for key, value in answers.items() if key != "show"}:
                    table.reading = table.read(table.reading.with_answers(said))
                    self._keep(page, table)

        payload = _preview(table, f"{self.remark} {_KEPT} {self.in_links}")
        mount("preview", page.name, payload, hear, lambda: table.name)


def read_whole(parcel: parcels.Parcel, read: Callable[[bytes], T]) -> T:
    return in_turn(parcel.contents(MAX_BYTES), read)


def by_columns(
    columns: Callable[[bytes, Said], C], reading: Callable[[C, Said], Reading[T]]
) -> Callable[[parcels.Parcel], Callable[[Said], Reading[T]]]:
    """A `load` that keeps a file's columns, and reads it again only if an answer changes them."""

    def load(file: parcels.Parcel) -> Callable[[Said], Reading[T]]:
        @lru_cache(1)
        def under(answers: frozenset[tuple[str, str]]) -> C:
            return read_whole(file, lambda data: columns(data, dict(answers)))

        return lambda said: reading(under(frozenset(about_cells(said).items())), said)

    return load


def _key(page: str) -> str:
    return f"tab/table/{page}"


def _preview(table: OpenedTable[T], remark: str) -> PreviewPayload:
    found, sample = table.reading, table.reading.sample
    left_out = {number: each for each in found.omitted for number in each.numbers}
    read = f"zviz read {counted(sample.count, 'row')} and {counted(len(sample.names), 'column')}"
    read += f", and left out {counted(len(left_out), 'row')}." if left_out else "."
    shown = table.shown or sample.rows
    in_place = {each[0] for each in shown if not isinstance(each, Gap)}

    def line(row: Row) -> Json:
        number, cells = row
        cause = left_out.get(number)
        is_fixed = cause is not None and not cause.yields_to_a_tick
        return {"number": number, "cells": cells, "ticked": cause is None, "fixed": is_fixed}

    return {
        "summary": read,
        "columns": [
            {"name": name, "key": key_of(at), "role": role}
            for at, (name, role) in enumerate(zip(sample.names, found.roles, strict=True))
        ],
        "offered": found.offered,
        "rows": [vars(each) if isinstance(each, Gap) else line(each) for each in shown],
        "omitted": [
            {
                "sentence": each.sentence,
                "rows": [line(row) for row in each.rows if row[0] not in in_place],
            }
            for each in found.omitted
        ],
        "questions": [
            {**vars(each), "chosen": each.chosen(found.said)} for each in found.questions
        ],
        "problem": found.problem,
        "notes": " ".join([*found.notes, remark]),
    }
