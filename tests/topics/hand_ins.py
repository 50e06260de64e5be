"""Right answers, and hand-ins and zips of them, for tests and benchmarks."""

import csv
import io
import json
import zipfile

from tests.reference import ROOT
from zviz.course.exercise import IMPOSSIBLE
from zviz.space.scenario import Scenario
from zviz.topics.exercises.homework import SEEDS
from zviz.topics.exercises.problems import EXERCISES, problems

ROUTE = "https://zviz.example.org/a/base/path/Exercises"
DATA = ROOT / "tests" / "data"
ALL = range(1, len(EXERCISES) + 1)


def right_answer(problem):
    if isinstance(problem.solution, Scenario):
        return {"scenario": problem.solution, "typed": ""}
    if isinstance(problem.solution, str):
        return {"scenario": problem.start, "typed": problem.solution}
    typed = IMPOSSIBLE if problem.solution is None else f"{round(1000 * problem.solution)}/1000"
    return {"scenario": problem.start, "typed": typed}


def hand_in(name, seed=SEEDS[0], tasks=(1, 3, 10), right=ALL, **more):
    def answer(number):
        given = right_answer(problems(seed)[number - 1]) if number in right else {}
        board = {"scenario": given["scenario"].to_json()} if given else {}
        return {"exercise": number, **given, **board, "solved": True, "checked": True}

    document = {"format": "zviz-homework", "version": 1, "name": name, "seed": seed}
    return json.dumps({**document, "answers": list(map(answer, tasks)), **more}).encode()


def zipped(files, packing=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", packing) as written:
        for name, contents in files.items():
            written.writestr(name, contents)
    return data.getvalue()


def rows_in(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
