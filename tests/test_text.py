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


@pytest.mark.parametrize("value", [0, 1, 1 / 3, 0.1 + 0.2, 1e-310, 5 / 48])
def test_exact_text_reads_back(value):
    assert text.parse_number(text.exact(value)) == value


@pytest.mark.parametrize("typed", ["nan", "inf", "1_0", "1/2/3", "0x10", "__import__('os')", "٣"])
def test_only_plain_numbers_are_read(typed):
    with pytest.raises(ValueError, match="is not a number"):
        text.parse_number(typed)
