"""A visitor's table. The networks that are trained on it are theirs alone."""

from zviz.files.labelled import MAX_COLUMNS, MAX_ROWS, MIN_ROWS, labelled_rows, read_labelled
from zviz.files.selection import selection_reading
from zviz.kit.page import prose
from zviz.kit.page.topic import Page
from zviz.kit.store.tables import TableSlot, by_columns
from zviz.kit.views.view import Private
from zviz.topics.network.settings import NetworkSettings

_SLOT = TableSlot(
    labelled_rows,
    by_columns(read_labelled, selection_reading),
    limits=f"From {MIN_ROWS} to {MAX_ROWS:,} rows, and up to {MAX_COLUMNS} columns.",
)


def own_table(page: Page[NetworkSettings]) -> Private | None:
    """Draw the table's upload or preview. Return None while it cannot be trained on."""
    if page.settings.data != "own":
        return Private()
    if table := _SLOT.opened(page):
        _SLOT.draw_preview(page, table)
        found = table.reading.result
        return Private({"table": found}, table.results) if found else None
    prose.message(
        "Open a table with a row for each example, columns of numbers and a column of classes. "
        "A link never holds the table, so if a link brought you here, ask its sender for the file. "
        "Until then, the example below is the two moons."
    )
    _SLOT.draw_upload(page)
    return Private()
