"""The Lessons page's settings: a lesson that a link has brought, or which screen is on show."""

from dataclasses import dataclass

from zviz.course.lesson import Lesson
from zviz.fields import integer


@dataclass(frozen=True)
class LessonsSettings(Lesson):
    # 0 is the list, and 1 the editor on the lesson that was open last. Any other number is one that
    # the browser has given to a lesson of its own.
    edit: int = integer(0, 0, 999_999_999)

    shortcut = "edit"

    @property
    def lesson(self) -> Lesson:
        return Lesson(self.title, self.steps, self.id)

    @property
    def shows_editor(self) -> bool:
        return bool(self.edit or self.steps)
