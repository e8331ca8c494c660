from datetime import date, timedelta

import pytest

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


def loaded(cli, *options):
    return {file.pop("path"): file for file in cli("status", "--json", *options).json["loaded"]}


def test_a_loaded_file_is_measured_as_its_host_measures_it(write, cli):
    write("SOUL.md", "Calm. 🌊")
    write("AGENTS.md", "规" * 30_000)
    write("README.md", "No host loads this.")
    files = loaded(cli)
    assert {path: (file["host"], file["size"], file["limit"]) for path, file in files.items()} == {
        "AGENTS.md": ("OpenClaw", 30_000, 20_000),
        "SOUL.md": ("OpenClaw", 8, 20_000),
    }
    assert files["AGENTS.md"]["fill"] == 1.5
    assert "OpenClaw reads only 20,000 of the 30,000 characters of AGENTS.md" in cli("status").out
    assert cli("status", "--line").out.endswith("AGENTS.md 150%▲\n")


@pytest.mark.parametrize(
    ("text", "gauge"), [("x\n" * 300, (300, 200, "lines")), ("规" * 10_000, (30_000, 25_000, "bytes"))]
)
def test_claude_code_cuts_at_lines_or_bytes_whichever_comes_first(write, cli, text, gauge):
    write("projects/-home-dev-kiln/memory/MEMORY.md", text)
    [file] = loaded(cli).values()
    assert (file["size"], file["limit"], file["unit"], file["name"]) == (*gauge, "kiln/MEMORY.md")


def test_openclaws_own_config_moves_its_limit(write, cli, root):
    write("SOUL.md", "Calm.")
    root.with_name("openclaw.json").write_text("{agents: {defaults: {bootstrapMaxChars: 9000}}}")
    assert loaded(cli)["SOUL.md"]["limit"] == 9_000


def test_a_private_loaded_file_is_not_named_to_an_agent(write, cli):
    write(".memwall/config.toml", 'private = ["IDENTITY.md"]')
    for name in ("SOUL.md", "IDENTITY.md", "AGENTS.md"):
        write(name, "Calm.")
    write("USER.md", "---\nprivate: true\n---\nEarly riser.")
    assert len(loaded(cli)) == 4
    assert set(loaded(cli, "--agent", "openclaw")) == {"SOUL.md", "AGENTS.md"}


def test_an_index_is_a_note_and_no_memory(write, cli):
    write("projects/-home-dev-kiln/memory/MEMORY.md", "- [Vent](feedback_vent.md) — last\n- [Glaze](glaze.md) — stir\n")
    write("projects/-home-dev-kiln/memory/feedback_vent.md", "Open the vent last.")
    write("projects/-home-dev-kiln/memory/glaze.md", "Stir the glaze.")
    write("cases/README.md", "Pitfalls go here.")
    assert "4 notes, holding 2 memories and 2 indexes\n● 4 hot" in cli("status").out
