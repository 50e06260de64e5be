"""?step=N, and the links that held a step among their settings, as places in the short lesson."""

from dataclasses import dataclass
from typing import Self

from zviz.course.address import address_of
from zviz.course.ours import OURS
from zviz.fields import Settings, choice, flag, integer
from zviz.files import link
from zviz.kit.page.address import Arrival, Query

_KEY = "split"  # of the page, and of the lesson


@dataclass(frozen=True)
class _Step(Settings):
    step: int = integer(0, 0, len(OURS[_KEY].steps))  # the last is the ending, and 0 is none
    revealed: bool = flag(False)
    guess: int | None = choice(None, (None, 0, 1, 2))

    shortcut = "step"

    def at_shortcut(self, value: int) -> Self:
        return type(self)(value)


def arrival(query: Query) -> Arrival:
    token = query.get(link.PARAMETER)
    board = link.fields_for(token, _KEY) if token is not None else {}
    if not {*_Step.defaults(), "set_aside"} & {*board, *query}:
        return Arrival(query)
    linked = _Step.from_json({name: board.pop(name) for name in _Step.defaults() if name in board})
    aside, now = board.pop("set_aside", None), linked.under_shortcut(query)
    own = board if not linked.step else aside if isinstance(aside, dict) else {}
    if "lesson" in query:
        return Arrival({**query, **_query(board)})
    if not now.step:
        return Arrival(_query(own))
    answer = "" if not now.revealed else "shown" if now.guess is None else str(now.guess)
    place = {"lesson": _KEY, "stop": str(now.step), "answer": answer}
    # A link's own step keeps its board, and a typed one only the unit.
    if now is not linked and "unit" in board:
        example = address_of(OURS[_KEY].steps[now.step - 1].link).query[link.PARAMETER]
        place |= _query({**link.fields_of(example), "unit": board["unit"]})
    elif now is linked:
        place[link.PARAMETER] = link.encode_fields(_KEY, board)
    return Arrival(place, _query(own))


def _query(fields: dict[str, object]) -> Query:
    return {link.PARAMETER: link.encode_fields(_KEY, fields)} if fields else {}
