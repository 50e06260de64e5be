"""`zviz mark` on a zip of 500 hand-ins with all 14 answers. The baseline is a zip of one."""

import subprocess
import sys
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks.report import median_seconds, report
from tests.topics.hand_ins import ALL, ROUTE, hand_in, right_answer, zipped
from zviz.topics.exercises import printing
from zviz.topics.exercises.homework import SEEDS
from zviz.topics.exercises.settings import ExerciseSettings


def from_the_app(number):
    work = replace(ExerciseSettings().at_shortcut(number), name=f"Student {number}")
    for exercise in range(len(ALL)):
        work = work.turned_to(exercise)
        work = replace(work, **right_answer(work.problem))
    return printing.work(work, ROUTE)


def from_homework(number):
    return hand_in(f"Student {number}", SEEDS[number % len(SEEDS)], ALL)


def seconds(make, count):
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / "class.zip").write_bytes(
            zipped({str(n): make(n) for n in range(count)})
        )
        command = [sys.executable, "-m", "zviz", "mark", file, "-o", file.with_suffix(".csv")]
        return median_seconds(partial(subprocess.run, command, check=True, capture_output=True), 3)


if __name__ == "__main__":
    for make in (from_homework, from_the_app):
        report(make.__name__.replace("_", " "), seconds(make, 500), seconds(make, 1), "s", "< 10 s")
