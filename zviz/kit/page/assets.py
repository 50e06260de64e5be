"""The browser code in web/, joined without a build step."""

import hashlib
import posixpath
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

_WEB = Path(__file__).parents[1] / "web"
_IMPORT = re.compile(r'^import [^;]* from "(\..+)";\n', re.MULTILINE)
_EXPORTED = re.compile(r"^export (?:async )?\w+ (\w+)", re.MULTILINE)
# Streamlit hashes the script on every run, so its size is a cost of each visit.
_UNNEEDED = re.compile(r"^export |^ *//.*\n|/\*\*(?s:.*?)\*/|^ +", re.MULTILINE)
_THEMED_COLOR = re.compile(r"(--[\w-]+): light-dark\((#\w+), #\w+\);")


@cache
def asset(name: str) -> str:
    text = (_WEB / name).read_text(encoding="utf-8")
    # For browsers without light-dark(), so that each color is still written once.
    light = " ".join(f"{color}: {value};" for color, value in _THEMED_COLOR.findall(text))
    return text.replace("/* the light palette */", light)


def board_styles() -> str:
    return "".join(map(asset, ("common/style.css", "board/map.css", "board/landscape.css")))


def player_styles(*more: str) -> str:
    shared = ("player/player.css", "player/live_words.css", "documents/documents.css")
    return board_styles() + "".join(map(asset, (*shared, *more)))


def plotly_script() -> str:
    from plotly.offline import get_plotlyjs  # type: ignore[import-untyped]

    return str(get_plotlyjs())


def plotly_file() -> tuple[str, bytes]:
    """A name that changes with Plotly, and its script. Streamlit's copy would start Streamlit."""
    script = plotly_script().encode()
    return f"plotly-{hashlib.blake2b(script, digest_size=6).hexdigest()}.js", script


def _modules_of(entries: Iterable[str]) -> list[str]:
    """List the entry modules and all that they import, each after those that it needs."""
    ordered: list[str] = []

    def add(name: str) -> None:
        if name not in ordered:
            for imported in _IMPORT.findall(asset(name)):
                add(posixpath.normpath(f"{name}/../{imported}"))
            ordered.append(name)

    for entry in entries:
        add(entry)
    return ordered


def _joined(modules: Iterable[str]) -> str:
    return "\n".join(_UNNEEDED.sub("", _IMPORT.sub("", asset(name))) for name in modules)


@cache
def bundle(*entries: str) -> str:
    """Join the modules and all that they import into one script. Top-level names must be unique."""
    return _joined(_modules_of(entries))


def later_bundle(entry: str, after: str) -> tuple[str, str]:
    """The script of the modules that `entry` needs beyond the bundle of `after`.

    With it comes a list, in braces, of the names that it takes from that bundle.
    """
    earlier = _modules_of([after])
    script = _joined(name for name in _modules_of([entry]) if name not in earlier)
    offered = {name for module in earlier for name in _EXPORTED.findall(asset(module))}
    taken = sorted(offered & {*re.findall(r"\w+", script)})
    return script, f"{{{','.join(taken)}}}"
