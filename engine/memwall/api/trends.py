"""Each gauge's history and outlook."""

from memwall.api.memory import Memory
from memwall.catalog.loaded import loaded_files
from memwall.insight.trends.files import file_trend
from memwall.insight.trends.layers import layer_trends
from memwall.insight.trends.trend import DAYS, Trend

__all__ = ["DAYS", "Trend"]


def trends(memory: Memory) -> dict[str, Trend]:
    """By layer, and by the path of each loaded file. At another time there is none for a file, which is today's."""
    catalog, notes = memory.catalog, memory.catalog.notes()
    files = loaded_files(catalog, (note.file for note in notes)) if catalog.vault.as_at is None else ()
    return layer_trends(catalog, notes) | {file.path: file_trend(catalog, file) for file in files}
