import os
import time

import pytest

from fake_secrets import github_token
from memwall.audit.changed import reconcile_changed
from memwall.audit.inspection import audit_due
from memwall.audit.run import audit
from memwall.insight.weekly import weekly_audit
from memwall.search.resident.client import Client
from memwall.text.dates import DAY, day_of
from memwall.vault.layouts import sites

WEBHOOK = "The payment provider may deliver one webhook twice. Store each event id under a unique constraint.\n"


def ago(days):
    return day_of(time.time() - days * DAY)


def test_an_audit_changes_nothing_and_its_ids_are_stable(findings, write, root):
    write("workflows/release.md", "Tag, then push.\n", days_old=200)
    first = findings()
    assert [found["kind"] for found in first] == ["review_due"]
    assert findings(None, "--now=+30d")[0]["id"] == first[0]["id"]
    assert [path.name for path in root.rglob("*") if path.is_file()] == ["release.md"]


def test_verifying_settles_a_review_until_it_falls_due_again(findings, accept, write):
    write("workflows/release.md", "Tag, then push.\n", days_old=200)
    write("workflows/own.md", "---\nreview_after_days: 400\n---\nWater the fern.\n", days_old=200)
    assert [found["paths"] for found in findings("review_due")] == [["workflows/release.md"]]
    accept("review_due")
    assert len(findings("review_due", "--now=+190d")) == 1


@pytest.mark.parametrize("heading", ["Open loops", "未闭环事项", "Việc cần làm", "3. Viec can lam", "TODO:"])
def test_only_real_open_items_count(findings, write, heading):
    items = "- [x] paid\n- [ ] call the bank\n- 暂无。\n- None\n- Không có\n"
    items += "- ~~old~~\n- [ ]\n- renew the lease\n  - in May\n"
    write("workflows/house.md", f"- [ ] a reusable step\n## {heading}\n{items}## Notes\n- a remark\n", days_old=40)
    write("projects/calm.md", f"## {heading}\n- 暂无。\n- [x] done\n```\n- [ ] code\n```\n", days_old=40)
    write("projects/young.md", f"## {heading}\n- [ ] just begun\n", days_old=3)
    [found] = findings("open_loop")
    assert [(item["line"], item["text"]) for item in found["evidence"]] == [
        (4, "call the bank"),
        (10, "renew the lease"),
    ]


@pytest.mark.parametrize("folder", ["loops", "projects"])
def test_a_dismissed_finding_opens_again_when_its_evidence_grows_but_not_when_it_shrinks(cli, findings, write, folder):
    def with_items(count, days_old=None):
        write(f"{folder}/move.md", "## Open loops\n" + "".join(f"- [ ] box {n}\n" for n in range(count)), days_old)
        return findings("open_loop")

    [found] = with_items(5, days_old=60)
    cli("audit", "dismiss", found["id"])
    assert with_items(4) == []
    [again] = with_items(25)
    assert (again["id"], again["facts"]["items"]) == (found["id"], 25)


def test_a_snooze_runs_out_and_a_dismissal_survives_a_rename(cli, findings, write, root):
    note = write("workflows/release.md", f"---\ncreated: {ago(200)}\n---\nTag, then push.\n")
    cli("audit", "snooze", "review_due", "--days", 10)
    assert [len(findings(None, f"--now=+{days}d")) for days in (9, 11)] == [0, 1]
    cli("undo")
    cli("audit", "dismiss", findings()[0]["id"][:5])
    note.rename(root / "workflows/shipping.md")
    assert findings() == []


def test_merging_keeps_what_only_the_other_note_said(cli, accept, write):
    kept = write("cases/twice.md", WEBHOOK, days_old=20)
    other = write("cases/again.md", f"{WEBHOOK}\nAnswer 200 regardless.\n", days_old=2)
    accept("duplicate")
    assert kept.read_text() == f"{WEBHOOK}\n**+ {ago(0)}:** Answer 200 regardless.\n"
    assert "superseded_by: '[[cases/twice]]'" in other.read_text()


def test_merging_keeps_a_changed_spelling_and_the_heading_that_a_new_item_stands_under(accept, write):
    said = WEBHOOK + "\nRead the header `{}`.\n\n## Never\n\n- trust the arrival order of events\n"
    kept = write("cases/twice.md", said.format("eventId"), days_old=20)
    write("cases/again.md", said.format("eventID") + "- answer 500\n", days_old=2)
    accept("duplicate")
    assert kept.read_text().endswith(":**\n\nRead the header `eventID`.\n\n## Never\n\n- answer 500\n")


def test_merging_never_copies_a_private_note_into_an_open_one(accept, write):
    open_note = write("cases/twice.md", WEBHOOK, days_old=20)
    write("cases/mine.md", f"---\nprivate: true\n---\n{WEBHOOK}\nIt cost 900.\n", days_old=2)
    accept("duplicate")
    assert "900" not in open_note.read_text()


def test_copies_are_not_all_archived_in_favour_of_each_other(cli, write):
    for number in range(5):
        write(f"cases/copy-{number}.md", WEBHOOK, days_old=number)
    while cli("audit", "accept", "duplicate").code == 0:
        pass
    assert len(cli("list", "--state", "awake", "--json").json["notes"]) == 1


@pytest.mark.parametrize(("fix", "loser"), [("supersede", "old"), ("keep-older", "new")])
def test_a_contradiction_is_settled_for_either_side(cli, findings, accept, write, fix, loser):
    write("decisions/old.md", "Racks are rented by the month.\n\n接口的时间戳用毫秒。\n", days_old=20)
    write("decisions/new.md", "接口的时间戳用秒。\n", days_old=2)
    [found] = findings()
    assert [(item["path"], item["line"]) for item in found["evidence"]] == [
        ("decisions/old.md", 3),
        ("decisions/new.md", 1),
    ]
    accept("contradiction", "--fix", fix)
    assert cli("show", loser, "--json").json["state"] == "archived"


def test_notes_that_only_look_alike_are_left_in_peace(findings, write):
    write("decisions/billing.md", "Billing listens on 7001.\n")
    write("decisions/search.md", "Search listens on 7002.\n")
    for project, days in (("north", 3), ("south", 9)):
        write(f"decisions/{project}.md", f"---\nproject: {project}\n---\nKeep nightly backups for {days} days.\n")
    for number, fact in enumerate(
        ["Ferns like shade", "Kilns cool slowly", "Oil stops squeaks", "Bees swarm in spring"]
    ):
        write(f"decisions/d{number}.md", f"{fact}.\n\nThe weekly review board approved this on day {number}.\n")
        write(f"daily/{ago(number)}.md", "Watered the plants and swept the yard.\n")
    write("cases/show.md", "Print one file of a commit.\n\nSee `man git-show` for more details.\n")
    write("cases/grep.md", "Search a branch.\n\nSee `man git-grep` for more details.\n")
    assert findings() == []


def test_the_library_raises_only_what_endangers_data(findings, write):
    for name in ("a", "b"):
        write(f"reading/{name}.md", f"{WEBHOOK}[[Nowhere]]\n## TODO\n- [ ] read\n" + "word " * 3000, days_old=900)
    write("reading/key.md", f"One\n\nUse {github_token()} here.\n")
    [found] = findings()
    assert (found["kind"], found["evidence"]) == (
        "secret",
        [{"path": "reading/key.md", "line": 3, "text": "Use [redacted] here."}],
    )


def test_a_false_alarm_is_allowed_by_its_fingerprint_and_the_ledger_never_holds_either(cli, findings, write, root):
    write("key.md", f"Use {github_token()} here.\n")
    [fingerprint] = findings()[0]["facts"]["fingerprints"]
    cli("audit", "snooze", "secret")
    ledger = "".join(file.read_text() for file in root.glob(".memwall/pending/*.jsonl"))
    assert "snooze" in ledger and github_token() not in ledger and fingerprint not in ledger
    write(".memwall/config.toml", f'allow_secrets = ["{fingerprint}"]')
    assert findings(None, "--now=+30d") == []


@pytest.mark.parametrize(
    ("text", "kind", "said"),
    [
        ("---\nkind: case\ntitle: Kiln: cooling: slow\n---\nOpen the vent last.", "frontmatter", "a.md, line 3"),
        ("---\nimportance: enormous\n---\nBody.", "bad_value", "`importance: enormous`"),
        ("---\ncreated: 02/01/2026\n---\nBody.", "bad_value", "date_order"),
        ("Hose\n<<<<<<< HEAD\nred\n=======\ngreen\n>>>>>>> theirs\n", "sync_conflict", "a.md, line 2"),
        ("---\nnotes: " + "x" * 70_000 + "\n---\nBody.", "unreadable", "64 KB"),
    ],
    ids=["not YAML", "senseless value", "ambiguous date", "merge markers", "over the limit"],
)
def test_what_cannot_be_read_is_named_and_never_rewritten(cli, findings, write, text, kind, said):
    note = write("a.md", text)
    [found] = findings()
    assert (found["kind"], said in found["message"]) == (kind, True)
    assert (cli("audit", "accept", kind).code, note.read_text()) == (1, text)


@pytest.mark.parametrize(
    "copy", ["hose.sync-conflict-20260101-080000-AAAAAAA.md", "hose (conflicted copy 2026-01-01).md"]
)
def test_a_conflict_copy_is_shown_against_its_note(cli, findings, write, copy):
    write("hose.md", "The hose is red.\n")
    write(copy, "The hose is green.\n")
    assert findings("sync_conflict")[0]["paths"] == ["hose.md", copy]
    assert "[-red.-] {+green.+}" in cli("audit", "show", "sync-conflict").out


def test_a_cooling_core_memory_is_woken(cli, accept, write):
    write("USER.md", "Mornings are for deep work.\n", days_old=300)
    accept("cooling_core")
    assert cli("list", "--json").json["notes"][0]["state"] == "hot"


def test_a_full_layer_offers_its_cases_for_promotion(findings, write):
    write(".memwall/config.toml", "[capacity]\nprocedural = 60\n")
    lessons = ["needs turning weekly", "smells when too wet", "heats up with grass", "attracts rats with meat"]
    for number, lesson in enumerate(lessons):
        write(f"cases/{number}.md", f"# Compost heap {lesson}\n\nThe compost heap {lesson}.\n")
    assert [(found["kind"], found["severity"]) for found in findings()] == [
        ("layer_full", "high"),
        ("promotable", "medium"),
    ]


def test_an_oversized_note_is_split_without_losing_a_word(cli, accept, write, root):
    write(".memwall/config.toml", "[audit]\noversized_tokens = 60\n")
    sections = [
        "## Oven\r\n" + "Preheat. " * 15 + "\r\n",
        "## Oven\r\n```\r\n## no heading\r\n```\r\n" + "Descale. " * 15,
    ]
    fields = "private: true\r\npinned: true\r\ntier: core\r\n"
    note = write("workflows/kitchen.md", f"---\r\n{fields}---\r\n# Kitchen\r\nIntro.\r\n" + "".join(sections))
    accept("oversized")
    assert note.read_bytes().endswith(
        b"Intro.\r\n## Oven\r\n[[workflows/Oven]]\r\n\r\n## Oven\r\n[[workflows/Oven 2]]\r\n\r\n"
    )
    parts = [cli("show", name, "--json").json for name in ("Oven", "Oven 2")]
    assert [part["body"].split() for part in parts] == [text.split() for text in sections]
    assert {(part["private"], part["pinned"], part["tier"]) for part in parts} == {(True, True, "core")}


def test_a_git_ignored_note_is_not_split_into_notes_that_would_be_committed(cli, git, write, root):
    git("init")
    write(".memwall/config.toml", "[audit]\noversized_tokens = 60\n")
    write(".gitignore", "*.local.md\n")
    note = write("workflows/pay.local.md", "## Salary\n" + "Ask. " * 40 + "\n## Bonus\n" + "Wait. " * 40)

    refused = cli("audit", "accept", "oversized")
    assert refused.code and "would commit its parts" in refused.err
    assert list((root / "workflows").iterdir()) == [note]


def test_many_sections_of_one_name_are_split_without_searching_the_folder_for_each(accept, write, root, monkeypatch):
    write(".memwall/config.toml", "[audit]\noversized_tokens = 500\n")
    note = write("workflows/all.md", "".join(f"Notes\n-----\n{'word ' * 20}Item {n}.\n\n" for n in range(40)))
    listed, listdir = [], os.listdir
    monkeypatch.setattr(sites, "_names_in", listdir)  # each command looks once for a layout
    monkeypatch.setattr(os, "listdir", lambda folder: listed.append(folder) or listdir(folder))
    accept("oversized")
    assert listed.count(root / "workflows") == 2  # it is accepted, undone and accepted again
    assert note.read_text().endswith("Notes\n-----\n[[workflows/Notes 40]]\n\n")
    assert (root / "workflows/Notes 40.md").read_text().endswith("Item 39.\n")


def test_a_split_keeps_footnotes_and_links_to_headings_working(accept, write, root):
    write(".memwall/config.toml", "[audit]\noversized_tokens = 60\n")
    soak = "## Soak\nAs [the maker][m] says, before [[#Fire]]. " + "Wait. " * 20
    fire = "## Fire\nSlowly, as in [[#Fire]]. " + "Watch. " * 20 + "\n\n[^1]: In winter.\n[m]: https://example.com\n"
    note = write("workflows/kiln.md", f"Twice a week.[^1]\n\n{soak}\n\n{fire}")
    accept("oversized")
    soaking, firing = ((root / f"workflows/{name}.md").read_text() for name in ("Soak", "Fire"))
    assert "[[workflows/kiln#Fire]]" in soaking and soaking.endswith("\n\n[m]: https://example.com\n")
    assert firing.endswith(fire)
    assert note.read_text().endswith("## Fire\n[[workflows/Fire]]\n\n[^1]: In winter.\n")


@pytest.mark.parametrize("at_once", [True, False])
def test_of_two_notes_of_one_day_the_later_is_the_newer_in_any_clone(
    cli, findings, git, root, tmp_path, monkeypatch, at_once
):
    git("init")
    if at_once:  # git counts whole seconds, so a commit can seem older than its notes
        for variable in ("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"):
            monkeypatch.setenv(variable, f"{int(time.time())} +0000")
    saved = [cli("remember", f"The cache runs {n} workers.", "--new", "--json").json["path"] for n in (4, 2)]
    assert all(note["idle_days"] < 0.01 for note in cli("list", "--json").json["notes"])
    time.sleep(0 if at_once else 1)
    cli("closeout")
    git("clone", root, tmp_path / "clone")
    for vault in (root, tmp_path / "clone"):
        assert [found["paths"] for found in findings("contradiction", "--vault", vault)] == [saved]


def test_a_link_is_pointed_at_the_note_that_moved(findings, accept, write, root):
    old = write("cases/retry storm.md", "Back off with jitter.\n")
    text = "See [[retry storm#Fix|this]], [it](retry%20storm.md), `[[retry storm]]`, [[AGENTS]] and [[2020-01-02]].\n"
    note = write("cases/index of faults.md", text)
    write("AGENTS.md", "Rules.\n")
    assert findings() == []
    old.rename(root / "cases/thundering herd.md")
    accept("broken_link")
    assert note.read_text() == text.replace("[[retry storm#", "[[cases/thundering herd#").replace(
        "retry%20storm", "thundering%20herd"
    )


def test_what_only_looks_like_a_link_to_a_note_is_not_broken(findings, write):
    write("cases/issue #12.md", "Closed.\n")
    links = "[[1]](https://example.com) [x](issue%20%2312.md) ![[song.flac]] ![[kiln.stl]]"
    write("cases/links.md", f"{links}\n\n    [[ -d build ]]\n")
    assert findings() == []


def test_relinking_keeps_line_ends_and_code(accept, findings, write, root):
    old = write("cases/retry storm.md", "Back off with jitter.\n")
    text = "窑 [[{}|é]]\r\n\r\n    [[retry storm]]\r\n\r\nThen:\r\n\t- [[{}]]\r\n"
    note = write("cases/care.md", text.format("retry storm", "retry storm"))
    assert findings() == []
    old.rename(root / "cases/herd.md")
    accept("broken_link")
    assert note.read_bytes() == text.format("cases/herd", "cases/herd").encode()


def test_relinking_to_a_name_with_an_apostrophe_keeps_the_frontmatter_sound(findings, accept, write, root):
    old = write("cases/retry storm.md", "Back off with jitter.\n")
    note = write("rules/care.md", "---\nsources: ['[[retry storm]]']\n---\n``a [[retry storm]]``, [[retry storm]]\n")
    assert findings() == []
    old.rename(root / "cases/don't rush.md")
    accept("broken_link")
    assert findings() == []
    assert note.read_text().endswith("[[cases/don''t rush]]']\n---\n``a [[retry storm]]``, [[cases/don't rush]]\n")


def test_a_secret_in_the_name_of_a_file_is_found_and_not_shown(cli, findings, write):
    write(f"cases/key-{github_token()}.md", "Rotate it.\n")
    assert [found["kind"] for found in findings()] == ["secret"]
    assert github_token() not in cli("audit", "show", "secret").out


def test_a_note_that_vanishes_during_an_audit_is_passed_over(catalog, write, monkeypatch):
    write("cases/twice.md", WEBHOOK)
    doomed, notes = write("cases/again.md", WEBHOOK), catalog.notes

    def notes_and_then_a_deletion(paths=None):
        found = notes(paths)
        doomed.unlink(missing_ok=True)
        catalog.catch_up()
        return found

    monkeypatch.setattr(catalog, "notes", notes_and_then_a_deletion)
    assert audit(catalog) == []


def test_a_workflow_in_steady_use_is_exported_as_a_skill(accept, write, root, catalog):
    write("workflows/release.md", "# Release\n\nTag, then push.\n", days_old=10)
    events = [
        catalog.at(time.time() - days * DAY).event("use", "workflows/release.md", how="show") for days in range(1, 7)
    ]
    catalog.add_events(events)
    accept("skill_candidate")
    assert "Tag, then push." in (root / ".memwall/skills/release/SKILL.md").read_text()


def test_commits_long_unpushed_are_found(findings, write, git, root):
    git("init", "--bare", root.parent / "remote.git")
    git("init")
    git("commit", "--allow-empty", "-m", "Begin")
    git("remote", "add", "origin", root.parent / "remote.git")
    git("push", "-u", "origin", "main")
    write("a.md", "A.\n")
    git("add", ".")
    git("commit", "-m", "Add a")
    assert [len(findings("unpushed", f"--now=+{days}d")) for days in (1, 8)] == [0, 1]


def test_a_flood_is_one_finding_that_is_answered_whole_or_by_member(cli, findings, write):
    for number in range(30):
        write(f"{number}.md", "---\nimportance: enormous\n---\nBody.")
    [flood] = findings()
    assert (len(flood["members"]), len(findings(None, "--all"))) == (30, 30)
    cli("audit", "dismiss", flood["members"][0]["id"])
    assert [(found["id"], len(found["paths"])) for found in findings()] == [(flood["id"], 29)]
    cli("audit", "dismiss", flood["id"])
    assert findings() == []


def test_an_agent_is_not_shown_findings_about_private_notes(findings, write):
    write("workflows/mine.md", "---\nprivate: true\n---\nMine.\n", days_old=200)
    assert (len(findings()), findings(None, "--agent", "codex")) == (1, [])


@pytest.mark.parametrize(
    ("args", "code"), [(("accept",), 2), (("accept", "0000ffff"), 1), (("accept", "review_due", "--fix", "merge"), 2)]
)
def test_a_wrong_answer_changes_nothing(cli, write, root, args, code):
    write("workflows/release.md", "Tag, then push.\n", days_old=200)
    assert (cli("audit", *args).code, os.listdir(root)) == (code, ["workflows"])


def test_closeout_is_told_of_the_same_finding_as_the_queue(catalog, write):
    write("cases/a.md", "Staging listens on 7001.\n", days_old=5)
    write("cases/b.md", "Staging listens on 7002.\n")
    write("cases/c.md", "Oil the hinge.\n")
    assert (
        [found.id for found in reconcile_changed(catalog, Client(catalog.vault), ["cases/b.md"])]
        == [found.id for found in audit(catalog)]
        != []
    )
    assert reconcile_changed(catalog, Client(catalog.vault), ["cases/c.md"]) == []


def test_the_weekly_audit_falls_due_again_after_a_week(catalog):
    assert audit_due(catalog)
    weekly_audit(catalog)
    assert [audit_due(catalog.at(time.time() + days * DAY)) for days in (6, 8)] == [False, True]


def test_a_later_case_is_added_to_the_rule_that_it_fits(accept, write):
    rule = write(
        "rules/compost.md", "# Compost\n\nKeep the compost heap damp.\n\n- Turn the compost weekly.\n", days_old=9
    )
    case = write("cases/rats.md", "# Compost draws rats\n\nKeep meat out of the compost heap.\n")
    accept("fits_rule")
    assert "meat" in rule.read_text() or "rats" in rule.read_text()
    assert "promoted_to" in case.read_text()
