from datetime import date, timedelta

from memwall.catalog.gauges import status
from memwall.catalog.weights import weight

PARAGRAPH = "The pump lost its prime again after the power cut, and the tank ran dry before noon. " * 40


def test_a_memory_weighs_what_an_agent_is_handed(write, catalog):
    for path in ("identity/me.md", "cases/long.md", "daily/today.md"):
        write(path, PARAGRAPH)
    write("cases/short.md", "x" * 400)
    weights = {note.path: weight(note) for note in catalog.notes()}
    assert weights == {"identity/me.md": 850, "cases/long.md": 300, "cases/short.md": 100, "daily/today.md": 26}


def test_a_fortnight_of_logs_is_green_and_a_hundred_pitfalls_red(write, catalog):
    for days in range(14):
        write(f"memory/{date.today() - timedelta(days)}.md", "停电以后水泵又没有水了，中午之前水箱就空了" * 150)
    for number in range(100):
        write(f"cases/{number}.md", PARAGRAPH)
    found = status(catalog)
    assert found.layers["episodic"].notes >= 13 and found.layers["episodic"].level == "green"
    assert (found.layers["procedural"].tokens, found.layers["procedural"].level) == (30_000, "red")
    assert len(found.overflow) == 34
