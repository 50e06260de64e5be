from types import SimpleNamespace

import pytest

from zviz.files import link
from zviz.kit.page import share


@pytest.mark.parametrize(
    ("seen", "base", "page", "is_embedded", "path"),
    [
        ("", "", "split", False, "/"),
        ("/zviz", "", "split", False, "/zviz/"),  # a proxy adds the prefix
        ("/zviz/", "", "split", False, "/zviz/"),
        ("/zviz/Bounds", "", "bounds", False, "/zviz/Bounds"),
        ("/zviz/Lessons", "", "exercises", False, "/zviz/Exercises"),
        ("/zviz", "zviz", "split", False, "/zviz/"),
        ("/maths/zviz", "/zviz/", "split", False, "/maths/zviz/"),
        ("/course/week9.html", "zviz", "build", False, "/zviz/Build"),  # the page around a frame
        ("/course/week9.html", "", "split", True, "/"),
    ],
)
def test_an_address_keeps_the_path_that_the_visitor_came_by(
    monkeypatch, seen, base, page, is_embedded, path
):
    context = SimpleNamespace(url=f"https://example.org{seen}", is_embedded=is_embedded)
    monkeypatch.setattr(share, "st", SimpleNamespace(context=context, get_option=lambda _: base))
    assert share.own_address(page) == f"https://example.org{path}"


def test_a_token_that_is_just_too_long_is_refused_with_the_limit_that_it_passed():
    with pytest.raises(ValueError, match="7,801 characters, and the limit is 7,800"):
        link.page_of("1." + "A" * 7_799)
