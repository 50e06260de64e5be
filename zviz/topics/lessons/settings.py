"""The Lessons page's settings: a lesson that a link has brought, or which screen is on show."""

from dataclasses import dataclass

from zviz.course.lesson import Lesson
from zviz.fields import integer


@dataclass(frozen=True)
class LessonsSettings(Lesson):
    edit: int = integer(0, 0, 1)  # whether the editor is open. The tab knows on which lesson

    shortcut = "edit"

    @property
    def lesson(self) -> Lesson:
        return Lesson(self.title, self.steps, self.id)

    @property
    def shows_editor(self) -> bool:
        return bool(self.edit or self.steps)
