"""What a visitor brings: a rule, or a table whose results are theirs alone."""

from zviz.files.predictions import (
    MAX_MODELS,
    MAX_ROWS,
    TEMPLATE,
    PredictionTable,
    prediction_rows,
    read_predictions,
)
from zviz.kit.page import prose
from zviz.kit.page.downloads import File, downloads
from zviz.kit.page.topic import Page
from zviz.kit.store.tables import TableSlot, by_columns
from zviz.kit.views.view import Private
from zviz.space.rule_problem import obstacle
from zviz.topics.bounds.settings import BoundsSettings
from zviz.topics.bounds.subject import rule_of

_STAND_IN = "Until then, the example below is the perceptrons."
_SLOT = TableSlot(
    prediction_rows,
    by_columns(read_predictions, PredictionTable.reading),
    limits=f"Up to {MAX_ROWS:,} rows and {MAX_MODELS} models.",
    remark="The rows are the whole population: no certificate speaks of examples beyond them.",
)


def own_problem(page: Page[BoundsSettings]) -> Private | None:
    """Draws what stands between the visitor and their problem. None while a table is unclear."""
    settings = page.settings
    rule = rule_of(settings) if settings.poses_a_problem else None
    if cause := rule and obstacle(rule):
        prose.message(f"{cause} Change the rule on the Build page. {_STAND_IN}", error=True)
    if settings.source != "table" or not settings.poses_a_problem:
        return Private()
    if table := _SLOT.opened(page):
        _SLOT.draw_preview(page, table)
        found = table.reading.result
        return Private({"table": found}, table.results) if found else None
    prose.message(
        "Open a table with a row for each example, a column named label, and a column of "
        "predictions for each model, all in the same two classes. A link never holds the table, "
        f"so if a link brought you here, ask its sender for the file. {_STAND_IN}"
    )
    _SLOT.draw_upload(page)
    downloads("template", [File("Download a template", "predictions.csv", lambda: TEMPLATE)])
    return Private()
