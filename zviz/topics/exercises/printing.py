"""The exercises as a page to print: a blank sheet, its key, or a student's work."""

from collections.abc import Iterable
from html import escape
from urllib.parse import urlencode

from zviz.course.exercise import IMPOSSIBLE, Exercise
from zviz.files import link
from zviz.space.scenario import Scenario
from zviz.text import fixed, typeable
from zviz.topics.exercises.problems import problems
from zviz.topics.exercises.settings import Attempt, ExerciseSettings

_STYLE = """
body { font: 11pt/1.4 system-ui, sans-serif; max-width: 46em; margin: 2em auto; padding: 0 1em; }
section { break-inside: avoid; border-top: 1px solid #888; margin-top: 1em; }
h2 { font-size: 1.1em; margin-bottom: 0.2em; }
p { margin: 0.4em 0; overflow-wrap: anywhere; }
table { border-collapse: collapse; margin: 0.4em 0; }
th, td { border: 1px solid #aaa; padding: 0.1em 0.6em; text-align: left; }
.address { font-size: 0.7em; word-break: break-all; }
.blank { height: 6em; }
"""


def sheet(seed: int) -> bytes:
    blank = '<div class="blank"></div>'
    note = "Name: ______________________. If a task cannot be done, say so and why."
    return _page("Exercises", seed, _paragraph(note), [blank] * len(problems(seed)))


def key(seed: int) -> bytes:
    def solved(problem: Exercise) -> str:
        if isinstance(problem.solution, Scenario):
            answer = _paragraph("One solution:") + _table(problem.solution)
        elif isinstance(problem.solution, str):
            answer = _paragraph(f"One solution: {problem.solution}")
            answer += _table(problem.shown(problem.start, problem.solution))
        else:
            number = IMPOSSIBLE if problem.solution is None else fixed(problem.solution)
            answer = _paragraph(f"Answer: {number}.")
        return answer + _paragraph(problem.explanation)

    return _page("Key", seed, "", map(solved, problems(seed)))


def work(settings: ExerciseSettings, route: str) -> bytes:
    """A student's work as a page, with verdicts. `route` is the Exercises page's bare address."""

    def marked(problem: Exercise, attempt: Attempt | None) -> str:
        if attempt is None or attempt == Attempt(problem.start):
            return _paragraph("Not attempted.")
        stated = problem.stated(attempt.scenario, attempt.typed)
        given = _paragraph(f"Answer given: {stated}")
        if not (stated or problem.wants_typing):
            given = _paragraph("Answer given:") + _table(attempt.scenario)
        objection = problem.objection(attempt.scenario, attempt.typed)
        verdict = f"Not solved. {objection}" if objection else "Solved."
        return given + _paragraph(verdict)

    pairs = list(zip(problems(settings.seed), settings.attempts, strict=True))
    name = f"<p>Name: <bdi>{escape(settings.name.strip() or 'not given')}</bdi></p>"
    opening = (
        name
        + _paragraph(f"Solved: {settings.solved_count} of {len(pairs)}.")
        + _recheck(settings, route)
    )
    return _page("Work", settings.seed, opening, (marked(*pair) for pair in pairs))


def _recheck(settings: ExerciseSettings, route: str) -> str:
    try:
        address = escape(f"{route}?{urlencode(link.shortest_query('exercises', settings))}")
    except link.TooLargeForLinkError as error:
        return _paragraph(str(error))
    invitation = _paragraph("This link opens the work in zviz, which judges every answer again:")
    return f'{invitation}<p class="address"><a href="{address}">{address}</a></p>'


def _page(title: str, seed: int, opening: str, endings: Iterable[str]) -> bytes:
    sections = "\n".join(
        f"<section><h2>{number}. {escape(problem.title)}</h2>"
        f"{_paragraph(problem.statement)}{_table(problem.start)}{end}</section>"
        for number, (problem, end) in enumerate(zip(problems(seed), endings, strict=True), 1)
    )
    heading = f"{title}: the split of the KL divergence, seed {seed}"
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{heading}</title>'
        f"<style>{_STYLE}</style><h1>{heading}</h1>{opening}\n{sections}</html>\n"
    ).encode()


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def _mass(mass: float) -> str:
    """Write a mass as a fraction such as 1/9, or with up to six decimals if that is no longer."""
    return min(typeable(round(mass, 6)), typeable(mass), key=len)


def _table(scenario: Scenario) -> str:
    rows = {
        "Configuration": scenario.names,
        "Behavior": scenario.behaviors,
        "Prior P": [_mass(mass) for mass in scenario.prior],
        "Posterior Q": [_mass(mass) for mass in scenario.posterior],
    }
    lines = (
        f"<tr><th>{name}{''.join(f'<td>{escape(cell)}' for cell in cells)}"
        for name, cells in rows.items()
    )
    return f"<table>{''.join(lines)}</table>"
