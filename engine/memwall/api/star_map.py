"""Where each note stands among those that it is related to."""

from memwall.api.memory import Memory
from memwall.insight.star_map import survey
from memwall.insight.star_map.chart import FIELD, SKY_HEIGHT, SKY_WIDTH, Constellation
from memwall.insight.star_map.survey import StarMap

__all__ = ["FIELD", "SKY_HEIGHT", "SKY_WIDTH", "Constellation", "StarMap"]


def star_map(memory: Memory, afresh: bool = False) -> StarMap:
    return survey.star_map(memory.catalog, afresh)
