"""The page and the query that a step's link names. Its host is dropped, and nothing is fetched."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

from zviz.files import link
from zviz.location import PAGES
from zviz.space.rule import Rule
from zviz.text import quoted

_KEPT = (link.PARAMETER, "step", "seed")


class Address(NamedTuple):
    page: str
    query: Mapping[str, str]

    def __str__(self) -> str:
        return f"{PAGES[self.page].route}?{urlencode(self.query)}".rstrip("?")


def link_to(page: str, **fields: object) -> str:
    return str(Address(page, {link.PARAMETER: link.encode_fields(page, fields)}))


def address_of(text: str) -> Address:
    """Read a step's link, or raise a ValueError. Its settings are left for its page to check."""
    if not text.strip():
        raise ValueError("It has no link.")
    try:
        parts = urlsplit(text.strip())
    except ValueError:
        raise ValueError("Its link is not an address.") from None
    given = dict(parse_qsl(parts.query.replace("?", "&")))
    query = {name: given[name] for name in _KEPT if name in given}
    if given.keys() & {"lesson", "paper"} and not query:
        raise ValueError("Its link is a place in another lesson. Open its full page, and use that.")
    made_for = link.page_of(query[link.PARAMETER]) if link.PARAMETER in query else None
    last = parts.path.rstrip("/").rpartition("/")[2]
    # Under a sub-path, the first page's address ends in that path.
    is_first = not last or made_for == "split" or "step" in query
    page = last.lower() if last.lower() in PAGES else "split" if is_first else None
    if "lesson" in given and made_for in PAGES:  # a lesson plays under any page's route
        page = made_for
    if made_for == "lessons":
        raise ValueError("Its link is a whole lesson. To open that, paste it into the address bar.")
    if page is None or page == "lessons":
        raise ValueError(f"Its link leads to {quoted(last)}, which is no page with a picture.")
    if made_for not in (None, page):
        raise ValueError(f"Its link was made for another page, {quoted(made_for)}.")
    return Address(page, query)


def typed_rule(rule: Rule, anchor: int = 0) -> dict[str, object]:
    """Build's recipe for a rule. Its first slider moves Q to the fiber of the `anchor`."""
    maps = dict.fromkeys(("map", "compare", "anchor_map"), "behavior")
    unsteered = dict.fromkeys(("strength", "concentration"), 0)
    return {"family": "rule", "rule": rule.to_json(), "anchor": anchor, **maps, **unsteered}
