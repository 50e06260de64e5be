"""Long work that a visitor has asked for, in a queue, until they leave."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from zviz import work
from zviz.kit.page.internals import visitor_has_left


class _VisitorLeft(BaseException):
    """Not an Exception, so that no reader takes it for a fault of its file."""


@contextmanager
def waited_for(queue: work.Queue | None, if_left: str) -> Iterator[None]:
    """Without a queue it starts at once. If the visitor leaves, a ValueError says `if_left`."""

    def stop_if_left(share: float, text: str) -> None:
        if visitor_has_left():
            raise _VisitorLeft

    try:
        with work.working(work.SHARED, stop_if_left), queue.turn() if queue else nullcontext():
            yield
    except _VisitorLeft:
        raise ValueError(if_left) from None
