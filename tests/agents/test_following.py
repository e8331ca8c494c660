import hashlib

import pytest

from fake_secrets import github_token
from memwall import Memory
from memwall.api import turn_end
from memwall.api.following import is_behind
from memwall.changes.action import Action
from memwall.changes.patch import digest
from memwall.recall.conversation import Conversation

POOL = "## Build\n- Run the test pool with 8 workers\n- The cache lives on the second disk\n"


@pytest.fixture
def source(home):
    def source(text, path="old/MEMORY.md"):
        (file := home / path).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    return source


@pytest.fixture
def awake(catalog):
    def awake():
        catalog.catch_up()
        return sorted(text.body.strip() for text in catalog.texts(n.path for n in catalog.notes() if n.awake).values())

    return awake


def verdicts(done):
    return [item["verdict"] for item in done.json["items"]]


def test_an_edit_refreshes_its_copy_a_deletion_archives_it_and_a_return_wakes_it(cli, source, awake, root):
    pool, cache = cli("import", source(POOL), "--json").json["imported"]
    cli("pin", pool)

    done = cli("import", source("## Build\n- Run the test pool with 4 workers\n"), "--json")

    assert (done.json["imported"], done.json["archived"]) == ([pool], [cache])
    assert awake() == ["Run the test pool with 4 workers"] and "pinned: true" in (root / pool).read_text()
    assert verdicts(cli("import", source(POOL), "--json")) == ["refreshed", "refreshed"]
    assert len(awake()) == len(list(root.rglob("*.md"))) == 2


def test_an_edited_copy_is_left_alone_and_raises_a_finding(cli, source, awake, root):
    pool, cache = cli("import", source(POOL), "--json").json["imported"]
    for path in (pool, cache):
        (root / path).write_text((root / path).read_text() + "Ask Ops first.\n")
    before, file = awake(), source("## Build\n- Run the test pool with 4 workers\n")

    assert verdicts(cli("import", file, "--json")) == ["edited", "edited"] and awake() == before
    found = [each for each in cli("audit", "--json").json["findings"] if each["kind"] == "source_changed"]
    assert {each["paths"][0]: each["fixes"] for each in found} == {pool: ["take-source"], cache: ["archive"]}
    for each in found:
        assert cli("audit", "accept", each["id"]).code == 0
    assert awake() == ["Run the test pool with 4 workers"] and "Ask Ops" in (root / pool).read_text()
    assert verdicts(cli("import", file, "--json")) == ["known"]


def test_a_secret_or_another_machines_source_archives_nothing(cli, source, awake, monkeypatch):
    cli("import", source(POOL))

    assert verdicts(cli("import", source(POOL.replace("8", github_token())), "--json")) == ["secret", "known"]
    monkeypatch.setattr("memwall.writing.importing.copies.machine_id", lambda: "0badc0de")
    assert verdicts(cli("import", source("- Vent the kiln last"), "--json")) == ["new"] and len(awake()) == 3


def test_copies_follow_their_source_into_privacy_and_into_its_cold_file(cli, source, catalog, awake):
    source("Be brief.", "old/SOUL.md")
    folder = source(POOL + "## Lessons\n- Prime the pump\n- [ ] Order more clay\n").parent
    log = source("Fired the kiln.", "old/memory/kiln.md")
    cli("import", folder)
    log.unlink()
    source(f"---\nprivate: true\n---\n{POOL}")
    source(
        "---\ntrimmed_from: MEMORY.md\n---\n## Lessons\n- Prime the pump\n- [ ] Order more clay", "old/memory/cold.md"
    )

    done = cli("import", folder, "--json")

    assert verdicts(done) == ["refreshed", "refreshed", "known", "known", "known", "archived"]
    catalog.catch_up()
    kinds = sorted((note.kind, note.private) for note in catalog.notes() if note.awake)
    assert kinds == [("case", False), ("identity", False), ("loop", False), ("workflow", True), ("workflow", True)]


def test_closeout_keeps_a_followed_source_level_until_it_is_unfollowed(cli, source, awake, root):
    file = source(POOL)
    assert cli("import", file, "--follow", "--json").json["following"]
    source(POOL.replace("8", "4"))

    closed = cli("closeout", "--agent", "codex", "--json").json

    assert "Run the test pool with 4 workers" in awake() and str(file.parent.name) + "/" not in str(closed["notices"])
    assert cli("import", file, "--unfollow", "--agent", "codex").code == 3
    assert [cli("import", file, "--unfollow").code for _ in range(2)] == [0, 1]
    source(POOL.replace("8", "2"))
    cli("closeout")
    assert "Run the test pool with 4 workers" in awake()


def test_the_first_releases_copies_are_recognised_though_it_cut_otherwise(cli, source, catalog, awake):
    numbered = "1. Prime the pump after a cut\n2. Bleed the radiators upstairs first"
    copied = {"Lessons": numbered, "Push rule": "Push after each change", "push rule": "**Why:** work was lost"}
    with Action(catalog, "import") as action:
        for number, (section, text) in enumerate(copied.items()):
            action.put(path := f"cases/{number}.md", data := f"---\nsection: {section}\n---\n{text}\n".encode())
            said = hashlib.blake2b(f"\0{section}\0{' '.join(text.split())}".encode(), digest_size=8).hexdigest()
            action.record("import", path, origin=f"~/old/MEMORY.md:{number + 2}", digest=said, file=digest(data))
    text = f"## Lessons\n{numbered}\n## Push rule\n- Push after each change\n\n**Why:** work was lost\n"

    assert verdicts(cli("import", source(text), "--json")) == ["known"] * 3
    cli("import", source(text.replace("upstairs", "downstairs")))
    assert [text for text in awake() if "Prime" in text or "Bleed" in text] == [
        "Bleed the radiators downstairs first",
        "Prime the pump after a cut",
    ]


def test_the_end_of_a_turn_is_due_once_a_followed_source_has_changed(cli, source, awake, catalog):
    cli("import", source(POOL), "--follow")
    assert not is_behind(Memory())
    source(POOL.replace("8", "4"))
    assert is_behind(Memory())

    with Memory(agent="codex") as memory:
        turn_end.close_out(memory, Conversation(memory.vault, "one"))

    assert "Run the test pool with 4 workers" in awake() and not is_behind(Memory())


def test_an_import_that_is_undone_stays_undone_though_its_source_is_followed(cli, source, awake):
    cli("import", source(POOL), "--follow")
    cli("undo")
    cli("closeout")

    assert awake() == []
