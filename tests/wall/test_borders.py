import re
from graphlib import TopologicalSorter

import grimp

from memwall_tui.wall.language import LOCALES

SOURCES = {file: file.read_text(encoding="utf-8") for file in LOCALES.parent.rglob("*.py")}


def test_no_import_of_the_wall_runs_in_a_circle_even_for_types():
    graph = grimp.build_graph("memwall_tui", cache_dir=None)
    imports = {
        name: graph.find_modules_directly_imported_by(name) for name in graph.find_descendants("memwall_tui.wall")
    }
    assert len(list(TopologicalSorter(imports).static_order())) >= len(imports) > 50


def test_the_wall_never_reaches_past_the_api():
    assert [file.name for file, text in SOURCES.items() if re.search(r"\.(catalog|vault|client)\b", text)] == []
