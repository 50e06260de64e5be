import base64
import json
import zlib
from dataclasses import replace

import pytest

from tests.reference import random_case
from zviz.files import link
from zviz.space.presets import H1, toy_space
from zviz.topics.build.settings import BuildSettings
from zviz.topics.exercises.settings import ExerciseSettings
from zviz.topics.split.settings import SplitSettings

TOKEN = link.encode("build", BuildSettings(scenario=H1))


def packed(text):
    return "1." + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode()


def with_settings(**settings):
    return packed(json.dumps({"page": "build", "settings": settings}))


def with_scenario(**changes):
    return with_settings(scenario={**H1.to_json(), **changes})


@pytest.mark.parametrize("seed", range(20))
def test_a_link_is_exact(seed):
    settings = BuildSettings(scenario=toy_space(**random_case(seed)), rule="mod", unit="bits")
    assert link.decode(link.encode("build", settings), "build", BuildSettings) == settings


def test_every_truncation_is_called_that():
    for length in range(len(TOKEN)):
        with pytest.raises(ValueError, match="truncated"):
            link.decode(TOKEN[:length], "build", BuildSettings)


def test_punctuation_after_a_link_is_ignored():
    assert link.decode(TOKEN + ").", "build", BuildSettings) == BuildSettings(scenario=H1)


BAD_LINKS = {
    "newer version": "2" + TOKEN[1:],
    "too long": TOKEN + "A" * 8000,
    "unpacks to over": packed(" " * 3_000_000),
    "damaged": TOKEN[:40] + TOKEN[40:60].swapcase() + TOKEN[60:],
    "is damaged": packed("[" * 100_000),
    "link is damaged": "hello",
    "another page": link.encode("split", SplitSettings()),
    "no setting “color”": with_settings(color=1),
    "“unit” cannot be": with_settings(unit=["bits"]),
    "“locked” cannot be": with_settings(locked=1),
    "“groups” must be a number from 1 to 48": with_settings(groups=10**400),
    "whole number": with_settings(groups=1.5),
    "lacks the list “names”": with_scenario(names="abcd"),
    "needs a name": with_scenario(behaviors=[1, 2, [], {}]),
    "control character": with_scenario(names=["\ud800", "b", "c", "d"]),
    "over 120 characters": with_scenario(names=["a" * 121, "b", "c", "d"]),
    "prior is NaN": with_scenario(prior=[float("nan")] * 4),
    "numbers only": with_scenario(prior=[True, False, False, False]),
    "real numbers only": with_scenario(prior=[10**400, 0, 0, 0]),
    "sums to 4": with_scenario(posterior=[1] * 4),
    "no such behavior": with_scenario(risks=[[["A"], 0.5]]),
    "from 0 to 1": with_scenario(risks=[["A", 2]]),
}


@pytest.mark.parametrize("cause", BAD_LINKS)
def test_a_bad_link_names_its_cause(cause):
    with pytest.raises(ValueError, match=cause):
        link.decode(BAD_LINKS[cause], "build", BuildSettings)


@pytest.mark.parametrize(
    ("page", "settings", "query"),
    [
        ("exercises", ExerciseSettings(), {"seed": "1"}),
        ("exercises", ExerciseSettings().at_shortcut(4711), {"seed": "4711"}),
    ],
)
def test_an_untouched_start_is_shared_by_its_short_address(page, settings, query):
    assert link.shortest_query(page, settings) == query
    touched = replace(settings, unit="bits")
    (token,) = link.shortest_query(page, touched).values()
    assert link.decode(token, page, type(settings)) == touched


def test_a_link_holds_only_what_differs_from_the_defaults():
    token = link.shortest_query("build", BuildSettings(unit="bits"))["s"]
    unpacked = zlib.decompress(base64.urlsafe_b64decode(token[2:] + "=="))
    assert json.loads(unpacked) == {"page": "build", "settings": {"unit": "bits"}}
