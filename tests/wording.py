"""What holds for all words on screen."""

import re

_JOINED_SENTENCES = re.compile(r"[\w%)”★][.?!][A-Z](?!\.)")
_COLOR_OF_A_THEME = re.compile(r"\b(black|white|(dark|light|pale|bright)(er|est)?)\b")
_CURVE_BY_COLOR = re.compile(r"\b(gr[ae]y|green|violet|red|blue) (curve|line|dot)s?\b")


def assert_well_worded(text):
    for fault in (_JOINED_SENTENCES, _COLOR_OF_A_THEME, _CURVE_BY_COLOR):
        assert not fault.search(text), text
