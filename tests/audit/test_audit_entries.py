"""The audit of collections: by entry for what is said, and by file for what is damaged."""

import time

import pytest

from fake_secrets import github_token
from memwall.audit import pairs, repeated_loops
from memwall.audit.changed import reconcile_changed
from memwall.audit.finding import finding
from memwall.audit.run import audit
from memwall.search.resident.client import Client
from memwall.text.dates import DAY, day_of

GUTTER = "- Clear the gutter before the autumn rain.\n"
WEBHOOK = "The payment provider may deliver one webhook twice. Store each event id under a unique constraint."


def ago(days):
    return day_of(time.time() - days * DAY)


def places(found):
    return [(item["path"], item["line"]) for item in found["evidence"]]


@pytest.fixture
def openclaw(write):
    write("SOUL.md", "Be brief, and say what you doubt.\n")
    return lambda text, days_old=None: write("MEMORY.md", text, days_old)


def test_what_concerns_the_file_is_told_once_of_the_file(findings, openclaw):
    markers = "<<<<<<< HEAD\n- red\n=======\n- green\n>>>>>>> theirs\n"
    openclaw(f"---\nimportance: enormous\n---\n{GUTTER}- Deploy with {github_token()}\n- Oil the hinge.\n{markers}")
    found = {each["kind"]: each for each in findings()}
    assert (len(findings()), set(found)) == (3, {"secret", "sync_conflict", "bad_value"})
    assert {tuple(each["addresses"]) for each in found.values()} == {("MEMORY.md",)}
    assert places(found["secret"]) == [("MEMORY.md", 5)]


def test_a_contradiction_keeps_its_id_as_lines_shift_and_is_settled_in_the_ledger(cli, findings, accept, openclaw):
    facts = f"- {ago(1)} The cache runs 4 workers.\n{GUTTER}- {ago(9)} The cache runs 8 workers.\n"
    openclaw(facts)
    [before] = findings()
    file = openclaw(text := f"- Oil the hinge.\n{facts}")
    [found] = findings()
    assert (found["id"], found["paths"], len(found["addresses"])) == (before["id"], ["MEMORY.md"], 2)
    assert places(found) == [("MEMORY.md", 4), ("MEMORY.md", 2)]
    accept("contradiction")
    assert (file.read_text(), cli("show", found["addresses"][0], "--json").json["state"]) == (text, "archived")


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("## Staging\n- Listens on 7001.\n\n## Production\n- Listens on 7002.\n", []),
        ("## Staging\n- Restart the worker nightly.\n\n## Production\n- Restart the worker nightly.\n", []),
        ("## Staging\n- The API listens on 7001.\n\n## Notes\n- The API listens on 7002.\n", ["contradiction"]),
        (f"## Billing\n- {WEBHOOK}\n\n## Shop\n- {WEBHOOK}\n", ["duplicate"]),
        ("".join(f"## {ago(3 - n)}\n- streak: {47 + n} days\n\n" for n in range(3)), []),
        (f"## {ago(2)}\n- 完成了导入器\n\n## {ago(1)}\n- 完成了导出器\n", []),
    ],
    ids=["other subject", "same words, other subject", "no other subject", "stands alone", "history", "历史"],
)
def test_entries_are_compared_under_their_headings(findings, openclaw, text, kinds):
    openclaw(text)
    assert [found["kind"] for found in findings()] == kinds


def test_a_merge_adds_to_one_entry_and_leaves_every_other_byte(accept, openclaw):
    kept, rest = f"- {ago(9)} {WEBHOOK}\r\n", f"* Oil the  hinge. \r\n- {ago(1)} {WEBHOOK}\r\n  - Answer 200.\r\n"
    file = openclaw(f"## Lessons\r\n{kept}{rest}")
    accept("duplicate")
    added = f"\r\n  **+ {ago(0)}:**\r\n\r\n  - Answer 200.\r\n"
    assert file.read_bytes().decode() == f"## Lessons\r\n{kept}{added}{rest}"


def test_a_merge_that_would_cut_an_entry_in_two_is_not_offered(findings, openclaw, write):
    openclaw(f"## Lessons\n- {WEBHOOK}\n{GUTTER}")
    write("memory/cases/twice.md", f"{WEBHOOK}\n\n## Later\n\nAnswer 200.\n")
    assert [(found["kind"], found["fixes"]) for found in findings()] == [("duplicate", [])]


def test_each_old_to_do_is_its_own_finding(findings, accept, openclaw):
    todo = "- [ ] Call the bank (✅ number found)\n- [x] Pay the rent\n- Renew the lease\n- None\n"
    file = openclaw(text := f"## Next steps ({ago(40)})\n{todo}\n## Lessons\n{GUTTER}")
    assert sorted(places(found) for found in findings("open_loop")) == [[("MEMORY.md", 2)], [("MEMORY.md", 4)]]
    accept("open_loop")
    assert file.read_text() == text


def test_a_log_s_plan_for_the_day_is_history_but_its_boxes_are_open(findings, write):
    write(f"daily/{ago(40)}.md", "## Next steps\n- Sweep the yard\n- [ ] Call the bank\n", days_old=40)
    assert [item["text"] for found in findings() for item in found["evidence"]] == ["Call the bank"]


@pytest.mark.parametrize(
    ("first", "second", "is_same"),
    [
        ("Renew the lease", "Renew the lease in May", True),
        ("**Kiln log** — tools/kiln-log", "**Kiln log** — `tools/kiln-log`, with charts of each firing", True),
        ("**导入器原型** - 读取旧版账单并去重", "**实现导入器** - 读取旧版账单并去重，支持续传", True),
        ("Renew the lease", "Renew the passport", False),
        ("**Kiln log** — add charts", "**Kiln log** — publish the package", False),
        ("**Kiln log** — write docs for the billing API", "**Kiln log** — write tests for the billing API", False),
        ("Ship release 1.2 of the kiln log", "Ship release 1.3 of the kiln log", False),
    ],
)
def test_a_to_do_is_known_again_by_its_first_line(findings, openclaw, first, second, is_same):
    openclaw(f"## TODO\n- [ ] {first}\n  - The landlord is away until spring.\n- [ ] {second}\n")
    assert len(findings("repeated_loop")) == is_same


@pytest.mark.parametrize("fix", ["merge", "keep-first"])
def test_a_to_do_listed_three_times_is_one_finding(cli, findings, accept, openclaw, fix):
    item = "- [ ] Renew the lease\n"
    file = openclaw(f"## TODO\n{item}\n## Backlog\n{item}  - Ask about parking.\n\n## Next steps\n{item}")
    [found] = findings()
    assert (found["kind"], places(found)) == ("repeated_loop", [("MEMORY.md", line) for line in (2, 5, 9)])
    accept("repeated_loop", "--fix", fix)
    [left] = cli("list", "--entries", "--kind", "loop", "--state", "awake", "--json").json["notes"]
    assert (left["line"], file.read_text().count("parking")) == (2, 1 + (fix == "merge"))


def test_what_is_said_to_be_over_is_offered_for_archiving(findings, accept, write):
    folder, header = "projects/-home-shop/memory", "---\ntype: project\ndescription: {}\n---\n{}\n"
    write(f"{folder}/cart.md", header.format("HISTORICAL — the first cart", "Kept in a cookie."))
    write(f"{folder}/till.md", header.format("The till", "Counts coins."))
    write(f"{folder}/chart.md", header.format("Historical prices, and obsolete stock", "Drawn weekly."))
    write(f"{folder}/MEMORY.md", "- [Chart](chart.md) — weekly\n- [Till](till.md) — coins — SUPERSEDED by cards\n")
    write("loops/lessons.md", "## TODO\n- [ ] Paint the fence ✅\n- [ ] Mend the roof (✅ tiles bought)\n")
    assert [place for found in findings() for place in places(found)] == [
        ("loops/lessons.md", 2),
        (f"{folder}/cart.md", 0),
        (f"{folder}/MEMORY.md", 2),
    ]
    accept("finished")


@pytest.mark.parametrize(
    ("later", "values"),
    [
        ("## {day}\n- ✅ **kiln-log evening** — 375→380 tests\n", [[109, 380]]),
        ("## TODO\n- [ ] **Kiln Log v2** - all 594 tests pass, so package it\n", [[109, 594]]),
        ("## {day}\n- ✅ **kiln-log evening** — 90→100 tests\n", []),
        ("## {day}\n- **Kiln Log** — mended 3 tests\n- **Kiln Log** — ran 500 tests at once\n", []),
        ("## {day}\n- ✅ **Kiln Timer** — 375→380 tests\n", []),
    ],
    ids=["history has passed it", "another entry", "it has passed history", "no running count", "another name"],
)
def test_figures_of_one_thing_that_disagree(findings, openclaw, later, values):
    openclaw("## Projects\n- **Kiln Log** - charts of each firing (109 tests)\n\n" + later.format(day=ago(3)))
    assert [found["facts"]["values"] for found in findings()] == values


def test_a_link_is_mended_in_its_entry_and_in_the_index(findings, accept, write):
    write("cases/retry storm.md", "Back off with jitter.\n")
    text = "## Lessons, see [[{0}]]\n" + GUTTER + "* Wait, as in [[{0}]].\n"
    file = write("cases/lessons.md", text.format("retry_storms"))
    index = write("projects/-home-shop/memory/MEMORY.md", "- [Till](till.md) — coins\n- [Cart](cart.md) — gone\n")
    index.with_name("till.md").write_text("Counts coins.\n")
    assert [(found["severity"], *places(found)) for found in findings()] == [
        ("medium", ("projects/-home-shop/memory/MEMORY.md", 2)),
        ("low", ("cases/lessons.md", 3)),
        ("low", ("cases/lessons.md", 1)),
    ]
    index.unlink()
    accept("broken_link")
    assert file.read_text() == text.format("cases/retry storm")


def test_links_into_one_missing_folder_are_one_finding(cli, findings, accept, write, root):
    write("cases/vent.md", "Open it last.\n")
    (root.parent / "plan.md").write_text("Outside the vault.\n")
    for name in ("glaze", "clay", "wheel"):
        write(f"cases/{name}.md", f"On {name}: [vent]({root.parent}/moved/vent.md), [plan](../../plan.md).\n")
    [found] = findings()
    assert (found["facts"]["folder"], len(found["paths"])) == (f"{root.parent}/moved", 3)
    cli("audit", "dismiss", found["id"])
    assert findings() == []
    cli("undo")
    accept("broken_link")
    assert "[vent](vent.md)" in (root / "cases/clay.md").read_text()


@pytest.mark.parametrize(
    ("name", "header"),
    [("MEMORY.md", ""), ("MEMORY.md", "---\nentries: false\n---\n"), ("SOUL.md", ""), ("memory/cases/long.md", "")],
)
def test_no_collection_loaded_file_or_case_is_split(cli, openclaw, write, name, header):
    write(".memwall/config.toml", "[audit]\noversized_tokens = 20\n")
    text = header + "## Oven\n" + "Preheat. " * 40 + "\n\n## Sink\n" + "Descale. " * 40
    file = write(name, text)
    assert (cli("audit", "accept", "oversized").code, file.read_text()) == (1, text)


def test_a_file_that_its_host_cuts_comes_first(findings, openclaw):
    openclaw(f"{GUTTER}- {'Oil the hinge. ' * 1400}\n")
    assert [(found["kind"], found["severity"], found["paths"]) for found in findings()] == [
        ("file_cut", "high", ["MEMORY.md"])
    ]


def test_placeholders_and_an_installed_skill_s_blemishes_are_no_findings_but_its_secret_is(findings, openclaw, write):
    write("memory/decisions/a.md", "---\napp_id: {{APP_ID}}\n---\nRent the racks.\n")
    write("skills/kiln/SKILL.md", "---\nname: kiln: slow: hot\n---\nSee [[nowhere]].\n")
    write("skills/kiln/key.md", f"Use {github_token()} here.\n")
    assert [found["kind"] for found in findings()] == ["secret"]


def test_answers_given_for_the_whole_file_still_hold_for_its_entries(catalog, openclaw, write):
    old, new = f"{ago(9)} The cache runs 8 workers.", "The cache runs 4 workers."
    openclaw(
        f"## TODO ({ago(40)})\n- [ ] Call the bank\n\n## Notes\n- Oil it.\n- {old}\n- {ago(0)} See [[gone]].\n", 200
    )
    write("memory/decisions/cache.md", new)
    answers = {
        "open_loop": (["MEMORY.md"], ["Call the bank"]),
        "broken_link": (["MEMORY.md"], ["gone"]),
        "review_due": (["MEMORY.md"], ["any day"]),
        "contradiction": (["MEMORY.md", "memory/decisions/cache.md"], [sorted([old, new])]),
    }
    assert {found.kind for found in audit(catalog)} == set(answers)
    for kind, (paths, marks) in answers.items():
        found = finding(kind, "low", paths, "", marks=marks)
        catalog.record("answer", paths[0], finding=found.id, kind=kind, answer="dismiss", marks=found.marks)
    assert audit(catalog) == []


def test_closeout_looks_only_at_the_entries_that_changed(catalog, openclaw):
    openclaw(text := "- The cache runs 4 workers.\n- The cache runs 8 workers.\n- Staging listens on 7001.\n", 5)
    catalog.record("closeout")
    catalog.catch_up()
    openclaw(f"{text}- Staging listens on 7002.\n")
    catalog.catch_up()
    [found] = reconcile_changed(catalog, Client(catalog.vault), ["MEMORY.md"])
    assert [item.line for item in found.evidence] == [3, 4]


def test_each_entry_of_a_long_list_is_compared_with_a_few(catalog, openclaw, monkeypatch):
    names = ["".join(chr(97 + int(digit)) for digit in f"{n:03}") for n in range(300)]
    openclaw("## TODO\n" + "".join(f"- [ ] Mend the fence of plot x{name}\n" for name in names))
    calls = []
    for module in (pairs, repeated_loops):
        real = module.overlap
        monkeypatch.setattr(module, "overlap", lambda *terms, real=real: calls.append(1) or real(*terms))
    assert [found.kind for found in audit(catalog)] == []
    assert 0 < len(calls) < 20 * len(names)


def test_an_entry_is_exported_as_a_skill_and_a_case_joins_a_rule_in_the_same_file(accept, openclaw, root, catalog):
    rule = "### Compost rule\nKeep the compost heap damp.\n\n- Turn the compost weekly.\n"
    case = "## Lessons\n- Compost draws rats: keep meat out of the compost heap.\n"
    file = openclaw(f"## Workflows\n- To release, tag and then push.\n\n## Rules\n{rule}\n{case}", 10)
    [flow] = [note.path for note in catalog.notes() if note.kind == "workflow"]
    catalog.add_events([catalog.at(time.time() - days * DAY).event("use", flow, how="show") for days in range(1, 7)])
    accept("skill_candidate")
    assert "tag and then push" in next(root.glob(".memwall/skills/*/SKILL.md")).read_text()
    accept("fits_rule")
    assert file.read_text().count("meat") == 2 and file.read_text().endswith(case)


def test_an_archived_entry_that_is_corrected_in_place_counts_again(cli, catalog, openclaw):
    text = f"## Lessons\n{GUTTER}- The cache of the shop runs 8 workers at night.\n"
    openclaw(text)
    cli("archive", *(note.path for note in catalog.entries_of("MEMORY.md")))
    openclaw(text.replace("8", "4"))
    catalog.catch_up()
    assert [note.state for note in catalog.entries_of("MEMORY.md")] == ["archived", "hot"]


def test_a_rule_is_outdated_when_one_of_its_cases_is_superseded_and_until_it_is_edited(cli, findings, write, root):
    cases = [f"cases/{name}.md" for name in ("npm", "lock", "cache")]
    for path in cases:
        write(path, f"Install with the {path[6:-3]} flag.")
    rule = cli("promote", *cases, "--title", "Installing", "--text", "Install with npm.", "--yes", "--json").json[
        "path"
    ]
    cli("remember", "Install with pnpm.", "--supersede", cases[0])
    [found] = findings("outdated_rule")
    assert found["paths"] == [rule] and "Edit the rule" in cli("audit", "show", found["id"]).out
    (root / rule).write_text((root / rule).read_text().replace("with npm", "with pnpm"))
    assert findings("outdated_rule") == []


def test_cases_are_offered_back_when_an_agent_overwrites_their_rule(cli, findings, accept, catalog, openclaw):
    text = f"## Lessons\n{GUTTER}- Prime the pump after a power cut.\n- Lag the tank before a frost.\n"
    openclaw(text)
    cases = [note.path for note in catalog.entries_of("MEMORY.md")]
    cli("promote", *cases, "--title", "Winter", "--text", "Walk round the house in October.", "--yes")
    assert findings() == []
    openclaw(text)
    assert [found["addresses"] for found in findings("lost_rule")] == [cases]
    accept("lost_rule")
    catalog.catch_up()
    assert [note.state for note in catalog.notes(cases)] == ["hot"] * 3


def test_what_a_merge_adds_does_not_lead_the_lesson(accept, write, catalog):
    fix = "\n\n## Fix\nAnswer a repeated event with 200, and do nothing.\n"
    write("cases/a.md", f"# Webhooks\n\n{WEBHOOK}{fix}", 5)
    write("cases/b.md", f"# Webhooks\n\nSeen in May.\n\n{WEBHOOK}{fix}", 2)
    lesson = catalog.note("cases/a.md").lesson
    accept("duplicate")
    catalog.catch_up()
    assert "Seen in May" in catalog.texts(["cases/a.md"])["cases/a.md"].body
    assert catalog.note("cases/a.md").lesson.startswith(lesson)
