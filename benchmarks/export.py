"""Exporting our lessons in a fresh process, beside exporting the one that has only boards."""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.report import median_seconds, report


def export(key):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "lesson.html"
        command = [sys.executable, "-m", "zviz", "export", key, "-o", str(file)]
        seconds = median_seconds(
            lambda: subprocess.run(command, check=True, capture_output=True), 3
        )
        return seconds, file.stat().st_size / 1e6


def main():
    boards = export("split")
    for key in ("course", "lecture", "paper"):
        seconds, size = export(key)
        report(f"{key}: time", seconds, boards[0], "s", "≤ 30 s")
        report(f"{key}: size", size, boards[1], "MB", "< 10 MB")


if __name__ == "__main__":
    main()
