import re
import time

import frontmatter
import pytest

from memwall.heat.events import new_event
from memwall.promotion import skills

RELEASE = "# Release the app\n\nTag it, then see [[ops/Roll back|how to roll back]].\n\n```sh\n[[ -f VERSION ]]\n```\n"


def use_on_days(catalog, path, days):
    catalog.catch_up()
    catalog.add_events([new_event("use", path, time.time() - day * 86_400, "cli", {"how": "show"}) for day in days])


def test_a_procedure_that_keeps_being_used_is_a_candidate_until_exported_and_again_once_changed(write, cli, catalog):
    for name, days in {"release": range(6), "once": [1], "lapsed": range(50, 60)}.items():
        write(f"workflows/{name}.md", RELEASE, days_old=90)
        use_on_days(catalog, f"workflows/{name}.md", days)
    assert [found["path"] for found in cli("skill", "--json").json["candidates"]] == ["workflows/release.md"]
    cli("skill", "release", "--yes")
    assert cli("skill", "--json").json["candidates"] == []
    write("workflows/release.md", RELEASE + "\nThen announce it.")
    assert [found["stale"] for found in cli("skill", "--json").json["candidates"]] == [True]


@pytest.mark.parametrize(
    "title",
    ["Release the app", "发布机器人", "Đóng gói bản dựng", "Claude <tips>: a/b", "memwall", "word " * 60, "x" * 99],
)
def test_a_skill_is_valid_whatever_the_title(write, root, catalog, title):
    write("workflows/a.md", f"# {title}\n\n{'A long step. ' * 200}")
    file = root / skills.export(catalog, "workflows/a.md")
    skill = frontmatter.load(file)
    assert skill["name"] == file.parent.name != "memwall"
    assert re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", skill["name"]) and len(skill["name"]) <= 64
    assert 0 < len(skill["description"]) <= 1024 and "<" not in skill["description"]
    assert "A long step." in skill.content


def test_export_asks_first_and_can_be_undone(write, cli, root):
    write("workflows/release.md", RELEASE)
    file = root / ".memwall/skills/release-the-app/SKILL.md"
    assert cli("skill", "release").code == cli("skill", "release", "--yes", "--agent", "codex").code == 3
    assert not file.exists()
    cli("skill", "release", "--yes")
    assert "see how to roll back." in file.read_text() and "[[ -f VERSION ]]" in file.read_text()
    cli("undo")
    assert not file.exists()


def test_install_and_uninstall_leave_other_skills_alone(write, cli, home):
    write("workflows/release.md", RELEASE)
    theirs = home / ".claude/skills/release-the-app/SKILL.md"
    theirs.parent.mkdir(parents=True)
    theirs.write_text("Mine.")
    assert cli("skill", "release", "--install", "claude", "--yes").code == 1
    assert cli("skill", "release", "--uninstall", "claude").code == 1
    assert cli("skill", "release", "--install", "claude", "--name", "ship", "--yes").code == 0
    assert "name: ship" in (home / ".claude/skills/ship/SKILL.md").read_text()
    assert cli("skill", "release", "--uninstall", "claude").code == 0
    assert [file.read_text() for file in (home / ".claude").rglob("SKILL.md")] == ["Mine."]


@pytest.mark.parametrize(
    ("text", "more", "cause"),
    [
        ("---\nprivate: true\n---\nSteps.", [], "is private"),
        ("---\nkind: case\n---\nSteps.", [], "of kind case"),
        ("# Only a title", [], "no text"),
        ("Steps.", ["--name", "../out"], "cannot name a skill"),
    ],
)
def test_what_cannot_be_a_skill_is_refused(write, cli, text, more, cause):
    write("workflows/a.md", text)
    result = cli("skill", "workflows/a.md", "--yes", *more)
    assert result.code == 1 and cause in result.err
