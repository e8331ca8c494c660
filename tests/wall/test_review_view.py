import pytest

from fake_secrets import github_token
from memwall_tui.wall.look.lines import plain
from memwall_tui.wall.views.review import view


@pytest.fixture
def patient(monkeypatch):
    """Keys arrive faster than fingers could press them."""
    monkeypatch.setattr(view, "DOUBLE_PRESS_SECONDS", 0)


@pytest.fixture
def overdue(write):
    def overdue(count):
        subjects = ["Ferns like shade", "Kilns cool slowly", "Oil stops squeaks"]
        texts = [f"# Step [/] {n}\n\n{subjects[n] if n < 3 else ''}\n" for n in range(count)]
        return [write(f"workflows/{n:02}.md", text, days_old=200) for n, text in enumerate(texts)]

    return overdue


async def test_a_pair_is_shown_side_by_side_answered_and_undone(open_wall, write, overdue, patient):
    old = write("decisions/old.md", "Staging listens on 7001.\n", days_old=20)
    new = write("decisions/new.md", "Staging listens on 7002.\n", days_old=2)
    overdue(1)
    async with open_wall(view="review") as wall:
        for shown in ("1 of 2", "- Staging listens on 7001.", "+ Staging listens on 7002.", "archive “old”"):
            assert shown in wall.text
        await wall.press("f")
        assert "superseded_by" in new.read_text() and "superseded_by" not in old.read_text()
        assert "1 answered" in wall.text and "Ferns like shade" in wall.text
        await wall.press("u")
        await wall.until("contradiction")
        assert new.read_text() == "Staging listens on 7002.\n" and "0 answered" in wall.text


async def test_a_double_press_answers_once(open_wall, overdue, monkeypatch):
    monkeypatch.setattr(view, "DOUBLE_PRESS_SECONDS", 600)
    notes = overdue(3)
    async with open_wall(view="review") as wall:
        await wall.press("a", "a")
        assert ["verified_at" in note.read_text() for note in notes] == [True, False, False]


async def test_a_whole_kind_is_answered_at_once(open_wall, overdue, cli, patient):
    overdue(3)
    async with open_wall(size=(80, 24), view="review") as wall:
        assert "Step [/] 0" in wall.text
        await wall.press("s", "K")
        await wall.type("dismiss\n")
        assert "Nothing needs your attention" in wall.text
    assert [found["paths"] for found in cli("audit", "--json", "--now=+8d").json["findings"]] == [["workflows/00.md"]]


async def test_a_flood_unfolds_and_rolls_up_again(open_wall, write, patient):
    for number in range(12):
        write(f"{number:02}.md", "---\nimportance: enormous\n---\nBody.")
    async with open_wall(size=(120, 36), view="review") as wall:  # wide enough for the notice and the count
        await wall.press("enter", "j", "x")
        assert "2 of 11" in wall.text
        await wall.press("escape")
        assert "11 findings" in wall.text and "1 of 1" in wall.text


async def test_nothing_is_answered_on_a_read_only_wall(open_wall, overdue, root):
    overdue(1)
    async with open_wall(size=(40, 10), view="review", read_only=True) as wall:
        await wall.press("x")
        assert "read-only" in wall.text
    assert not (root / ".memwall").exists()


@pytest.mark.parametrize("language", ["en", "zh", "vi"])
async def test_every_finding_can_be_worded(open_wall, write, overdue, cli, language):
    overdue(1)
    write(".memwall/config.toml", "[capacity]\nidentity = 10\n")
    write("USER.md", "Mornings are for deep work, see [[Nowhere]].\n\n## TODO\n- [ ] rest\n", days_old=300)
    write("key.md", f"---\nimportance: enormous\n---\n{github_token()}\n")
    write("key (conflicted copy 2026-01-01).md", f"{github_token()} again\n")
    write("kiln.md", "---\ntitle: a: b\n---\n\ufffd\n")
    todos = "- [ ] Paint it ✅\n" + "- [ ] Renew the lease\n" * 2 + "- [ ] Read [it](gone/c.md)\n"
    figures = "- **Kiln Log** - draws charts, 9 tests [a](gone/a.md)\n- **Kiln Log** - 5 tests so far [b](gone/b.md)\n"
    write("MEMORY.md", f"## TODO\n{todos}\n## Projects\n{figures}" + "\n<!-- " + "." * 20_000 + " -->\n")
    write("SOUL.md", "Be brief.\n")
    for name in "ab":
        write(f"cases/{name}.md", "Store each webhook event id under a unique constraint.\n")
    cli("remember", "Answers briefly.", "--kind", "identity", "--agent", "codex")
    cli("remember", "Evenings are for deep work.", "--supersede", "USER.md", "--agent", "codex")
    async with open_wall(view="review", language=language) as wall:
        assert len({found.kind for found in wall.view.rows.items}) >= 16
        for found in list(wall.view.rows.items):
            assert found.id in wall.text and github_token() not in wall.text
            await wall.press("j")


async def test_entries_are_shown_and_edited_at_their_lines(open_wall, write, root, monkeypatch):
    write(
        "cases/lessons.md", "## Lessons\n- The cache runs 4 workers.\n- Oil the hinge.\n- The cache runs 8 workers.\n"
    )
    opened = []
    async with open_wall(view="review") as wall:
        monkeypatch.setattr(wall.app, "_run_editor", lambda file, line: opened.append((file, line)))
        assert "cases/lessons.md:2" in wall.text and "cases/lessons.md:4" in wall.text and ".md#" not in wall.text
        await wall.press("e", "down", "enter")
    assert opened == [(root / "cases/lessons.md", 4)]


async def test_a_proposed_successor_is_shown_beside_the_old_memory(open_wall, write, cli):
    write("cases/npm.md", "Install packages with npm.\n")
    write("cases/bun.md", "Bun is the one tool for dependencies.\n")
    cli("supersede", "npm", "bun", "--agent", "codex")
    async with open_wall(size=(200, 40), view="review") as wall:
        for shown in ("codex proposes another memory", "- Install packages with npm.", "+ Bun is the one tool"):
            assert shown in wall.text


async def test_a_short_queue_leaves_its_room_to_the_lesson_and_each_figure_is_named(open_wall, write):
    story = "## Problem\n\nThe glaze ran. See [[Nowhere]].\n\n## Fix\n\nThin the glaze.\n\nThen wait a day.\n"
    write("cases/glaze.md", f"# Runny glaze\n\n{story}")
    async with open_wall(size=(140, 42), view="review") as wall:
        lesson = [plain(line).strip() for line in wall.view.lessons.lines if line]
        assert lesson == ["● Runny glaze", "Thin the glaze.", "Then wait a day."]
        assert wall.view.rows.size.height == 1 and "Lesson" in wall.text and "1 link" in wall.text


async def test_keys_scroll_a_long_lesson_while_the_cursor_stays_in_the_queue(open_wall, write):
    steps = "".join(f"Do step {n} with care.\n\n" for n in range(40))
    write("cases/glaze.md", f"# Runny glaze\n\n## Problem\n\nSee [[Nowhere]].\n\n## Fix\n\n{steps}")
    async with open_wall(size=(140, 30), view="review") as wall:
        assert "< > scroll" in wall.text
        await wall.press(">")
        assert wall.view.lessons.top > 0 and wall.view.rows.has_focus
        await wall.press("<")
        assert wall.view.lessons.top == 0
