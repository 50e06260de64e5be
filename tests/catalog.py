"""Every page's settings, every view, and links to them."""

from zviz.files import link
from zviz.kit.lessons.scenes import remarks_on, staged
from zviz.topics.catalog import TOPICS

SETTINGS = {key: topic.settings for key, topic in TOPICS.items()}
VIEWS = {(key, view.key): view for key, topic in TOPICS.items() for view in topic.views}


def link_to(route, name, settings):
    return f"{route}?{link.PARAMETER}={link.encode(name, settings)}"


def link_to_play(lesson):
    return f"/?lesson={link.encode('lessons', lesson)}"


def faults_of(lesson):
    """What its author hears of each step."""
    steps = enumerate(lesson.steps)
    return [lesson.about(n, r) for n, step in steps for r in remarks_on(step, staged(step, TOPICS))]
