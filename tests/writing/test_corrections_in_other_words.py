import pytest

from memwall import Memory
from memwall.agents.mcp.tools import Tools
from memwall.writing.reconcile.announcing import announcement
from memwall.writing.reconcile.statements import statements

STYLE = "# Commit style\n\n- English, short, no emoji\n- No Co-Authored-By trailer\n"


@pytest.mark.parametrize(
    ("note", "text"),
    [
        (STYLE, "From now on put a co-author line at the bottom of every commit"),
        ("飞书多维表格的时间戳字段要用毫秒\n", "以后时间戳改用秒"),
        ("Mỗi tối thứ sáu phải sao lưu cơ sở dữ liệu lên máy chủ dự phòng\n", "Từ nay sao lưu dữ liệu vào chủ nhật"),
    ],
)
def test_a_text_that_announces_a_change_is_held_with_the_note_on_its_subject(cli, write, root, note, text):
    write("old.md", note)
    write("cases/hose.md", "Drain the hose before the first frost.\n")
    held = cli("remember", text, "--json")
    first = held.json["matches"][0]
    assert (held.code, held.json["verdict"], first["path"], first["reason"]) == (3, "update", "old.md", "changed")
    assert len(list(root.rglob("*.md"))) == 2
    assert cli("remember", text, "--supersede", "old.md", "--json").json["action"] == "superseded"


def test_a_change_on_another_subject_or_told_only_in_a_log_is_saved(cli, write):
    write("cases/style.md", STYLE)
    write("daily/2026-01-05.md", "- Watered the ferns on the landing, then swept the porch and oiled both gates\n")
    for text in ("From now on book short trips by train", "From now on the ferns get rain water only"):
        assert cli("remember", text, "--json").json["action"] == "created"


@pytest.mark.parametrize(
    ("text", "announces"),
    [
        ("We no longer ship on Fridays", True),
        ("I don’t drink coffee anymore.", True),
        ("The cache has moved from Redis to disk", True),
        ("Correction: the gate code is shorter", True),
        ("週會改為週三", True),
        ("好的，以后都用中文", True),
        ("Không dùng npm nữa", True),
        ("tu nay dung pnpm", True),
        ("Do not add any more flags", False),
        ("Use pnpm instead of npm", False),
        ("Commit before switching to another branch", False),
        ("The pottery moved to Stoke in 1903", False),
        ("重启以后要清缓存", False),
        ("Từ này viết sai", False),
        ("# Stale menus\n\n" + "The menu froze. " * 8 + "It no longer does.", False),
    ],
)
def test_what_announces_a_change(text, announces):
    assert bool(announcement(statements(text))) == announces


def test_the_nearest_memories_are_shown_and_decide_nothing(cli, write):
    write("daily/2026-01-05.md", "- A kiln shelf arrived by courier, with the glaze order and two boxes of cones\n")
    write("cases/shelf.md", "# Warping\n\nFlip each kiln shelf between firings, or it sags in the middle.\n")
    write("cases/secret.md", "---\nprivate: true\n---\nThe spare kiln shelf is hidden behind the boiler in the shed.\n")
    text = "Paint the kiln shelf with wash so that drips lift off"
    with Memory(agent="codex") as memory:
        found = memory.check(text)
        assert found.verdict == "new"
        assert [(m.path, m.relation) for m in found.matches] == [
            ("cases/shelf.md", "related"),
            ("daily/2026-01-05.md", "related"),
        ]
        saved = Tools(memory).remember(text)
    assert (saved["action"], saved["matches"][0]["path"]) == ("created", "cases/shelf.md")
    assert "Flip each kiln shelf" in saved["matches"][0]["passage"]
    assert f"memwall supersede OLD '{saved['path']}'" in saved["message"]
    again = cli("check", text, "--json").json
    assert [match["relation"] for match in again["matches"]] == ["duplicate", "related", "related"]


def test_a_superseded_note_is_not_offered_again(cli, write):
    write("cases/style.md", "---\narchived: 2026-01-01\nsuperseded_by: '[[other]]'\n---\n" + STYLE)
    found = cli("check", "From now on put a co-author line in every commit", "--json").json
    assert (found["verdict"], found["matches"]) == ("new", [])


def test_an_import_is_not_held_up_by_changes_that_it_tells_of(cli, write):
    write("cases/style.md", STYLE)
    source = write("../elsewhere/MEMORY.md", "- From now on put a co-author line at the bottom of every commit\n")
    assert len(cli("import", source, "--json").json["imported"]) == 1


def test_only_a_memory_holds_a_text_and_not_a_skill_a_log_or_a_line_of_a_document(cli, write):
    said = "The greenhouse vents open at noon in summer."
    write("SOUL.md", "Calm.")
    write("MEMORY.md", "## Lessons\n- Whitewash the greenhouse glass in spring.\n- Oil the hinges.\n")
    write("skills/vents/SKILL.md", said)
    write("memory/2026-01-05.md", "- Hose down the north path after a storm.\n")
    write("essay.md", "".join(f"Bed {n} has carrots, leeks and beans.\n\n" for n in range(60)) + said)
    reworded = cli("check", "In summer, open the greenhouse vents at noon sharp", "--json").json
    assert reworded["verdict"] == "new"
    assert {match["path"] for match in reworded["matches"]} == {"MEMORY.md", "essay.md"}
    assert cli("check", said.replace("open", "never open"), "--json").json["verdict"] == "conflict"
    assert cli("remember", "Hose down the north path after a storm.", "--json").json["action"] == "created"
