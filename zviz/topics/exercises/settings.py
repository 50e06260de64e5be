"""The Exercises page's settings: the seed, and the work on every exercise."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from zviz.course.exercise import Exercise
from zviz.course.task import MAX_ANSWER_LENGTH
from zviz.fields import Settings, custom, flag, integer, prose, space
from zviz.kit.board.settings import BoardSettings
from zviz.space.presets import H1
from zviz.space.scenario import Scenario
from zviz.topics.exercises.problems import EXERCISES, problems

MAX_SEED = 999_999_999
MAX_NAME_LENGTH = 100

_LARGEST_BOARD = max(len(problem.start) for problem in problems(1))
# Released links list this many places. Later ones are listed only up to the last that holds work.
_PLACES_LISTED = 10


@dataclass(frozen=True)
class Attempt(Settings):
    """The work on one exercise. It is judged anew each time, so a link cannot claim a success."""

    scenario: Scenario = space(H1, _LARGEST_BOARD)
    typed: str = prose("", MAX_ANSWER_LENGTH)
    checked: bool = flag(False)  # whether its verdict is on show. It counts either way

    def solves(self, problem: Exercise) -> bool:
        return problem.objection(self.scenario, self.typed) is None


def _read_attempts(value: Any, name: str) -> tuple[Attempt | None, ...]:
    if not isinstance(value, list | tuple) or len(value) > len(EXERCISES):
        raise ValueError(f"There is work for up to {len(EXERCISES)} exercises.")
    read = (a if a is None or isinstance(a, Attempt) else Attempt.from_json(a) for a in value)
    made = {at: attempt for at, attempt in enumerate(read) if attempt}
    return tuple(map(made.get, range(max(_PLACES_LISTED, max(made, default=0) + 1))))


@dataclass(frozen=True)
class ExerciseSettings(BoardSettings):
    # `scenario`, `typed` and `checked` are the attempt at the exercise on show.
    scenario: Scenario = space(problems(1)[0].start, _LARGEST_BOARD)
    typed: str = prose("", MAX_ANSWER_LENGTH)
    checked: bool = flag(False)
    seed: int = integer(1, 0, MAX_SEED)
    exercise: int = integer(0, 0, len(EXERCISES) - 1)
    set_aside: tuple[Attempt | None, ...] = custom((), _read_attempts)
    name: str = prose("", MAX_NAME_LENGTH)

    shortcut = "seed"

    def at_shortcut(self, value: int) -> Self:
        return type(self)(scenario=problems(value)[0].start, seed=value)

    def for_a_class(self) -> "ExerciseSettings":
        fresh = self.at_shortcut(self.seed).turned_to(self.exercise)
        return replace(fresh, set_aside=(), unit=self.unit, locked=self.locked)

    @property
    def problem(self) -> Exercise:
        return problems(self.seed)[self.exercise]

    @property
    def attempts(self) -> tuple[Attempt | None, ...]:
        current = Attempt(self.scenario, self.typed, self.checked)
        made = {**dict(enumerate(self.set_aside)), self.exercise: current}
        return tuple(map(made.get, range(len(EXERCISES))))

    @property
    def solved(self) -> bool:
        """Whether the exercise on show is solved and was checked, so that the page may say so."""
        return self.checked and self.problem.objection(self.scenario, self.typed) is None

    @cached_property
    def has_work(self) -> bool:
        pairs = zip(self.attempts, problems(self.seed), strict=True)
        return any(attempt not in (None, Attempt(problem.start)) for attempt, problem in pairs)

    @property
    def is_personal(self) -> bool:
        return bool(self.name) or self.has_work

    @cached_property
    def results(self) -> list[bool]:
        pairs = zip(self.attempts, problems(self.seed), strict=True)
        return [bool(attempt and attempt.solves(problem)) for attempt, problem in pairs]

    @property
    def solved_count(self) -> int:
        return sum(self.results)

    def turned_to(self, exercise: int) -> "ExerciseSettings":
        if exercise == self.exercise:
            return self
        problem = problems(self.seed)[exercise]
        attempt = self.attempts[exercise] or Attempt(problem.start)
        others = tuple(None if at == exercise else a for at, a in enumerate(self.attempts))
        editing = "prior" if problem.edits == "prior" else "posterior"
        return ExerciseSettings(
            **vars(attempt),
            editing=editing,
            seed=self.seed,
            exercise=exercise,
            set_aside=others,
            name=self.name,
        )
