import math

import pytest

from zviz import text


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (0.7132, "0.713"),
        (-1e-9, "0.000"),
        (-0.0625, "−0.063"),
        (math.inf, "∞"),
        (None, "undefined"),
    ],
)
def test_fixed(value, expected):
    assert text.fixed(value) == expected


def test_rounding_up_and_sums_of_rounded_parts():
    assert text.rounded_up(0.23401) == "0.235"
    assert text.equals_sign("0.713", "0.020", "0.693") == "="
    assert text.equals_sign("0.7133", "0.0201", "0.6931") == "≈"
    assert text.equals_sign("∞", "∞", "undefined") == "="


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        (0, "0"),
        (1 / 3, "1/3"),
        (0.1 + 0.2, "0.3"),
        (0.37499999999999994, "0.375"),
        (0.333333333333333, "1/3"),
        (5 / 48, "5/48"),
        (1e-300, "1e-300"),
    ],
)
def test_a_cell_hides_the_noise_of_rounding_and_reads_back(value, cell):
    assert text.typeable(value) == cell
    assert text.parse_number(cell) == pytest.approx(value, rel=1e-12, abs=0)


@pytest.mark.parametrize("typed", ["nan", "inf", "1_0", "1/2/3", "0x10", "__import__('os')", "٣"])
def test_only_plain_numbers_are_read(typed):
    with pytest.raises(ValueError, match="is not a number"):
        text.parse_number(typed)


def test_a_long_file_name_ends_with_a_whole_word():
    assert text.file_stem("Zoë <Ng>") == "Zoë-Ng"
    assert text.file_stem("flags nothing " * 9) == "flags-nothing-" * 3 + "flags-nothing"
    assert text.file_stem("zviz " + "W" * 99) == "zviz-" + "W" * 55
