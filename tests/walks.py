"""Where a seeded stranger starts, with or without a browser, and what they type.

ZVIZ_WALK_SEED and ZVIZ_WALK_STEPS choose another or a longer walk.
"""

import os
from dataclasses import replace

from tests.catalog import link_to
from zviz.course.address import link_to as link_to_step
from zviz.course.lesson import Lesson, Step
from zviz.space.presets import toy_space
from zviz.topics.build.settings import BuildSettings
from zviz.topics.exercises.settings import ExerciseSettings
from zviz.topics.network.settings import NetworkSettings

SEED = int(os.environ.get("ZVIZ_WALK_SEED", 0))
STEPS = int(os.environ.get("ZVIZ_WALK_STEPS", 14))
UNSOLVED = ExerciseSettings().at_shortcut(4711)
SOLVED = replace(UNSOLVED, scenario=UNSOLVED.problem.solution, checked=True)
IMPORTED = BuildSettings().holding(toy_space("ABC" * 20, posterior=[1 / 30, 0] * 30))
STARTS = {
    "first page": "/",
    "revealed": link_to_step("split", step=3, revealed=True),
    "in the course": "/?lesson=course&stop=6",
    "hand-made": "/Build",
    "generated": link_to("/Build", "build", BuildSettings().started_from("bits")),
    "imported": link_to("/Build", "build", IMPORTED),
    "typed": link_to("/Build", "build", BuildSettings().started_from("dice")),
    "bounds": "/Bounds",
    "symmetry": "/Symmetry",
    "continuous": "/Continuous",
    "network": link_to("/Network", "network", NetworkSettings(n=50, width=2)),
    "editor": link_to("/Lessons", "lessons", Lesson(steps=[Step(link="/"), Step("Words")])),
    "solved": link_to("/Exercises", "exercises", SOLVED),
}
# Six trainings in a row are no quick test.
SLOW = "Width sweep"
TYPED = ["0", "1", "2", "3", "0.3", "0.999", "-1", "30", "1e12", "1/3", ""]
