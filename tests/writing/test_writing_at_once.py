"""What decides a write is looked at under the lock that the write holds."""

import subprocess

import pytest

from conftest import MEMWALL
from memwall import Memory, MemwallError
from memwall.api import importing
from memwall.search.resident.client import Client
from memwall.system import lock
from memwall.vault.root import Vault
from memwall.writing import edits
from memwall.writing.proposals import propose_rule

FACT = "The staging database listens on port 5433."


@pytest.fixture
def before_the_lock(monkeypatch):
    """Runs another writer once, at the moment when the lock is next asked for."""

    def before_the_lock(other, times=1):
        real, left = Vault.lock, [times]

        def late(vault):
            left[0] -= 1
            monkeypatch.setattr(Vault, "lock", real)
            other()
            monkeypatch.setattr(Vault, "lock", late if left[0] else real)
            return real(vault)

        monkeypatch.setattr(Vault, "lock", late)

    return before_the_lock


def test_processes_that_remember_one_text_at_once_make_one_note(root, resident):
    writers = [subprocess.Popen([MEMWALL, "remember", FACT], stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [writer.wait(120) for writer in writers] == [0, 0, 0]
    assert len(list(root.rglob("*.md"))) == 1


@pytest.mark.parametrize("keyword", [False, True])
@pytest.mark.parametrize(("theirs", "action"), [(FACT, "warmed"), (FACT.replace("5433", "5432"), "held")])
def test_a_note_written_since_the_search_is_compared(root, before_the_lock, theirs, action, keyword):
    before_the_lock(lambda: Memory(agent="codex").remember(theirs))
    assert Memory().remember(FACT, keyword=keyword).action == action
    assert len(list(root.rglob("*.md"))) == 1


def test_a_vault_that_never_rests_neither_starves_a_writer_nor_hides_a_repeat(write, before_the_lock):
    texts = iter(["Open the vent last.", "Words.\n\n" * 6000 + FACT + "\n\nMore words." * 8000])
    before_the_lock(lambda: write("cases/long.md", next(texts)), times=2)
    assert Memory().remember(FACT).action == "warmed"


@pytest.mark.parametrize("how", [{"update": "a.md"}, {"supersede": "a.md"}, {"kind": "daily"}])
def test_every_form_of_remember_writes_a_text_once(write, root, before_the_lock, how):
    write("cases/a.md", "Open the vent last.")
    before_the_lock(lambda: Memory().remember(FACT, **how))
    if "supersede" in how:
        with pytest.raises(MemwallError, match="has been superseded"):
            Memory().remember(FACT, **how)
    else:
        assert Memory().remember(FACT, **how).action == "warmed"
    assert sum(file.read_text().count(FACT) for file in root.rglob("*.md")) == 1


def test_the_lock_is_free_while_the_model_is_asked(write, monkeypatch):
    write("a.md", "Open the vent last.")
    real, held = Client.neighbours, []
    monkeypatch.setattr(Client, "neighbours", lambda *a, **k: held.append(bool(lock._held)) or real(*a, **k))
    Memory().remember(FACT)
    assert held == [False]


def test_an_agent_does_not_change_what_has_just_become_a_rule(write, before_the_lock):
    file = write("cases/a.md", "Open the vent last.")
    agent = Memory(agent="claude").catalog
    for attempt in (lambda: edits.archive(agent, ["a"]), lambda: propose_rule(agent, "Vents", "Last.", ["a"])):
        file.write_text("Open the vent last.")
        before_the_lock(lambda: file.write_text("---\nkind: rule\n---\nOpen the vent last."))
        with pytest.raises(MemwallError, match=r"Only a person|not a case"):
            attempt()


@pytest.mark.parametrize("rival", ["import", "remember"])
def test_an_import_does_not_write_what_arrived_since_its_plan(root, tmp_path, cli, before_the_lock, rival):
    (source := tmp_path / "port.md").write_text(FACT)
    memory = Memory()
    items = importing.plan(memory, str(source), False, lambda done, of: None)
    before_the_lock(lambda: cli("import", source, "--yes") if rival == "import" else cli("remember", FACT))
    (item,) = importing.carry_out(memory, "there", items)
    assert item.verdict == {"import": "known", "remember": "duplicate"}[rival]
    assert len(list(root.rglob("*.md"))) == 1
