"""The Continuous page: fibers as curves in a plane of two parameters."""

from zviz.settings.continuous import ContinuousSettings
from zviz.ui.continuous import flatness, gradient, move, volume
from zviz.ui.continuous.toolbar import toolbar
from zviz.ui.shell import credit, open_page

# Each view's tab, its lead and what draws it.
VIEWS = {
    "move": (
        "Move Q",
        "A model has two parameters, a and b, but only one number made from them matters. Each "
        "gray curve is a fiber: all the points with one behavior.",
        move.show,
    ),
    "gradient": (
        "Gradient",
        "The loss, shaded gray, depends on the parameters a and b only through the behavior. "
        "Click on the plane to move the dot.",
        gradient.show,
    ),
    "flatness": (
        "Z ≠ flatness",
        "Z = −realization compares the posterior Q with the prior P. Flatness is low "
        "curvature of the loss. Neither one determines the other.",
        flatness.show,
    ),
    "volume": (
        "Volume",
        "Here the fibers are circles, and the prior P is even on each. The posterior Q then pays "
        "for how little of a circle it uses.",
        volume.show,
    ),
}

page = open_page(
    "continuous",
    ContinuousSettings,
    title="Slide along a fiber, and the behavior stays",
    lead=lambda settings: VIEWS[settings.view][1],
)
toolbar(page, {view: tab for view, (tab, _, _) in VIEWS.items()})
VIEWS[page.settings.view][2](page)
credit()
move.finish(page)
