"""The exercises as a page to print: a blank sheet, its key, or a student's work."""

from collections.abc import Iterable
from html import escape

from zviz.space.scenario import Scenario
from zviz.text import fixed, typeable
from zviz.topics.exercises.exercise import IMPOSSIBLE, Exercise
from zviz.topics.exercises.problems import problems
from zviz.topics.exercises.settings import Attempt, ExerciseSettings

_STYLE = """
body { font: 11pt/1.4 system-ui, sans-serif; max-width: 46em; margin: 2em auto; padding: 0 1em; }
section { break-inside: avoid; border-top: 1px solid #888; margin-top: 1em; }
h2 { font-size: 1.1em; margin-bottom: 0.2em; }
p { margin: 0.4em 0; }
table { border-collapse: collapse; margin: 0.4em 0; }
th, td { border: 1px solid #aaa; padding: 0.1em 0.8em; text-align: left; }
.room { height: 6em; }
"""


def sheet(seed: int) -> bytes:
    room = '<div class="room"></div>'
    note = "Name: ______________________. If a task cannot be done, say so and why."
    return _page("Exercises", seed, note, [room] * len(problems(seed)))


def key(seed: int) -> bytes:
    def solved(problem: Exercise) -> str:
        if isinstance(problem.solution, Scenario):
            answer = _paragraph("One solution:") + _table(problem.solution)
        else:
            number = IMPOSSIBLE if problem.solution is None else fixed(problem.solution)
            answer = _paragraph(f"Answer: {number}.")
        return answer + _paragraph(problem.explanation)

    return _page("Key", seed, "", map(solved, problems(seed)))


def work(settings: ExerciseSettings) -> bytes:
    def marked(problem: Exercise, attempt: Attempt | None) -> str:
        if attempt is None or attempt == Attempt(problem.start):
            return _paragraph("Not attempted.")
        stated = problem.stated(attempt.scenario, attempt.typed)
        given = _paragraph(f"Answer given: {stated}")
        if not (stated or problem.wants_number):
            given = _paragraph("Answer given:") + _table(attempt.scenario)
        objection = problem.objection(attempt.scenario, attempt.typed)
        verdict = f"Not solved. {objection}" if objection else "Solved."
        return given + _paragraph(verdict if attempt.checked else "Not checked.")

    pairs = list(zip(problems(settings.seed), settings.attempts, strict=True))
    count = sum(bool(attempt and attempt.solves(problem)) for problem, attempt in pairs)
    note = f"Solved: {count} of {len(pairs)}."
    return _page("Work", settings.seed, note, (marked(*pair) for pair in pairs))


def _page(title: str, seed: int, note: str, endings: Iterable[str]) -> bytes:
    sections = "\n".join(
        f"<section><h2>{number}. {escape(problem.title)}</h2>"
        f"{_paragraph(f'{problem.task} {problem.tolerance}')}{_table(problem.start)}{end}</section>"
        for number, (problem, end) in enumerate(zip(problems(seed), endings, strict=True), 1)
    )
    heading = f"{title}: the split of the KL divergence, seed {seed}"
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{heading}</title>'
        f"<style>{_STYLE}</style><h1>{heading}</h1>{_paragraph(note)}\n{sections}</html>\n"
    ).encode()


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def _table(scenario: Scenario) -> str:
    rows = {
        "Configuration": scenario.names,
        "Behavior": scenario.behaviors,
        "Prior P": [typeable(round(mass, 6)) for mass in scenario.prior],
        "Posterior Q": [typeable(round(mass, 6)) for mass in scenario.posterior],
    }
    lines = (
        f"<tr><th>{name}{''.join(f'<td>{escape(cell)}' for cell in cells)}"
        for name, cells in rows.items()
    )
    return f"<table>{''.join(lines)}</table>"
