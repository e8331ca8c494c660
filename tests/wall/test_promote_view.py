from memwall.vault.config import save_setting, user_config
from memwall_tui.demo.build import build
from memwall_tui.wall.look.lines import plain
from sample_cases import contents, install_drafter, set_drafter, write_cases


def fill(wall):
    return wall.app.snapshot.status.layers["procedural"].fill


def rule_text(root):
    [rule] = (root / "rules").glob("*.md")
    return rule.read_text()


async def test_keys_alone_take_the_demo_from_red_to_green_and_back(open_wall, root, monkeypatch):
    build(root, notify=lambda _: None)
    before = contents(root)
    async with open_wall(size=(100, 30)) as wall:
        monkeypatch.setattr(wall.app.pool.audit, "follow", lambda *_: None)  # once is enough, of eighteen changes
        await wall.press("6")
        assert round(fill(wall), 2) == 0.95 and "95%" in wall.text
        for _ in range(9):
            await wall.press("a", "y")
        assert fill(wall) <= 0.40 and f"{fill(wall):.0%}" in wall.text
        assert "Nothing is ready to promote" in wall.text and "Cases awake: " in wall.text

        await wall.press("/")
        await wall.type("indisvalid")
        await wall.until("A failed concurrent build")
        await wall.press("enter", "enter")
        await wall.until("→ ● Postgres")
        assert "archived" in wall.text

        await wall.press("6")
        await wall.type("u" * 9)
        await wall.press("g")
        assert round(fill(wall), 2) == 0.95
        assert "# Postgres " in wall.text
    assert contents(root) == before


async def test_space_takes_a_case_out_and_search_adds_one(open_wall, write, catalog):
    paths = write_cases(write, "compost", "loner")
    async with open_wall(view="promote") as wall:
        assert "Lesson" in wall.text and "Turn the compost" in plain(wall.view.lesson.lines[0])
        await wall.press("enter", "space")
        assert "4 of 5 in" in wall.text and "Turn the compost" not in wall.view.editor.text
        await wall.press("+")
        await wall.type("tuna\n")
        await wall.press("enter")
        assert "5 of 6 in" in wall.text
        await wall.press("a", "y", "y")
    assert [note.path for note in catalog.notes(paths) if note.awake] == [paths[0], "cases/loner-0.md"]
    assert len(catalog.events("promote")) == 1


async def test_edits_outlast_a_change_of_cases_and_a_regrouping(open_wall, write, root):
    write_cases(write, "compost")
    async with open_wall(view="promote") as wall:
        await wall.press("e", "end")
        await wall.type(" [/] quickly 1")
        await wall.press("escape", "enter", "space")
        write_cases(write, "kiln")
        await wall.until("kiln")
        await wall.press("r", "n", "e", "ctrl+s", "y")
    assert "title: Compost [/] quickly 1" in rule_text(root)
    assert "compost-0" not in rule_text(root)


async def test_after_one_question_groups_are_drafted_ahead_within_the_allowance(open_wall, write, home, cli):
    paths = write_cases(write, "compost", "kiln", "backups")
    calls = install_drafter(home, "codex", "# Mind it\n\nAir it and wet it.\n\nLeft out: 1")
    unused = install_drafter(home, "claude", "")
    save_setting(user_config().file, ["drafts_ahead"], 1)

    def drafts():
        return sum(bool(call["request"]) for call in calls())

    async with open_wall(view="promote") as wall:
        await wall.press("enter")
        assert "Send cases to claude?" in wall.text and "Anthropic" in wall.text and not calls()
        await wall.press("tab", "y")
        assert "Air it and wet it." in wall.text and "by codex" in wall.text and "[-]" in wall.text
        assert wall.text.count("✦") == 2
        await wall.press("j")
        assert "by codex" in wall.text
        await wall.press("j")
        assert "by codex" not in wall.text and drafts() == 2
        await wall.press("enter")
        assert "by codex" in wall.text
        await wall.press("r")
        assert "Air it" not in wall.text
    assert "Air it" in cli("promote", *paths[:5], "--dry-run").out and drafts() == 3 and not unused()


async def test_a_no_is_remembered_and_the_key_asks_again(open_wall, write, home):
    write_cases(write, "compost")
    calls = install_drafter(home, "claude", "Air it.")
    async with open_wall(view="promote") as wall:
        await wall.press("n", "enter", "d")
        assert "Send cases to claude?" in wall.text
        await wall.press("escape")
    assert user_config().table["drafter"] == "none" and not calls()


async def test_a_full_gauge_has_drafts_made_before_the_view_is_opened(open_wall, write, home):
    write_cases(write, "compost")
    write_cases(write, "kiln", fields="private: true")
    write(".memwall/config.toml", "[capacity]\nprocedural = 100")
    calls = install_drafter(home, "sage", "Air it and wet it.")
    set_drafter("sage")
    async with open_wall() as wall:
        assert len(calls()) == 1
        await wall.press("6")
        wall.view.reveal("cases/compost-0.md")
        await wall.until("by sage")
    assert len(calls()) == 1


async def test_a_drafter_that_fails_is_named_and_not_tried_on_every_group(open_wall, write, home):
    write_cases(write, "compost", "kiln")
    calls = install_drafter(home, "sage", "")
    set_drafter("sage")
    async with open_wall(view="promote") as wall:
        assert "sage printed no rule" in wall.notice
        await wall.press("j")
        assert "Dry every pot" in wall.view.editor.text and len(calls()) == 1


async def test_a_later_case_is_offered_to_its_rule(open_wall, write, root, cli):
    cli("promote", *write_cases(write, "compost"), "--yes")
    write("cases/later.md", "# Shred woody stems for the compost\n\nBranches stayed whole in the heap.")
    async with open_wall(view="promote") as wall:
        assert "To add to “Compost”" in wall.text
        await wall.press("a", "y")
    assert rule_text(root).endswith("- Shred woody stems for the compost. Branches stayed whole in the heap.\n")


async def test_a_tiny_pane_shows_the_draft_before_it_asks(open_wall, write, root):
    write_cases(write, "compost")
    async with open_wall(size=(40, 10), view="promote") as wall:
        await wall.press("enter")
        assert "[x] Turn the compost" in wall.text
        await wall.press("escape", "a")
        assert "Turn the compost every week." in wall.text
        await wall.press("y")
    assert "kind: rule" in rule_text(root)


async def test_a_read_only_wall_promotes_nothing(open_wall, write, root):
    write_cases(write, "compost")
    before = contents(root)
    async with open_wall(view="promote", read_only=True) as wall:
        await wall.press("a")
        assert "This wall is read-only" in wall.text
        await wall.press("y", "tab", "tab", "x", "ctrl+s", "y")
    assert contents(root) == before
