"""Every page's settings, and every view."""

from zviz.topics.catalog import TOPICS

SETTINGS = {key: topic.settings for key, topic in TOPICS.items()}
VIEWS = {(key, view.key): view for key, topic in TOPICS.items() for view in topic.views}
