"""The panel with the tables of a hand-made space, which web/space/ edits in the browser."""

from dataclasses import replace

from zviz.kit.page import prose
from zviz.kit.page.bridge import mount
from zviz.kit.page.controls import Button
from zviz.kit.page.topic import Page
from zviz.space.regrouping import MAP_RULES
from zviz.topics.build.settings import BuildSettings


def editable_tables(page: Page[BuildSettings]) -> None:
    settings = page.settings
    prose.aside(
        "Type names, behaviors and values such as 0.25 or 1/3. The board follows as soon as both "
        "columns add up to 1. To rename a behavior, use the second table. Its risk there, from 0 "
        "to 1, is optional."
    )
    mount("sheet", "main", {})
    if settings.rule != "hand":
        prose.message(
            f"The board is using the map “{MAP_RULES[settings.rule]}”. The behaviors and risks "
            f"in these tables are your own, and come back with “{MAP_RULES['hand']}”."
        )
        label = "Replace them by this map's behaviors"
        Button(label, lambda now: replace(now, scenario=now.shown, rule="hand")).draw(page)
