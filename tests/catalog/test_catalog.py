"""What counts as a use, how old a note is, and what survives a move or the loss of a cache."""

import os
import shutil
import time
import unicodedata

import pytest

from memwall.catalog import Catalog
from memwall.catalog import refresh as changes
from memwall.catalog.gauges import status
from memwall.heat.events import new_event
from memwall.heat.ledger import Ledger
from memwall.system.errors import MemwallError
from memwall.vault.root import Vault

DAY = 86_400


def fresh(root):
    """A catalog that has to start from the vault alone."""
    vault = Vault.open(root)
    shutil.rmtree(vault.cache)
    return Catalog(Vault.open(root))


def look(catalog, path):
    catalog.catch_up()
    note = catalog.note(path)
    return round(note.idle_days), note.days_used


def used(catalog, path, *days_ago):
    events = [new_event("use", path, time.time() - days * DAY, "cli", {"how": "show"}) for days in days_ago]
    Ledger(catalog.vault).append(events)


def test_an_untouched_case_sleeps_after_90_days_and_a_use_wakes_it(write, catalog):
    write("cases/a.md", "A", days_old=89)
    write("cases/b.md", "B", days_old=91)
    assert [(note.state, note.sleeps_in and round(note.sleeps_in)) for note in catalog.notes()] == [
        ("cooling", 1),
        ("dormant", None),
    ]
    catalog.use(["cases/b.md"], "search")
    assert catalog.note("cases/b.md").state == "hot"
    assert status(catalog).woken == 1


def test_a_body_edit_is_a_use_but_frontmatter_and_link_targets_are_not(write, catalog, root):
    write("a.md", "See [[Old]] and [b](old.md).", days_old=100)
    assert look(catalog, "a.md") == (100, 0)
    write("a.md", f"---\nmodified: {time.strftime('%Y-%m-%d')}\n---\nSee [[New]] and [b](new.md).\r\n")
    assert look(catalog, "a.md") == look(fresh(root), "a.md") == (100, 0)
    write("a.md", "See something else.")
    assert look(catalog, "a.md") == (0, 1)


def test_an_edit_that_keeps_size_and_mtime_is_seen(write, catalog):
    file = write("a.md", "port 7001", days_old=9)
    catalog.catch_up()
    before = file.stat()
    file.write_text("port 7002")
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    catalog.catch_up()
    assert catalog.texts()["a.md"].body == "port 7002"


@pytest.mark.parametrize(("count", "expected"), [(25, (0, 1)), (26, (100, 0))])
def test_a_bulk_change_is_no_use(write, catalog, count, expected):
    for number in range(count):
        write(f"{number}.md", f"note {number}", days_old=100)
    catalog.catch_up()
    for number in range(count):
        write(f"{number}.md", f"Note {number}.")
    assert look(catalog, "3.md") == expected


def test_going_back_to_a_known_text_is_no_second_use(write, catalog):
    for text in ("one", "two", "one", "two"):
        write("a.md", text)
        catalog.catch_up()
    assert len(catalog.events("use")) == 1


def test_a_fresh_clone_is_dated_by_its_commits_and_bulk_commits_do_not_count(write, git, root, tmp_path):
    def commit(days_old):
        git("add", "-A")
        git("commit", "-m", "x", days_old=days_old)

    git("init")
    write("worked.md", "v1")
    write("stated.md", "---\nupdated: 2020-01-01\n---\nx")
    commit(300)
    for number in range(30):
        write(f"bulk/{number}.md", f"imported {number}")
    write("worked.md", "v1, linted")
    commit(200)
    git("mv", "worked.md", "renamed.md")
    commit(2)
    git("clone", root, tmp_path / "clone")
    clone = Catalog(Vault.open(tmp_path / "clone"))
    assert [look(clone, path)[0] for path in ("renamed.md", "bulk/1.md")] == [300, 200]
    assert time.localtime(clone.note("stated.md").last_used).tm_year == 2020
    write("later.md", "pulled")
    commit(50)
    git("pull", cwd=tmp_path / "clone")
    assert look(clone, "later.md") == (50, 0)


def test_a_date_in_the_name_gives_the_age(write, cli):
    for path in ("memory/2025-02-03.md", "memory/old/2025-02-03.md", "memory/2025-02-03-0915.md"):
        write(path, path)
    notes = cli("list", "--json", "--now", "2025-02-10").json["notes"]
    assert [(note["kind"], note["idle_days"], note["heat"]) for note in notes] == [("daily", 7, 0.5)] * 3


def test_a_date_in_the_future_counts_as_the_day_it_was_first_seen(write, catalog, root):
    write("a.md", "---\nupdated: 2999-01-01\n---\nx")
    catalog.catch_up()
    assert look(fresh(root).at(time.time() + 30 * DAY), "a.md") == (30, 0)


@pytest.mark.parametrize(
    "new", [unicodedata.normalize("NFD", "food/phở.md"), "food/soup.md", "món/phở.md"], ids=["nfd", "renamed", "moved"]
)
def test_a_rename_keeps_heat(write, catalog, root, new):
    write("food/phở.md", "Char the onion.", days_old=500)
    used(catalog, "food/phở.md", 10, 20)
    assert look(catalog, "food/phở.md") == (10, 2)
    (root / new).parent.mkdir(exist_ok=True)
    (root / "food/phở.md").rename(root / new)
    assert look(catalog, new) == look(fresh(root), new) == (10, 2)
    assert [note.path for note in catalog.notes()] == [new]
    assert {event.path for event in catalog.events("use")} == {new}


def test_heat_survives_a_rename_with_an_edit_and_a_moved_vault(write, catalog, root):
    write("a/x.md", "one", days_old=500)
    used(catalog, "a/x.md", 10)
    catalog.catch_up()
    (root / "a").rename(root / "b")
    write("b/x.md", "one, and two")
    assert look(catalog, "b/x.md") == (0, 2)
    moved = root.rename(root.with_name("moved"))
    (moved / "b/x.md").rename(moved / "y.md")
    assert look(Catalog(Vault.open(moved)), "y.md") == (0, 2)


def test_a_note_that_goes_and_comes_back_keeps_its_age_and_a_new_one_does_not_inherit_it(write, catalog):
    file = write("a.md", "old text", days_old=300)
    used(catalog, "a.md", 280)
    for text, expected in (("old text", (280, 1)), ("quite another note", (0, 2))):
        catalog.catch_up()
        file.unlink()
        catalog.catch_up()
        write("a.md", text)
        assert look(catalog, "a.md") == expected


def test_unreadable_is_not_deleted(write, catalog, monkeypatch):
    def evicted(path):
        raise MemwallError(f"Could not read {path.name}: Resource deadlock avoided")

    write("a.md", "kept")
    catalog.catch_up()
    write("a.md", "in the cloud")
    with monkeypatch.context() as patched:
        patched.setattr(changes, "read_if_there", evicted)
        catalog.catch_up()
        catalog.catch_up()
        assert (catalog.texts()["a.md"].body, catalog.skipped) == ("kept", [("a.md", "unreadable")])
        assert len(catalog.take_warnings()) == 1
    catalog.catch_up()
    assert catalog.texts()["a.md"].body == "in the cloud"


def test_looking_at_another_time_replays_the_ledger_and_records_nothing_but_loses_nothing(write, catalog, root):
    write("a.md", "one", days_old=100)
    catalog.catch_up()
    write("a.md", "two")
    past = catalog.at(time.time() - 20 * DAY)
    past.use(["a.md"], "show")
    assert look(past, "a.md") == (80, 0)
    assert not (root / ".memwall").exists()
    assert look(catalog, "a.md") == look(fresh(root), "a.md") == (0, 1)


def test_a_clock_set_back_gives_full_heat_and_no_more(write, catalog):
    write("a.md", "x", days_old=9)
    used(catalog, "a.md", -30)
    assert (catalog.note("a.md").heat, catalog.note("a.md").idle_days) == (1, 0)


def test_a_ledger_cut_short_or_damaged_loses_only_those_lines(write, catalog, root):
    write("a.md", "x", days_old=100)
    used(catalog, "a.md", 30, 20, 10)
    (file,) = (root / ".memwall/pending").glob("*.jsonl")
    assert look(catalog, "a.md") == (10, 3)
    file.write_bytes(b"<<<<<<< \xff\n" + file.read_bytes()[:-20])
    assert look(catalog, "a.md") == (20, 2)
    catalog.use(["a.md"], "show")
    assert look(catalog, "a.md") == look(fresh(root), "a.md") == (0, 3)


def test_a_newer_ledger_is_refused_and_left_alone(write, cli):
    write("a.md", "x")
    file = write(".memwall/ledger/other.jsonl", '{"v":2,"shape":"unknown"}\n')
    done = cli("wake", "a.md")
    assert (done.code, file.read_text()) == (1, '{"v":2,"shape":"unknown"}\n')
    assert "Upgrade memwall" in done.err


@pytest.mark.parametrize("keep", [0, 50, 5000, 20_000])
def test_a_damaged_catalog_rebuilds_itself(write, cli, keep):
    write("a.md", "x", days_old=100)
    cli("wake", "a.md")
    (file,) = Vault.open().cache.glob("catalog-*.sqlite")
    data = file.read_bytes()
    file.write_bytes(data[:keep] + b"\x07" * (len(data) - keep))
    assert cli("list", "--json").json["notes"][0]["days_used"] == 1


def test_a_catalog_deleted_while_open_is_rebuilt(write, catalog):
    write("a.md", "x")
    catalog.catch_up()
    shutil.rmtree(catalog.vault.cache)
    assert len(catalog.notes()) == 1


def test_a_cache_that_cannot_be_made_gives_way_to_memory(write, cli, home):
    write("a.md", "x")
    (home / "memwall").mkdir()
    (home / "memwall/cache").write_text("a file in the folder's place")
    done = cli("status", "--json")
    assert (done.code, done.json["notes"]) == (0, 1)
    assert "Make it writable" in done.err


def test_uses_wait_in_the_cache_while_the_vault_cannot_take_them(write, cli, root):
    write("a.md", "x", days_old=100)
    blocker = write(".memwall/pending", "a file in the folder's place")
    assert "kept in the cache" in cli("show", "a.md").err
    blocker.unlink()
    cli("status")
    assert look(fresh(root), "a.md") == (0, 1)


def test_past_capacity_the_coldest_overflow_but_not_the_pinned(write, catalog):
    write(".memwall/config.toml", "[capacity]\nprocedural = 250")
    catalog.vault.reload_config()
    for name, age, head in (
        ("hot", 1, ""),
        ("cool", 50, ""),
        ("pinned", 80, "---\npinned: true\n---\n"),
        ("asleep", 99, ""),
    ):
        write(f"cases/{name}.md", head + name.ljust(400, "."), days_old=age)
    found = status(catalog)
    assert (found.layers["procedural"][:4], found.overflow) == ((3, 300, 250, 1.2), ("cases/cool.md",))
