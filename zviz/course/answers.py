"""Reads a typed answer as a person would: without its name, its working or its unit."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from zviz.core.rules.behaviors import values_of
from zviz.core.rules.lattice import Lattice
from zviz.core.rules.mistakes import Typed
from zviz.core.rules.parser import parse
from zviz.text import parse_number, quoted

# A colon after a number divides, and the = of <= and != compares.
_LINK_IN_A_CHAIN = re.compile(r"[=-]>|[→⇒↦≈≃≅≐~]|:?(?<![<>!])=+|(?:(?<=[^\W\d])|(?<=\))) ?:(?!=)")
_HEDGE = re.compile(r"^(?:[^0-9]*\bis )?(?:(?:about|approx\w*\.?|ca\.?|roughly) ?)?", re.IGNORECASE)
_UNIT_AND_PUNCTUATION = re.compile(r"(?:(?<![a-z])\(?nats?\)?)?[ .,;]*$", re.IGNORECASE)
_SPACED_EXPONENT = re.compile(r"(?<=[0-9.]) ?[eE] ?([+-]?) ?(?=[0-9])")
_TIMES_TEN = re.compile(r"(?<=[0-9]) ?[xX] ?(?=10)")
_FLATTENED_POWER = re.compile(r"(?:(?<=[*×·]10)|(?<=[*×·] 10)) ?(-[0-9]+)$")  # as 10⁻² is pasted
_SPACED_THOUSANDS = re.compile(r"(?<![0-9.,])[1-9][0-9]{0,2}(?: [0-9]{3})+(?![0-9])")
_LONE_NUMBER = re.compile(r"[+-]?[0-9]*[.,·]?[0-9]+(?:e[+-]?[0-9]+)?%?")
_GROUPED = re.compile(r"(?<![0-9.,])[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3})*(?![0-9])")
_COMMA_IN_A_NUMBER = re.compile(r"(?<=[0-9]),(?=[0-9])")
_RAISED_POINT = re.compile(r"(?<=[0-9])·(?=[0-9])(?!10 ?[\^⁻])")
_NAME_OF_A_MAP = re.compile(r"[^\W\d]\w* ?(?:\( ?a ?, ?b ?\))?|\(? ?a ?, ?b ?\)?")
_BRACKETED_MODULUS = re.compile(r"(.+)\( ?mod ?([0-9]+) ?\)")
_LOOK_ALIKES = str.maketrans("−٫∙⋅⁄∕∗∣", "-.··//*|")


class NumberRead(NamedTuple):
    text: str
    value: float


class TypedNumber(NamedTuple):
    readings: list[NumberRead]  # the likeliest first
    doubt: str  # why a person should look at it before it counts as wrong
    earlier: Sequence[NumberRead] = ()  # the numbers before it in its chain


def plain_letters(typed: str) -> str:
    """Turn all digits, dashes and spaces into those of a keyboard, and drop invisible marks."""

    def plain(letter: str) -> str:
        kind = unicodedata.category(letter)
        if kind in ("Cf", "Pd"):
            return "-" if kind == "Pd" else ""
        if kind == "No":  # a raised 2 is a power, and no digit
            return letter
        return str(unicodedata.decimal(letter, unicodedata.normalize("NFKC", letter)))

    letters = (each if each == "⁻" else plain(each) for each in typed)
    return " ".join("".join(letters).translate(_LOOK_ALIKES).split())


@lru_cache(maxsize=1024)  # one verdict asks several times, and a room judges on its event loop
def number_in(typed: str) -> TypedNumber:
    """Read the number in an answer, the last in a chain of = or ≈. Raise a ValueError if none."""
    parts = [each.strip() for each in _LINK_IN_A_CHAIN.split(plain_letters(typed))]
    numeric = [part for part in parts if re.search("[0-9]", part)]
    *working, last = numeric or [next(filter(None, reversed(parts)), typed)]
    readings = _readings_of(last)
    if len(readings) > 1:
        ways = " or as ".join(each.text for each in readings)
        return TypedNumber(readings, f"It can be read as {ways}.")
    names = [part for part in parts if part not in numeric]
    if any(name.startswith("-") for name in names) or not all(map(_is_a_number, working)):
        return TypedNumber(readings, f"Its last number, {readings[0].text}, may not be its answer.")
    return TypedNumber(readings, "", [each for part in working for each in _readings_of(part)])


def formula_in(typed: str) -> str:
    """A formula of a and b, without the f(a, b) = or the β = that may stand before it."""
    text = plain_letters(typed).rstrip(" .;").lower()
    name, *formula = _LINK_IN_A_CHAIN.split(text, maxsplit=1)
    if formula and _NAME_OF_A_MAP.fullmatch(name := name.strip()) and name not in ("a", "b"):
        text = formula[0]
    return _BRACKETED_MODULUS.sub(lambda m: f"({m[1].strip()}) mod {m[2]}", text.strip())


def _is_a_number(text: str) -> bool:
    with suppress(ValueError):
        return bool(_readings_of(text))
    return False


def _readings_of(part: str) -> list[NumberRead]:
    text = _UNIT_AND_PUNCTUATION.sub("", _HEDGE.sub("", part), count=1).strip()
    text = _TIMES_TEN.sub("*", _SPACED_EXPONENT.sub(r"e\1", text))
    text = _SPACED_THOUSANDS.sub(lambda number: number[0].replace(" ", ""), text)
    readings: dict[float, NumberRead] = {}
    mistakes = []
    as_power = _FLATTENED_POWER.sub(r"^\1", text)
    for spelling in [*_spellings_of(as_power), *_spellings_of(text)]:
        try:
            readings.setdefault(value := _value_of(spelling), NumberRead(spelling, value))
        except ValueError as mistake:
            mistakes.append(mistake)
    if not readings:
        raise mistakes[0]
    return list(readings.values())


def _spellings_of(text: str) -> list[str]:
    """The ways to read a text's marks: 46,080 is a count or a decimal, and 2·3 may be a product."""
    if _LONE_NUMBER.fullmatch(text):
        return [re.sub("[,·]", ".", text)]

    def without_groups(mark: str) -> str:
        return _GROUPED.sub(lambda number: number[0].replace(mark, ""), text)

    spellings = []
    for grouped, is_raised in product((without_groups(","), text, without_groups(".")), (0, 1)):
        pointed = _COMMA_IN_A_NUMBER.sub(".", grouped)
        as_product = re.sub(r"(?<![0-9.])0·(?=[0-9])", "0.", pointed)  # no one multiplies by 0
        spellings.append(_RAISED_POINT.sub(".", pointed) if is_raised else as_product)
    has_arguments = "," in text and re.search("min|max", text)
    return list(dict.fromkeys([*spellings, text] if has_arguments else spellings))


def _value_of(text: str) -> float:
    if "," not in text:
        with suppress(ValueError):
            return parse_number(text)
    if not text:
        raise ValueError("Type a number first.")
    formula = parse(Typed("answer", text), {})
    if any(node.is_condition for node in formula.tree.walk()):
        raise ValueError(f"The answer is one number, and {quoted(text)} is none.")
    return float(values_of(formula, Lattice({}))[0])
