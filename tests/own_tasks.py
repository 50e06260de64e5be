"""A lecturer's space with real names, exercises on it, and their hand-ins."""

import json
from dataclasses import replace

from zviz.course.task import Task
from zviz.space.scenario import Scenario

FOREST, LARGER_FOREST = "Forest, 100 trees", "Forest, 500 trees"
SPAM = Scenario(
    names=(FOREST, LARGER_FOREST, "Logistic <L2>", "Müller's net"),
    behaviors=("Eager", "Eager", "=Cautious", "=Cautious"),
    prior=(0.25, 0.25, 0.25, 0.25),
    posterior=(0.6, 0, 0.3, 0.1),
    risks=(("Eager", 0.2), ("=Cautious", 0.1)),
)
STAR = replace(SPAM, posterior=(0.3, 0.3, 0.2, 0.2))


def goal(change, *conditions, board=SPAM, **more):
    fields = ("number", "relation", "value", "tolerance")
    listed = [dict(zip(fields, (*each, 0.0005), strict=False)) for each in conditions]
    return {"board": board.to_json(), "change": change, "conditions": listed, **more}


def finding(find, fiber=None, board=SPAM, tolerance=0.005, **more):
    return {"board": board.to_json(), "find": find, "fiber": fiber, "tolerance": tolerance, **more}


LOWER = Task.from_json(goal("cuts", ("realization", "at most", 0.1), id=1001))
WITHIN = Task.from_json(finding("within", "Eager", id=1002))


def hand_in(name, board=STAR, typed="ln 2", lower=None):
    answers = [
        {"exercise": 1001, "title": "Lower it", "task": lower or LOWER.to_json()},
        {"exercise": 1002, "title": "Inside", "task": WITHIN.to_json(), "typed": typed},
    ]
    answers[0]["scenario"] = board.to_json()
    about = {"format": "zviz-homework", "version": 2, "lesson": "Spam", "lesson_id": "spam"}
    return json.dumps(
        {**about, "name": name, "seed": 1001 + len(name), "answers": answers}
    ).encode()
