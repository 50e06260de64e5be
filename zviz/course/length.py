"""About how long a lesson takes a student who reads it alone."""

import math

from zviz.course.lesson import Lesson

WORDS_A_MINUTE = 150  # slower than prose, as there are pictures to read too
MINUTES_A_TASK = 0.5


def words_in(lesson: Lesson) -> int:
    texts = (text for s in lesson.steps for text in (s.text, s.question, *s.options, s.answer))
    return sum(len(text.split()) for text in texts)


def tasks_in(lesson: Lesson) -> int:
    """Each question is a task, and so is each step with something to move."""
    return sum(s.asks + bool(s.controls or s.answer_controls) for s in lesson.steps)


def minutes_of(lesson: Lesson) -> int:
    """Rounded up to a multiple of five."""
    return 5 * math.ceil(
        (words_in(lesson) / WORDS_A_MINUTE + MINUTES_A_TASK * tasks_in(lesson)) / 5
    )
