"""The Lessons page: our course and lecture, and a lesson of the visitor's own."""

from zviz.topics.catalog import run

run("lessons")
