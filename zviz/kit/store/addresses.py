"""Where this tab last left each page, so that the menu leads back there."""

from urllib.parse import parse_qsl

from zviz.files import link
from zviz.kit.page.address import Query, without_mode
from zviz.kit.store.kept import kept

RESUME = "resume"  # beside the pages' last addresses: the last place in a lesson

_ADDRESSES = "tab/address/"


def address_key(name: str) -> str:
    return _ADDRESSES + name


def last_query(name: str, *, wait: bool = False) -> Query:
    """A page's query as this tab left it, in this session or an earlier one."""
    kept().need(_ADDRESSES, wait=wait)
    text = kept().read(_ADDRESSES + name)
    return (
        without_mode(dict(parse_qsl(text[: 2 * link.MAX_LINK_LENGTH]))) if type(text) is str else {}
    )
