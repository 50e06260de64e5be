import pytest

from tests.catalog import VIEWS
from zviz.kit.views.picture import spelled
from zviz.topics.symmetry.settings import SymmetrySettings


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"seed": 0}, "circles, as weights stop at ±3. The 6 behaviors that fit have"),
        ({"seed": 0, "label_flipped": True}, "No perceptron here gets"),
        ({"target": "or", "examples": 16}, "Only one behavior fits"),
    ],
)
def test_training_says_why_there_is_no_correlation(fields, words):
    frame = VIEWS["symmetry", "favor"].frame(SymmetrySettings(view="favor", **fields))
    assert words in frame.sentence
    assert [spelled(r.value) for r in frame.readouts if r.name == "correlation"] == [None]
