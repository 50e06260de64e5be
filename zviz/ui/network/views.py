"""The two views: one network through its training, and six widths side by side."""

from collections.abc import Sequence

import streamlit as st

from zviz.charts import network as charts
from zviz.core.network.certificate import DRAWS_DELTA, SAMPLE_DELTA, Certificate, certify_widths
from zviz.core.network.training import CHECKPOINTS, STEPS
from zviz.settings.network import SWEPT_WIDTHS, NetworkSettings
from zviz.text import at_least, fixed
from zviz.ui import live, prose
from zviz.ui.network import wording
from zviz.ui.network.recipe import Recipe, Source
from zviz.ui.network.trainer import DRAWN_NETWORKS, Trained
from zviz.ui.state import Page
from zviz.ui.wording import certified


def training_view(page: Page[NetworkSettings], recipe: Recipe) -> None:
    (network,) = recipe.train([page.settings.width])
    steps = [f"step {step:,} of {STEPS:,}" for step in CHECKPOINTS]
    frames = training_frames(network, recipe.source)
    live.show(
        page, "training", [live.Sweep("step", "Replay the training", CHECKPOINTS, steps, frames)]
    )

    shown = CHECKPOINTS.index(page.settings.step)
    prose.section("The certificate, worked with these numbers")
    prose.notes(wording.worked_certificate(network.certificates[shown]))
    prose.aside(
        f"The confidence is 1 − {SAMPLE_DELTA} − {DRAWS_DELTA}, and the second part is divided "
        f"among the {len(CHECKPOINTS)} stops of the slider, so you may pick any of them. It does "
        "not cover picking the best of several seeds or widths. The width sweep covers its own."
    )
    prose.aside(recipe.source.origin)
    overlaps = st.expander("How much the units overlap", key="network-overlaps", on_change="rerun")
    if overlaps.open:
        sentence = (
            "Two units overlap by 0 if Q never confuses them, and by 1 if they are equal. Overlap "
            "with the flipped unit is added, so equal units that are centered on zero reach 2."
        )
        with overlaps, st.container(width=460):
            chart = charts.overlaps_chart(network.units[shown])
            live.show(page, "overlaps", live.Frame([chart], sentence))


def training_frames(network: Trained, source: Source) -> list[live.Frame]:
    plane, certificates = network.plane, network.certificates
    labels = source.dataset.sample.labels[: len(plane.points)]
    points = charts.class_points(plane.points, labels, source.class_names)
    title, axis_names = _plane_names(source.input_names)
    kl_end = _kl_axis_end(certificates)
    unit_end = 1.15 * max(float(each.kls.max()) for each in network.units)
    return [
        live.Frame(
            [
                charts.boundaries_chart(title, points, curves, plane.ranges, axis_names),
                charts.units_chart(units, unit_end),
                charts.kl_bar_chart(certificate, kl_end),
            ],
            wording.training_sentence(certificate),
            wording.readouts(certificate),
        )
        for certificate, units, curves in zip(
            certificates, network.units, network.boundaries, strict=True
        )
    ]


def _kl_axis_end(certificates: Sequence[Certificate]) -> float:
    last, highest = certificates[-1], max(each.total for each in certificates)
    # With many inputs, the first steps cost so much that they would dwarf the result.
    room = max(3 * last.total, 100)
    return 1.05 * max(min(highest, room), last.log_group_size)


def _plane_names(inputs: Sequence[str]) -> tuple[str, Sequence[str]]:
    if len(inputs) > 2:
        title = f"{DRAWN_NETWORKS} networks from Q, on a slice"
        return title, (
            f"the most telling mix of the {len(inputs)} inputs",
            "the widest mix across it",
        )
    names = [name[:30] for name in inputs]
    return f"{DRAWN_NETWORKS} networks drawn from Q", [*names, "examples, spread out"][:2]


def widths_view(page: Page[NetworkSettings], recipe: Recipe) -> None:
    certificates = certify_widths([each.run for each in recipe.train(SWEPT_WIDTHS)])
    best = min(certificates, key=lambda each: each.behavior_bound)
    frame = live.Frame(
        [charts.kl_by_width_chart(certificates), charts.bounds_by_width_chart(certificates)],
        wording.sweep_sentence(certificates, best),
        wording.readouts(best, f"KL at the best width, {best.width} units"),
    )
    live.show(page, "widths", frame)

    prose.section("Every width, in numbers")
    st.table([_row(each) for each in certificates], hide_index=True, border="horizontal")
    prose.aside(
        f"The chances of a misleading sample ({SAMPLE_DELTA}) and of misleading draws from Q "
        f"({DRAWS_DELTA}) are each divided among the {len(certificates)} widths, so picking the "
        "best one stays valid. That can make a certificate a little higher than it is alone."
    )
    prose.aside(recipe.source.origin)


def _row(certificate: Certificate) -> dict[str, str]:
    return {
        "hidden units": str(certificate.width),
        "KL, nats": fixed(certificate.total, 1),
        "log|G|": fixed(certificate.log_group_size, 1),
        "realization, at least": at_least(certificate.symmetry),
        "share of the KL": wording.share_of(certificate),
        "classical": certified(certificate.classical_bound),
        "tightened": certified(certificate.behavior_bound),
        "held-out risk": fixed(certificate.checkpoint.test_risk),
    }
