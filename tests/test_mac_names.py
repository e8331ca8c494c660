"""On a Mac one file answers to many names: in any case, and with its accents composed or not."""

import unicodedata
from os import rename as rename_on_disk

import pytest

from mac_disk import ignore_spelling
from memwall import Memory
from memwall.system.disk_names import real_path
from memwall.vault.root import Vault

INVOICE = unicodedata.normalize("NFD", "Cases/Hóa đơn.md")


@pytest.fixture
def typed(root, write, monkeypatch):
    """The vault's path as someone might type it."""
    write(
        "Cases/Pump.md", "The pump needs priming. See [[hóa đơn]] and [it](../cases/H%C3%B3a%20%C4%91%C6%A1n.md).", 200
    )
    write(INVOICE, "Invoices are due monthly.", 200)
    write("Diary/Cough.md", "The boiler makes me cough.")
    write(".memwall/config.toml", 'private = ["diary"]')
    ignore_spelling(monkeypatch, root.parent)
    return root.with_name("VAULT")


def states():
    return {note.path: note.state for note in Memory().notes()}


def test_a_vault_spelt_in_another_case_is_the_same_vault(typed, root, cli, monkeypatch):
    cli("connect", "claude", "--yes")
    cli("pin", "Pump")
    monkeypatch.setenv("MEMWALL_VAULT", str(typed))

    assert Memory().root == root and cli("undo").code == 0
    assert "another vault" not in cli("doctor").out
    assert cli("import", typed / "cases", "--yes").code != 0 and len(states()) == 3


def test_an_undo_journal_kept_under_the_typed_spelling_is_taken_over(typed, root, cli):
    cli("pin", "Pump")
    (Vault(root).state / "journal").rename(Vault(typed).state / "journal")

    assert cli("undo", "--vault", typed).code == 0 and "pinned" not in (root / "Cases/Pump.md").read_text()


def test_paths_from_users_and_hooks_reach_their_notes(typed, cli, hook):
    for given, meant in ((typed / "cases/PUMP.md", "Cases/Pump.md"), ("CASES/hóa đơn.md", INVOICE)):
        assert cli("show", given, "--peek", "--json").json["path"] == meant
    assert "There is no note DIARY/cough.md" in cli("show", typed / "DIARY/cough.md", "--agent", "claude").err
    assert "outside the vault" in cli("show", ".GIT/config").err

    hook("tool", tool_name="Read", tool_input={"file_path": str(typed / "cases/hóa đơn.md")})

    assert (states()[INVOICE], states()["Cases/Pump.md"]) == ("hot", "dormant")


def test_a_rename_by_case_alone_keeps_heat_links_and_undo(typed, root, cli):
    cli("wake", INVOICE)
    cli("pin", "Pump")
    rename_on_disk(root / INVOICE, root / "Cases/HÓA ĐƠN.md")
    rename_on_disk(root / "Cases", root / "cases")

    assert states().keys() == {"cases/HÓA ĐƠN.md", "cases/Pump.md", "Diary/Cough.md"}
    assert states()["cases/HÓA ĐƠN.md"] == "hot"
    assert [hit["path"] for hit in cli("search", "invoices", "--json").json["hits"]] == ["cases/HÓA ĐƠN.md"]
    assert cli("audit", "--json").json["findings"] == []
    assert cli("undo").code == 0 and "pinned" not in (root / "cases/Pump.md").read_text()


def test_a_new_note_never_takes_the_place_of_one_in_another_spelling(typed, root):
    saved = [Memory().remember(f"Lesson {title}.", title=title, new=True).path for title in ("pump", "HÓA ĐƠN")]

    assert len(states()) == 5 and set(saved) < states().keys()
    assert "priming" in (root / "Cases/Pump.md").read_text() and "monthly" in (root / INVOICE).read_text()


def test_where_case_counts_two_spellings_stay_two_files(root, write):
    if write("a.md", "one").samefile(write("A.MD", "two")):
        pytest.skip("this disk ignores case")
    assert [real_path(root / name).name for name in ("a.md", "A.MD", "A.md")] == ["a.md", "A.MD", "A.md"]
