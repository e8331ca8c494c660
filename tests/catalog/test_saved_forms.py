"""However an editor, a formatter or a keyboard leaves a collection, it holds the same memories."""

import re
import unicodedata

import pytest

from memwall import Memory
from memwall.catalog import catalog
from memwall.vault.entries import collection

CLEAN = """\
# Long-term memory

## Preferences

- Reply in short sentences, with *no* emoji.
<!-- observed: 2025-01-05 | status: superseded -->

- Luôn dùng npm.

## Lessons

- 2025-01-05 The pump needs priming after a power cut.
- (2025-02-03) Bleed the radiators top floor first:
  - open the valve a quarter turn
- **教训:** 旧版接口已经下线了, 要改用新版接口 (2025-03-04)

## Việc cần làm

- [ ] Call the plumber
- [x] Order more clay

## Push rule (2025-03-01)

**Push after each change.**

- never force
- rebase first

**Why:** work was lost.

## 2025-04-02

- 完成了导入器

## Mistakes

| Date | Mistake | Fix |
|-|-|-|
| 2025-01-02 | Guessed the API | Read the docs |

---

*Last updated: 2025-05-01*
"""


def changed(*steps):
    text = CLEAN
    for pattern, replacement in steps:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    return text


BULLET, HEADING = r"^( *)- ", r"^## (.*)"
FORMS = {
    "Notepad": CLEAN.rstrip().replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "tabs": changed(("^  ", "\t"), (r"^(\t?)- ", r"\1*\t")),
    "pasted from the web": changed((" ", "\xa0"), ("^$", "\xa0")),
    "pasted from Word": changed((BULLET, r"\1•")),
    "numbered": changed(("^- ", "1. ")),
    "a Chinese keyboard": changed(("^- ", "1、"), (": ", "："), (", ", "，"), (r"\((.*)\)", r"（\1）"), ("^## ", "##")),
    "underlined": changed(("^# (.*)", r"\1\n==="), (HEADING, r"\1\n---")),
    "bold headings": changed((HEADING, r"**\1**")),
    "Prettier": changed((r"(?<!\*)\*(\w[^*]*)\*(?!\*)", r"_\1_"), (r"\|-\|-\|-\|", "| ---- | ------- | --- |")),
    "Obsidian Linter": changed(
        (r"\A", "---\ndate modified: Monday, May 5th 2025, 9:15:00 am\n---\n"),
        (r"\*\*", "__"),
        (HEADING, lambda found: found[0].title()),
    ),
}


def facts(memory):
    notes = (note for note in memory.notes(entries=True) if note.entry)
    return {note.entry: (note.kind, note.state, note.days_used, round(note.born), note.pinned) for note in notes}


@pytest.mark.parametrize("form", FORMS)
def test_entries_keep_their_ids_kinds_and_heat_and_can_be_trimmed(form, root, write, cli):
    write("MEMORY.md", CLEAN, days_old=3)
    with Memory(root) as memory:
        before = facts(memory)
        kinds = ["case"] * 4 + ["daily"] * 2 + ["identity"] * 2 + ["loop", "rule"]
        assert sorted(kind for kind, *_ in before.values()) == kinds
        saved = write("MEMORY.md", FORMS[form]).read_bytes()
        assert facts(memory) == before
        assert len(cli("trim", "MEMORY.md", "--yes", "--json").json["moved"]) == 6
        assert facts(memory) == before
        assert cli("undo").code == 0 and (root / "MEMORY.md").read_bytes() == saved


@pytest.mark.parametrize(
    "index",
    [
        "Index\n=====\n\nKiln\n---\n1、[Vent](vent.md) — last\n2、[Clay](clay.md) — wet",
        "**Kiln**\n\n* [Vent](vent.md) — open it\n  last\n\n**Clay**\n\n* [Clay](clay.md) —\n  keep it wet",
    ],
)
def test_an_index_stays_an_index(index, write, cli):
    write("MEMORY.md", index)
    assert [(row["kind"], row["entry"]) for row in cli("list", "--entries", "--json").json["notes"]] == [("note", None)]


def test_past_the_limit_a_file_says_so_and_its_entries_come_back_as_they_were(root, write, cli, monkeypatch):
    for module in (collection, catalog):
        monkeypatch.setattr(module, "MOST_ENTRIES", 3)
    old, new = "- Prime the pump\n- Vent the kiln\n- Vent the kiln\n", "- Wedge the clay\n- Sieve the glaze\n"
    write("MEMORY.md", old, days_old=400)
    with Memory(root) as memory:
        pump = memory.notes(entries=True)[0].path
        assert cli("pin", pump).code == cli("show", pump).code == 0
        before = facts(memory)

        write("MEMORY.md", old + new)
        assert facts(memory) == {} and [hit.path for hit in memory.search("glaze").hits] == ["MEMORY.md"]
        for told in (cli("status").out, cli("audit").out, cli("trim", "MEMORY.md").err):
            assert "move some to another file" in " ".join(told.split())

        write("MEMORY.md", new)
        write("lessons.md", f"---\nkind: workflow\n---\n{old}")
        assert facts(memory).items() > before.items()
