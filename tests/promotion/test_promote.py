import pytest

from fake_secrets import github_token
from sample_cases import contents, write_cases


def test_promoting_writes_one_rule_archives_in_place_and_is_one_step_to_undo(write, cli, root, catalog):
    paths = write_cases(write, "compost", fields="project: allotment\ntags: [soil]")
    write(paths[0], b"\xef\xbb\xbf---\r\n# mine\r\nproject: allotment\r\ntags: soil\r\n---\r\nTurn the compost.\r\n")
    before = contents(root)
    done = cli("promote", *paths, "--title", "Care of compost", "--text", "Air it, wet it.", "--yes", "--json").json
    assert done == {"path": "rules/Care of compost.md", "archived": paths, "left_out": []}
    rule, details = catalog.note(done["path"]), catalog.details()
    assert (rule.kind, rule.title, rule.project, details[rule.path].tags) == (
        "rule",
        "Care of compost",
        "allotment",
        ("soil",),
    )
    assert [catalog.resolver().resolve(link) for link in details[rule.path].sources] == paths
    assert {catalog.note(path).state for path in paths} == {"archived"}
    assert {catalog.resolver().resolve(details[path].promoted_to) for path in paths} == {rule.path}
    assert cli("undo").code == 0
    assert contents(root) == before


def test_a_hit_on_an_archived_case_names_its_rule(write, cli):
    rule = cli("promote", *write_cases(write, "compost"), "--yes", "--json").json["path"]
    hit = cli("search", "rats nested", "--json").json["hits"][0]
    assert (hit["path"], hit["state"], hit["promoted_to"]) == ("cases/compost-2.md", "archived", rule)


@pytest.mark.parametrize("how", [[], ["--yes", "--agent", "claude"]])
def test_nothing_is_promoted_without_a_person(write, cli, root, how):
    paths = write_cases(write, "compost")
    before = contents(root)
    assert cli("promote", *paths, *how).code == 3
    assert contents(root) == before


def test_a_draft_can_be_edited_and_piped_back(write, cli, catalog):
    paths = write_cases(write, "compost")
    drafted = cli("promote", "--group", 1, "--dry-run").out
    edited = "# Mind the heap\n" + drafted.partition("\n")[2] + "- Sieve it.\n"
    done = cli("promote", "--group", 1, "--text", "-", "--yes", "--json", stdin=edited).json
    assert done == {"path": "rules/Mind the heap.md", "archived": paths, "left_out": []}
    assert catalog.texts()[done["path"]].body.strip() == edited.partition("\n")[2].strip()


@pytest.mark.parametrize(
    ("more", "code", "cause"),
    [
        (["SOUL.md"], 1, "only cases"),
        (["cases/old.md"], 1, "already archived"),
        (["cases/pinned.md"], 1, "is pinned"),
        (["cases/broken.md"], 1, "cases/broken.md was not changed"),
        (["cases/absent.md"], 1, "absent"),
        (["cases/a.md", "cases/b.md"], 1, "different agents"),
        (["--text", f"Use {github_token()}"], 3, "secret"),
        (["--text", " "], 2, "empty"),
        (["--group", "9"], 2, "no group 9"),
        (["--now", "+1d"], 2, "another time"),
        (["--into", "SOUL.md"], 1, "not a rule"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_promoted_changes_nothing(write, cli, root, more, code, cause):
    paths = write_cases(write, "compost")
    write("SOUL.md", "Be brief.")
    for name, field in {"old": "archived: true", "pinned": "pinned: true", "broken": "title: a: b"}.items():
        write(f"cases/{name}.md", f"---\n{field}\n---\nCompost.")
    for agent in "ab":
        write(f"cases/{agent}.md", f"---\nagent_scope: {agent}\n---\nCompost.")
    before = contents(root)
    result = cli("promote", *paths, *more, "--yes")
    assert (result.code, contents(root)) == (code, before)
    assert cause in result.err


def test_an_odd_title_stays_text_and_stays_in_the_vault(write, cli, catalog):
    done = cli("promote", *write_cases(write, "kiln"), "--title", "../x\n---\n[/] \x1b", "--yes", "--json").json
    assert done["path"].startswith("rules/") and done["path"].count("/") == 1
    assert catalog.note(done["path"]).title == "../x --- [/]"


def test_a_private_case_makes_its_rule_private_and_cannot_join_an_open_one(write, cli, catalog):
    open_rule = cli("promote", *write_cases(write, "compost"), "--yes", "--json").json["path"]
    write("cases/mine.md", "---\nprivate: true\n---\nThe kiln key is under the mat.")
    assert "not open to every agent" in cli("promote", "mine", "--into", open_rule, "--yes").err
    rule = cli("promote", *write_cases(write, "kiln"), "mine", "--yes", "--json").json["path"]
    assert catalog.note(rule).private


def test_a_later_case_joins_its_rule_with_its_lesson_unless_that_is_there(write, cli, root, catalog):
    paths = write_cases(write, "compost")
    rule = cli("promote", *paths, "--text", "- Keep meat out of the compost", "--yes", "--json").json["path"]
    write("cases/later.md", "# Shred woody stems for the compost\n\nBranches stayed whole in the heap.")
    write("cases/again.md", "# Foxes\n\nKeep meat out of the compost.")
    before = contents(root)
    assert "cases/later.md" in cli("groups").out
    assert cli("promote", "later", "again", "--into", rule, "--yes").code == 0
    assert (
        (root / rule)
        .read_text()
        .endswith("compost\n- Shred woody stems for the compost. Branches stayed whole in the heap.\n")
    )
    assert len(catalog.details()[rule].sources) == len(paths) + 2
    assert catalog.note("later").state == "archived"
    cli("undo")
    assert contents(root) == before
