"""Each lesson of a long file is a memory of its own, and stays that memory while its agent rewrites the file."""

import json
import shutil
import tempfile
import time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memwall import Memory, MemwallError
from memwall.changes.action import Action
from memwall.text.dates import DAY, day_of
from memwall.writing.reconcile.statements import addition

PUMP = "- 2025-01-05 The pump needs priming after a power cut.\n"
RADIATORS = f"- {day_of(time.time())} Bleed the radiators top floor first.\n"
GUTTER, KILN = "- Clear the gutter before the autumn rain.\n", "- Open the kiln vent last.\n"


@pytest.fixture
def memory(root):
    with Memory(root) as opened:
        yield opened


def entry(memory, word):
    [found] = [note for note in memory.notes(entries=True) if word in note.summary.lower()]
    return found


def facts(memory):
    return {n.path: (n.kind, n.state, n.days_used, round(n.heat, 2), n.pinned) for n in memory.notes(entries=True)}


def rebuilt(memory):
    memory.close()
    shutil.rmtree(memory.vault.cache)
    return Memory(memory.root)


def test_a_search_wakes_one_entry_and_changes_no_byte(write, memory, cli):
    file = write("MEMORY.md", text := f"## Lessons\n{PUMP}{RADIATORS}")
    rows = cli("list", "--entries", "--json").json["notes"]
    assert [(r["path"], r["kind"], r["state"], r["line"], r["end"]) for r in rows] == [
        ("MEMORY.md", "case", "hot", 3, 3),
        ("MEMORY.md", "case", "dormant", 2, 2),
    ]
    assert [(row["path"], row["entry"]) for row in cli("list", "--json").json["notes"]] == [("MEMORY.md", None)]
    [hit] = cli("search", "pump priming", "--json").json["hits"]
    assert (hit["path"], hit["entry"], hit["line"]) == ("MEMORY.md", rows[1]["entry"], 2)
    assert (entry(memory, "pump").state, entry(memory, "pump").days_used) == ("hot", 1)
    assert entry(memory, "radiators").days_used == 0
    assert cli("show", f"MEMORY.md#{hit['entry']}", "--json").json["body"] == PUMP[2:-1]
    assert file.read_text() == text


def test_a_search_has_one_hit_for_a_file_unless_entries_are_asked_for(write, memory):
    write("MEMORY.md", "".join(f"- The kiln shelf number {n} is warped.\n" for n in range(300)))
    write("cases/shelf.md", "A long story that mentions a kiln once, among many other words about the yard.")
    assert [hit.path for hit in memory.search("kiln shelf", peek=True).hits] == ["MEMORY.md", "cases/shelf.md"]
    assert len({hit.entry for hit in memory.search("kiln shelf", peek=True, entries=True).hits}) == 10


def test_rewording_moving_deleting_and_adding(write, memory):
    write("MEMORY.md", f"## Lessons\n{PUMP}{RADIATORS}{KILN}", days_old=200)
    pump, kiln = entry(memory, "pump"), entry(memory, "kiln")
    memory.pin(pump.path)
    write("MEMORY.md", f"## Lessons\n{GUTTER}{KILN}- Prime the pump after any power cut.\n")
    after = entry(memory, "pump")
    assert (after.path, after.pinned, after.days_used, after.line) == (pump.path, True, 1, 4)
    assert entry(memory, "kiln")._replace(heat=0, idle_days=0, line=0, end=0) == kiln._replace(
        heat=0, idle_days=0, line=0, end=0
    )
    assert (entry(memory, "gutter").state, entry(memory, "gutter").days_used) == ("hot", 0)
    assert memory.search("radiators", peek=True).hits == []
    assert facts(memory) == facts(rebuilt(memory))


def test_reading_or_rewriting_the_whole_file_is_a_use_of_none(write, memory):
    lessons = [f"- Valve{n} leaks when gasket{n} is cold and bolt{n} is loose" for n in range(30)]
    write("MEMORY.md", "\n".join(lessons), days_old=300)
    before = facts(memory)
    memory.show("MEMORY.md")
    write("MEMORY.md", "\r\n".join(f"* {line[2:]}, always." for line in reversed(lessons)))
    assert facts(memory) == before == facts(rebuilt(memory))
    assert {state for _, state, *_ in before.values()} == {"dormant"}


def test_moving_an_entry_under_another_date_leaves_its_heat(write, memory):
    write("MEMORY.md", f"## 2024-03-01\n- Lesson: the kiln vent opens last.\n\n## {day_of(time.time())}\n{GUTTER}")
    before = entry(memory, "kiln")
    write("MEMORY.md", f"## {day_of(time.time())}\n{GUTTER}- Lesson: the kiln vent opens last.\n")
    assert (entry(memory, "kiln").path, entry(memory, "kiln").state) == (before.path, "dormant")
    assert entry(rebuilt(memory), "kiln").state == "dormant"


def test_an_entry_reworded_while_there_was_no_catalog_is_known_by_the_ledger(write, memory):
    write("MEMORY.md", PUMP + KILN)
    [pump] = memory.archive(entry(memory, "pump").path)
    again = rebuilt(memory)
    write("MEMORY.md", KILN + "- The old pump needs priming after each power cut.\n")
    assert (entry(again, "pump").path, entry(again, "pump").state) == (pump, "archived")


def test_the_same_words_under_two_headings_are_two_memories(write, memory):
    write("MEMORY.md", "## Staging\n- Listens on 7001\n\n## Production\n- Listens on 7001\n")
    _, production = memory.notes(entries=True)
    memory.pin(production.path)
    write("MEMORY.md", f"## Production\n- Listens on 7001\n{KILN}")
    assert entry(memory, "7001").path == production.path == entry(rebuilt(memory), "7001").path


def test_a_new_entry_is_not_taken_for_a_deleted_one_of_the_same_pattern(write, memory):
    def lines(names):
        return "".join(f"- The {name} service listens on port {7000 + len(name)} in staging\n" for name in names)

    write("MEMORY.md", lines(["mail", "queue", "search", "billing", "checkout"]))
    memory.archive(entry(memory, "queue").path)
    write("MEMORY.md", lines(["mail", "thumbnails", "search", "billing", "checkout"]))
    assert entry(memory, "thumbnails").state == "hot"


def test_entries_follow_their_file_and_go_to_another(write, root, memory):
    write("MEMORY.md", PUMP + KILN + GUTTER, days_old=300)
    [pump] = memory.pin(entry(memory, "pump").path)
    write("MEMORY.md", KILN + GUTTER)
    write("lessons.md", PUMP + RADIATORS)
    assert memory.show(pump, peek=True)[0].path == pump.replace("MEMORY", "lessons")
    (root / "lessons.md").rename(root / "pitfalls.md")
    (root / "MEMORY.md").rename(root / "learnings.md")
    assert (entry(memory, "pump").file, entry(memory, "pump").pinned) == ("pitfalls.md", True)
    assert entry(memory, "kiln").state == "dormant"
    assert facts(memory) == facts(rebuilt(memory))


def test_state_is_kept_in_the_ledger_is_undone_and_has_a_past(write, memory):
    file = write("MEMORY.md", text := PUMP + KILN, days_old=3)
    kiln = entry(memory, "kiln").path
    assert memory.archive(kiln) == [kiln]
    assert (entry(memory, "kiln").state, file.read_text()) == ("archived", text)
    assert entry(memory.at(time.time() - DAY), "kiln").state == "hot"
    assert [note.line for note in memory.at(1_750_000_000).notes(entries=True)] == [1, 2]
    assert [note.line for note in memory.at(1_700_000_000).notes(entries=True)] == [2]
    memory.undo()
    assert entry(memory, "kiln").state == "hot"


def test_git_dates_each_entry_and_two_clones_agree(write, root, git, memory, tmp_path):
    git("init")
    write("MEMORY.md", KILN + "- The pump needs priming after a power cut.\n")
    git("add", "."), git("commit", "-m", "old", days_old=400)
    write("MEMORY.md", KILN + "- The pump needs priming after a power cut.\n" + GUTTER)
    git("commit", "-am", "new", days_old=2)
    assert [round(note.idle_days) for note in memory.notes(entries=True)] == [400, 400, 2]
    write("MEMORY.md", GUTTER + KILN + "- Prime the pump after any power cut.\n")
    pump = entry(memory, "pump").path
    git("commit", "-am", "reworded, without the ledger")
    git("clone", root, tmp_path / "other")
    with Memory(tmp_path / "other") as other:
        assert entry(other, "pump").path != pump
        other.pin(entry(other, "pump").path)
        memory.closeout()
        git("pull", cwd=other.root)
        assert (entry(other, "pump").path, entry(other, "pump").pinned) == (pump, True)
        other.closeout()
        git("pull", other.root, "main")
        assert facts(other) == facts(memory)
        git("clone", root, tmp_path / "third")
        assert facts(Memory(tmp_path / "third")) == facts(memory)


def test_what_the_first_ledgers_say_of_the_whole_file_still_counts(write, memory):
    write("MEMORY.md", PUMP + KILN, days_old=400)
    used = {
        "v": 1,
        "id": "1",
        "time": f"{day_of(time.time() - DAY)}T12:00:00+00:00",
        "type": "use",
        "path": "MEMORY.md",
    }
    write(".memwall/ledger/old.jsonl", json.dumps(used) + "\n")
    assert [(note.state, note.days_used) for note in memory.notes()] == [("hot", 1)]
    assert [note.state for note in memory.notes(entries=True)] == ["dormant", "hot"]


def test_a_secret_closes_its_entry_and_a_private_file_all_of_them(write, root, memory):
    write("MEMORY.md", f"{PUMP}- The deploy password is {'hunter2' + 'Xq9!vLm'}\n")
    write("lessons.md", f"---\nprivate: true\n---\n{KILN}{GUTTER}")
    [kiln] = memory.wake(entry(memory, "kiln").path)
    with Memory(root, agent="claude") as agent:
        assert [note.line for note in agent.notes(entries=True)] == [1]
        assert "lessons" not in repr([agent.history(), agent.search("kiln vent"), agent.brief()])
        with pytest.raises(MemwallError, match="There is no entry"):
            agent.show(kiln)
    told = [event.data["like"] for event in memory.catalog.events("use", path=kiln)]
    assert [like.partition(":")[2] for like in told] == [""]


def test_a_cold_file_closes_and_opens_with_its_source(write, root):
    write("cold.md", f"---\ntrimmed_from: MEMORY.md\n---\n{PUMP}")
    with Memory(root, agent="claude") as agent:
        for header, seen in (("", 3), ("---\nprivate: true\n---\n", 0), ("", 3), ("---\nagent_scope: codex\n---\n", 0)):
            write("MEMORY.md", header + KILN + GUTTER)
            assert len(agent.notes(entries=True)) == seen


def test_remember_meets_an_entry_and_adds_to_it_in_place(write, memory):
    file = write("MEMORY.md", f"{PUMP}- Staging listens on port 7001.\n{KILN}".replace("\n", "\r\n"))
    before, staging = file.read_bytes(), entry(memory, "staging")
    repeated = memory.remember(PUMP[13:])
    assert (repeated.action, repeated.path, entry(memory, "pump").state) == ("warmed", "MEMORY.md", "hot")
    match = memory.remember("Staging listens on port 7002.").matches[0]
    assert (match.address, match.line) == (staging.path, 2)
    memory.remember("Its health check is on 7003.", update=staging.path)
    assert "7003" in memory.show(staging.path, peek=True)[1]
    assert len(memory.notes(entries=True)) == 3
    assert b"\n" not in file.read_bytes().replace(b"\r\n", b"")
    memory.undo()
    successor = memory.remember("Staging listens on port 7002.", supersede=staging.path).path
    assert file.read_bytes() == before
    assert [hit.superseded_by for hit in memory.search("staging port", peek=True).hits] == ["", successor]


@pytest.mark.parametrize(
    ("text", "added"),
    [
        ("| Problem | Fix |\n|---|---|\n| Kiln trips | Use 32A |\n| Wheel wobbles | Tighten it |\n", "Or a | b."),
        ("Lesson: vent the kiln.\nLesson: cover the bats.\n", "Open a window."),
        ("I burnt the kiln shelf.\n§\nI dropped the lid.\n", "Use batt wash."),
        ("## Cones\nKiln cones bend early.\n\n## Stilts\nStilts stick.\n", "## Why\nA draught.\n\n---\n\nAnd more."),
        ("## Cones\nKiln cones bend early.\n\n## Stilts\nStilts stick.\n", "```sh\nnever closed"),
        (KILN + GUTTER, " ".join(f"{a}{b}ing" for a in "bcdfgh" for b in ("ak", "em", "ip", "ot", "un", "yl"))),
    ],
)
def test_an_addition_stays_in_its_entry_which_keeps_its_id(write, memory, text, added):
    file = write("lessons.md", text, days_old=400)
    kiln, other = (note.path for note in sorted(memory.notes(entries=True), key=lambda note: note.line))
    before, neighbour = facts(memory), memory.show(other, peek=True)[1]
    with Action(memory.catalog) as action:
        action.append(kiln, addition("2026-01-05", added))
    assert {path: state for path, (_, state, *_) in facts(memory).items()} == {kiln: "hot", other: "dormant"}
    assert added[-4:] in memory.show(kiln, peek=True)[1]
    assert memory.show(other, peek=True)[1] == neighbour
    memory.undo()
    assert (file.read_text(), facts(memory).keys()) == (text, before.keys())


def test_an_addition_that_would_break_a_table_is_refused(write, memory):
    file = write("lessons.md", text := "| Problem | Fix |\n|---|---|\n| Kiln trips | Use 32A |\n| Wobble | Tighten |\n")
    with pytest.raises(MemwallError, match="would not stay part of"), Action(memory.catalog) as action:
        action.append(memory.notes(entries=True)[0].path, "One.\n\nTwo.")
    assert file.read_text() == text


def test_a_collection_without_entries_is_no_memory_and_its_first_record_is_one(write, memory):
    write("MEMORY.md", "# Memory\n")
    write(".learnings/LEARNINGS.md", "# Learnings\n\n**Categories**: correction | insight | gap\n\n---\n")
    write(".learnings/ERRORS.md", top := "# Errors\n\nCommand failures and other errors.\n\n---\n")
    assert [note.kind for note in memory.notes(entries=True)] == ["note"] * 3
    write(
        ".learnings/ERRORS.md", f"{top}\n## [ERR-20250105-001] rsync\n**Priority**: high\n### Summary\nIt wiped /srv\n"
    )
    [case] = [note for note in memory.notes(entries=True) if note.kind == "case"]
    assert (case.title, case.importance, day_of(case.born)) == ("It wiped /srv", 4, "2025-01-05")
    write("MEMORY.md", "In future sessions, use bun.\n")
    assert entry(memory, "bun").kind == "workflow"


def test_an_address_needs_no_suffix_and_list_points_to_entries(write, memory, cli):
    write("MEMORY.md", f"## Lessons\n{PUMP}{KILN}")
    pump = entry(memory, "pump")
    assert memory.show(f"MEMORY#{pump.entry}", peek=True)[0].path == pump.path
    assert "add --entries" in cli("list", "--kind", "case").err


@pytest.mark.parametrize("top", ["# Memory\n\nKept by the agent.\n\n## Lessons\n", "---\nkind: case\n---\n"])
def test_a_rule_made_of_entries_is_written_into_their_collection(write, memory, top):
    said = (
        "A blocked kiln vent cracked a pot.",
        "The kiln door warps, and it cracked a jug.",
        "Wet clay cracked in the kiln.",
    )
    cases = "".join(f"- Lesson: {each}\n" for each in said)
    file = write("MEMORY.md", top + cases)
    [group] = memory.groups()
    done = memory.promote(*group.paths, title="Check before firing", text="Look at:\n\n- the vent\n- the door")
    rule, body = memory.show(done.path, peek=True)
    assert (rule.file, rule.kind, "the door" in body) == ("MEMORY.md", "rule", True)
    assert file.read_text().index("Check before firing") < file.read_text().index("cracked")
    hits = memory.search("kiln cracked", peek=True, entries=True).hits
    assert [(hit.state, hit.promoted_to) for hit in hits] == [("archived", rule.path)] * 3
    memory.undo()
    assert file.read_text() == top + cases
    assert memory.groups() == [group]


def test_the_brief_and_the_prompt_hook_work_by_entry(write, memory, hook):
    write("MEMORY.md", f"## Lessons\n{PUMP}{RADIATORS}")
    brief = memory.brief()
    assert ("Bleed the radiators" in brief.text, "pump" in brief.text) == (True, False)
    given = json.dumps(hook("prompt", prompt="does the pump need priming after a power cut?"))
    assert (entry(memory, "pump").path in given, "radiators" in given) == (True, False)
    assert entry(memory, "pump").state == "hot"


STEPS = st.tuples(
    st.sampled_from(["reword", "move", "delete", "add", "file under", "look", "forget"]), st.integers(0, 99)
)


def words(n):
    return [f"{stem}{n}" for stem in ("valve", "leak", "seal", "bolt", "cold", "oil")]


@settings(max_examples=25)
@given(st.lists(STEPS, max_size=12))
def test_entries_keep_their_ids_and_heat_under_any_rewriting(steps):
    """Each lesson has six words of its own. Between two looks it is reworded once at most, by one word."""
    with tempfile.TemporaryDirectory() as folder:
        lessons = {n: words(n) for n in range(5)}
        order, reworded, headings = list(lessons), set(), dict.fromkeys(lessons, "Lessons")
        memory, known = Memory(folder), {}

        def look():
            text = "".join(f"## {headings[n]}\n- {' '.join(lessons[n])}\n\n" for n in order)
            Path(folder, "lessons.md").write_text(f"---\nentries: true\n---\n{text}")
            found = memory.notes(entries=True) if order else []
            for n, note in zip(order, found, strict=True):
                if n not in known:
                    assert (note.days_used, note.pinned) == (0, False)
                    assert note.path not in {path for path, *_ in known.values()}
                    known[n] = (note.path, n % 2 == 1)
                    memory.pin(note.path) if n % 2 else memory.archive(note.path)
                else:
                    assert (note.path, note.pinned) == known[n]
                    assert (note.state == "archived") != (note.pinned or note.days_used > 0)  # an edit brings it back
                    assert note.days_used == 0 or len(lessons[n]) > 6
            reworded.clear()

        look()
        for turn, (step, number) in enumerate(steps):
            n = order[number % len(order)] if order else None
            if step == "add":
                new = len(lessons)
                lessons[new] = words(new)
                order.insert(number % (len(order) + 1), new), headings.update({new: "Lessons"})
            elif step == "look":
                look()
            elif step == "forget":
                memory = rebuilt(memory)
            elif step == "reword" and order and n not in reworded:
                lessons[n] = [*lessons[n][1:], f"word{turn}", "too"][: len(lessons[n]) + 1]
                reworded.add(n)
            elif step == "file under" and order:
                headings[n] = f"Shed {number}"
            elif step in ("move", "delete") and order:
                order.remove(n)
                if step == "move":
                    order.insert(turn % (len(order) + 1), n)
        look()
        memory.close()
