"""Long work that a visitor has asked for, in a queue, until they leave."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from zviz import work
from zviz.kit.page.internals import visitor_has_left


class _VisitorLeft(BaseException):
    """Ends work whose visitor has left. Not an Exception, or a reader would blame its file."""


@contextmanager
def waited_for(queue: work.Queue | None, if_left: str) -> Iterator[None]:
    """Run a block in its turn in `queue`, if any. If the visitor leaves, raise `if_left`.

    That text is raised as a ValueError, when the work next reports its progress.
    """

    def stop_if_left(share: float, text: str) -> None:
        if visitor_has_left():
            raise _VisitorLeft

    try:
        with work.working(work.SHARED, stop_if_left), queue.turn() if queue else nullcontext():
            yield
    except _VisitorLeft:
        raise ValueError(if_left) from None
