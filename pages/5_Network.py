"""The Network page: train a real network, and certify how much of its KL is only symmetry."""

from zviz.settings.network import NetworkSettings
from zviz.ui.network.recipe import recipe_controls
from zviz.ui.network.views import training_view, widths_view
from zviz.ui.shell import credit, open_page

page = open_page(
    "network",
    NetworkSettings,
    title="How much of a real network's KL is only symmetry?",
    lead="Swapping hidden units or flipping their signs (the group G) changes no prediction. "
    "Yet a Gaussian posterior Q pays if it picks one arrangement.",
)

if recipe := recipe_controls(page):
    view = training_view if page.settings.view == "training" else widths_view
    view(page, recipe)
credit()
