"""The example notebook runs, and its certificates hold on new data."""

import json
import runpy

import numpy as np
import pytest

from tests.reference import ROOT


def test_the_example_notebook(tmp_path, capsys):
    make_moons = pytest.importorskip("sklearn.datasets").make_moons
    cells = json.loads((ROOT / "docs" / "notebook.ipynb").read_text(encoding="utf-8"))["cells"]
    script = tmp_path / "cells.py"
    sources = ("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    script.write_text("\n".join(sources), encoding="utf-8")
    found = runpy.run_path(str(script))
    x, y = make_moons(20_000, noise=0.15, random_state=99)

    assert round(found["split"].selection, 4) == 0.0201
    ensemble, errors = found["ensemble"], [1 - tree.score(x, y) for tree in found["trees"]]
    assert errors[found["best"]] < ensemble.classical_bound
    assert np.dot(ensemble.split.symmetrized, errors) < ensemble.behavior_bound
    assert found["sampled"] < found["ceiling"] < found["behavior_level"] < found["classical"] < 0.5
    assert 1 - found["network"].score(x, y) < found["behavior_level"]
    assert f"Gain {found['classical'] - found['behavior_level']:.4f}" in capsys.readouterr().out
