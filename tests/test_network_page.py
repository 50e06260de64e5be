"""The Network page's figures and words, and how it shares the server."""

import threading
from unittest.mock import Mock

import plotly.graph_objects as go
import pytest

from zviz.charts import network as charts
from zviz.core.network.certificate import certify_widths
from zviz.core.network.data import generated_dataset
from zviz.ui.network import trainer, wording
from zviz.ui.network.recipe import Source
from zviz.ui.network.sharing import Line, Shelf
from zviz.ui.network.views import training_frames

DATASET = generated_dataset("moons", n=200, seed=0)


@pytest.fixture(scope="module")
def networks():
    return trainer.trained_networks(DATASET, [4, 12], 0, Shelf(2), Mock())


def test_figures_are_valid_and_their_axes_hold_still(networks):
    frames = training_frames(networks[1], Source(DATASET, ""))
    for first, last in zip(frames[0].figures, frames[-1].figures, strict=True):
        layouts = go.Figure(first).layout, go.Figure(last).layout
        for name in ("xaxis", "yaxis"):
            assert list(layouts[0][name].range) == list(layouts[1][name].range)
    certificate = networks[1].certificates[-1]
    bars = [bar["x"][0] for bar in frames[-1].figures[2]["data"]]
    assert bars == [certificate.remainder, certificate.symmetry, certificate.log_group_size]
    assert len(go.Figure(charts.overlaps_chart(networks[1].units[-1])).data[0].z) == 12


def test_the_sweep_reports_its_own_numbers(networks):
    narrow, wide = certificates = certify_widths([each.run for each in networks])
    stacked = go.Figure(charts.kl_by_width_chart(certificates)).data
    assert stacked[0].y[1] + stacked[1].y[1] == pytest.approx(wide.total)
    assert (
        go.Figure(charts.bounds_by_width_chart(certificates)).data[1].y[0] == narrow.behavior_bound
    )
    share = int(100 * (wide.symmetry - narrow.symmetry) / (wide.total - narrow.total))
    assert f"{share}% of that growth" in wording.sweep_sentence(certificates, narrow)
    assert "growth" not in wording.sweep_sentence([wide, narrow], wide)


def test_a_network_that_learns_nothing_says_so():
    tiny = generated_dataset("xor", n=20, seed=0)
    (network,) = trainer.trained_networks(tiny, [32], 0, Shelf(1), Mock())
    assert "gone back to the prior" in wording.training_sentence(network.certificates[-1])


def test_a_class_that_opens_one_link_trains_once(monkeypatch):
    train = Mock(wraps=trainer.train_network)
    monkeypatch.setattr(trainer, "train_network", train)
    shelf, results = Shelf(1), []

    def open_link():
        results.extend(trainer.trained_networks(DATASET, [2], 0, shelf, Mock()))

    students = [threading.Thread(target=open_link) for _ in range(3)]
    for student in students:
        student.start()
    for student in students:
        student.join()
    assert (train.call_count, len(results), len(set(results))) == (1, 3, 1)


def test_leaving_the_line_frees_the_place():
    line, leave = Line(), Mock(side_effect=InterruptedError)
    with line.turn(leave):
        for _ in range(2):
            with pytest.raises(InterruptedError), line.turn(leave):
                pass
    assert [call.args for call in leave.call_args_list] == [(1,), (1,)]
    with line.turn(leave):
        assert leave.call_count == 2


def test_the_shelf_drops_what_was_used_longest_ago():
    shelf = Shelf(2)
    shelf.put("a", 1)
    shelf.put("b", 2)
    shelf.get("a")
    shelf.put("c", 3)
    assert [shelf.get(key) for key in "abc"] == [1, None, 3]


def test_a_vacuous_certificate_is_called_that():
    tiny = generated_dataset("xor", n=20, seed=0)
    (network,) = trainer.trained_networks(tiny, [64], 0, Shelf(1), Mock())
    untrained = network.certificates[0]
    assert "stays at 1.000 (vacuous)" in wording.training_sentence(untrained)
    assert sum("vacuous" in each.label for each in wording.readouts(untrained)) == 2
