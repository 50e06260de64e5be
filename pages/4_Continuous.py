"""The Continuous page: fibers as curves in a plane of two parameters."""

from zviz.settings.continuous import ContinuousSettings
from zviz.ui.continuous import flatness, gradient, move, volume
from zviz.ui.continuous.toolbar import toolbar
from zviz.ui.shell import credit, open_page

VIEWS = {
    "move": move.show,
    "gradient": gradient.show,
    "flatness": flatness.show,
    "volume": volume.show,
}

page = open_page(
    "continuous",
    ContinuousSettings,
    title="Slide along a fiber, and the behavior stays",
    lead="A model has two parameters, a and b, but only one number made from them matters. Each "
    "gray curve is a fiber: all the points with one behavior.",
)
toolbar(page)
VIEWS[page.settings.view](page)
credit()
move.finish(page)
