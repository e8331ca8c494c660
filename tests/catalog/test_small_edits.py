"""An edit of a large collection is read by itself, and gives what a reading of the whole file gives."""

import random

from memwall.catalog import Catalog, entry_changes, refresh
from memwall.vault.root import Vault

SECTIONS = (
    "## Lessons {n}\n- See [[valve {n}]]!\n  - when cold\n- 冬天先排空第 {n} 根水管\n- [ ] Oil hinge {n}\n",
    "### Push rule {n}\n**Push daily.**\n\n- after a fix\n- before lunch\n\n**Why:** disk {n} may fail.\n",
    "## 2025-03-0{d}\n- Fired kiln {n}\n- Glazed pot {n}\n\n```sh\n# fire {n}\n- kiln\n```\n",
)
LINES = (
    "- A new lesson",
    "  - a detail",
    "",
    "Plain words:",
    "1. A step",
    "**Why:** so.",
    "- See [[pump]] #yard",
    "## New",
)
LINES += ("```", "<!--", "private: true", "- The password is " + "hunter2" + "Xq9!vLm", "    indented")


def everything(catalog):
    memories, (file,) = catalog.notes(), catalog.files()
    paths = [file.path, *(note.path for note in memories)]
    texts, details = catalog.texts(paths), catalog.details(paths)
    stated = [
        (n.title, n.kind, n.summary, n.tokens, n.private, n.secret, n.line, n.end, n.entries) for n in (file, *memories)
    ]
    return stated, [texts[path] for path in paths], [details[path] for path in paths]


def test_random_edits_read_as_the_whole_file_does(root, write, catalog, monkeypatch, tmp_path):
    chance, whole_readings = random.Random(3), []
    monkeypatch.setattr(
        refresh, "entry_changes", lambda *args: whole_readings.append(args[-1]) or entry_changes.entry_changes(*args)
    )
    body = "\n".join(SECTIONS[n % 3].format(n=n, d=n % 9 + 1) for n in range(105))
    lines = f"---\nupdated: 2025-01-01\n---\n# Memory\n\n{body}".split("\n")
    write("MEMORY.md", "\n".join(lines))
    catalog.catch_up()
    for turn, added in enumerate(LINES):
        at, edited = chance.choice([5, 7, len(lines), *chance.sample(range(5, len(lines)), 6)]), list(lines)
        edited[at : at + chance.randrange(3)] = [added]
        edited[1] = f"updated: 2025-01-{turn + 1:02}"
        write("MEMORY.md", "\n".join(edited))
        catalog.catch_up()
        with monkeypatch.context() as elsewhere:
            elsewhere.setenv("MEMWALL_HOME", str(tmp_path / f"home-{turn}"))
            fresh = Catalog(Vault(root, read_only=True))
            assert everything(catalog) == everything(fresh), (at, added)
            fresh.close()
        if added in LINES[:8]:
            lines = edited
        else:
            write("MEMORY.md", "\n".join(lines))
            catalog.catch_up()
    assert whole_readings.count(False) <= 10  # of 18 edits


def test_an_edit_reads_and_indexes_that_entry_alone(write, catalog, monkeypatch):
    lessons = [f"- Valve{n} leaks when gasket{n} is cold." for n in range(250)]
    write("MEMORY.md", "\n".join(lessons))
    before = catalog.memory_digests()
    monkeypatch.setattr(refresh, "entry_changes", None)
    lessons[100] += "\n  Warm it first."
    write("MEMORY.md", "\n".join(lessons))
    catalog.catch_up()
    assert [catalog.note(path).line for path, digest in catalog.memory_digests().items() if before[path] != digest] == [
        101
    ]
    assert catalog.notes()[-1].line == 251
