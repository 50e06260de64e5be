"""The Network page's charts and words."""

from dataclasses import replace
from unittest.mock import Mock

import pytest

from zviz import work
from zviz.core.network.certificate import certify_widths
from zviz.topics.network import training, widths, wording
from zviz.topics.network.settings import NetworkSettings
from zviz.topics.network.trainer import trained

MOONS = NetworkSettings(n=200, width=12)


def test_the_bar_and_the_overlaps_show_the_certificates_numbers():
    certificate = trained(MOONS, [12])[0].certificates[-1]
    bars = [bar.y * certificate.total for bar in training.frame(MOONS).charts[2].moving[2:]]
    assert bars == pytest.approx([certificate.remainder, certificate.symmetry])
    assert training.VIEW.more[1](MOONS).charts[0].still[0].z.shape == (12, 12)


def test_the_sweep_reports_its_own_numbers():
    narrow, wide = certificates = certify_widths([each.run for each in trained(MOONS, [4, 12])])
    kls, risks = (chart.still for chart in widths.charts_of(certificates))
    assert kls[1].base[1] + kls[1].y[1] == pytest.approx(wide.total)
    assert risks[1].y[0] == narrow.behavior_bound
    share = int(100 * (wide.symmetry - narrow.symmetry) / (wide.total - narrow.total))
    assert f"{share}% of that growth" in wording.sweep_sentence(certificates, narrow)
    assert "growth" not in wording.sweep_sentence([wide, narrow], wide)


def test_the_sweep_headlines_its_best_width(monkeypatch):
    monkeypatch.setattr(widths, "SWEPT_WIDTHS", (2, 4, 12))
    bounds = [each.behavior_bound for each in widths._certificates(MOONS)]
    frame, (_, table, *_) = widths.frame(MOONS), widths.VIEW.notes(MOONS)
    assert {each.name: each.value for each in frame.readouts}["behavior-bound"] == min(bounds)
    assert min(bounds) < max(bounds)
    assert "none of these certificates misses" in frame.sentence
    assert len(table.rows) == 3


def test_a_network_that_learns_nothing_and_a_vacuous_certificate_say_so():
    tiny = NetworkSettings(data="xor", n=20)
    narrower, wider = trained(tiny, [32, 64])
    assert "gone back to the prior" in wording.training_sentence(narrower.certificates[-1])
    assert (
        training.frame(replace(tiny, width=32)).charts[2].moving[-1].text.startswith("next to no")
    )
    untrained = wider.certificates[0]
    assert "stays at 1.000 (vacuous)" in wording.training_sentence(untrained)
    assert sum("vacuous" in each.label for each in wording.readouts(untrained)) == 2


def test_training_stops_when_its_visitor_leaves_and_is_otherwise_done_once():
    store, leave, stay = work.Store(1 << 20), Mock(side_effect=InterruptedError), Mock()
    with work.working(store, leave), pytest.raises(InterruptedError):
        trained(MOONS, [2])
    with work.working(store, stay):
        assert trained(MOONS, [2]) == trained(MOONS, [2])
    assert [call.args[0] for call in stay.call_args_list].count(1) == 1
