"""Heat when the catalog looks at an awkward moment: mid-linter, mid-save, on a wrong clock, before a pull."""

import shutil
import time

import pytest

from fake_secrets import github_token
from memwall.catalog import Catalog
from memwall.catalog import refresh as changes
from memwall.catalog.bursts import Burst
from memwall.catalog.database import Database
from memwall.heat.events import new_event
from memwall.heat.ledger import Ledger
from memwall.system.errors import MemwallError
from memwall.vault.root import Vault

DAY = 86_400


def ages(catalog):
    catalog.catch_up()
    return [(round(note.idle_days), note.days_used) for note in catalog.notes()]


def test_a_slow_linter_under_an_open_wall_warms_nothing(write, catalog, monkeypatch):
    monkeypatch.setattr("memwall.catalog.bursts._SHORTEST_PAUSE", 20)  # however busy this machine is
    monkeypatch.setattr("memwall.catalog.bursts._LONGEST_PAUSE", 20)
    for number in range(40):
        write(f"{number}.md", f"note {number}", days_old=100)
    for number in range(40):
        if number % 10 == 0:
            catalog.catch_up()
        write(f"{number}.md", f"---\nmodified: {time.strftime('%Y-%m-%d')}\n---\nNote {number}.")
    assert set(ages(catalog)) == {(100, 0)}
    shutil.rmtree(catalog.vault.cache)
    assert set(ages(catalog)) == {(100, 0)}


@pytest.mark.parametrize(("pause", "bulk"), [(0.1, True), (1, False)])
def test_files_join_the_last_passs_only_if_they_keep_its_pace(tmp_path, pause, bulk):
    database = Database(tmp_path, print)
    Burst(database, {"a": 100.0, "b": 100.1}, limit=3).close(["use of a"])
    later = Burst(database, {"c": 100.1 + pause, "d": 100.2 + pause}, limit=3)
    assert (later.is_bulk(100.1 + pause), later.close([])) == (bulk, ["use of a"] if bulk else [])
    database.close()


def test_a_save_that_first_removes_the_file_is_an_edit(write, catalog):
    file = write("a.md", "---\ncreated: 2020-01-01\n---\none")
    catalog.catch_up()
    file.unlink()
    catalog.catch_up()
    write("a.md", "---\ncreated: 2020-01-01\n---\none, and two")
    assert ages(catalog) == [(0, 1)]


def test_a_look_under_a_clock_set_back_ages_no_note_for_good(write, catalog, monkeypatch):
    write("a.md", "x", days_old=3)
    write("b.md", f"---\nupdated: {int(time.time() - 3 * DAY)}\n---\ny")
    with monkeypatch.context() as patched:
        patched.setattr(time, "time", lambda real=time.time: real() - 900 * DAY)
        catalog.catch_up()
    assert ages(catalog) == [(3, 0), (3, 0)]


def test_an_edit_that_two_clones_both_told_of_is_one_use(write, catalog):
    write("a.md", "x", days_old=100)
    edit = {"how": "edit", "hash": "5e1f"}
    Ledger(catalog.vault).append(new_event("use", "a.md", time.time() - days * DAY, "", edit) for days in (2, 30))
    assert ages(catalog) == [(30, 1)]


def test_a_note_that_a_checkout_or_the_config_brings_into_sight_has_its_commits_age(write, git, catalog, root):
    git("init")
    write("old.md", "On an old branch.")
    write("hidden.md", "Ignored at first.")
    git("add", "-A")
    git("commit", "-m", "start", days_old=300)
    git("branch", "old")
    git("rm", "old.md")
    write("new.md", "On main.")
    git("add", "-A")
    git("commit", "-m", "later", days_old=200)
    config = write(".memwall/config.toml", 'ignore = ["hidden.md"]')
    catalog.vault.reload_config()
    assert ages(catalog) == [(200, 0)]
    config.unlink()
    assert ages(catalog) == [(300, 0), (200, 0)]
    git("switch", "old")
    assert ages(catalog) == [(300, 0), (300, 0)]


def test_a_secret_that_is_no_longer_allowed_leaves_the_catalogs_log_too(write, root):
    key = github_token()
    config = write(".memwall/config.toml", f'allow_secrets = ["{key}"]')
    write("a.md", f"Deploy with {key} today.")
    catalog = Catalog(Vault.open(root))
    assert key in catalog.texts()["a.md"].body
    config.unlink()
    catalog.catch_up()
    assert not any(key.encode() in file.read_bytes() for file in catalog.vault.cache.iterdir())
    catalog.close()


def test_a_note_made_private_while_unreadable_is_private_once_it_is_read(write, catalog, monkeypatch):
    def evicted(path):
        raise MemwallError(f"Could not read {path.name}")

    write("a.md", "Mine alone.", days_old=50)
    catalog.catch_up()
    write(".memwall/config.toml", 'private = ["a.md"]')
    with monkeypatch.context() as patched:
        patched.setattr(changes, "read_if_there", evicted)
        catalog.catch_up()
    assert (ages(catalog), catalog.note("a.md").private) == ([(50, 0)], True)


def test_an_edit_made_while_there_was_no_catalog_is_a_use_and_a_new_key_is_not(write, git, catalog):
    git("init")
    for name in "ab":
        write(f"{name}.md", f"note {name}")
    git("add", "-A")
    git("commit", "-m", "start", days_old=300)
    Ledger(catalog.vault).append(new_event("use", f"{name}.md", time.time() - 200 * DAY, "cli") for name in "ab")
    write("a.md", "note a, and more")
    write("b.md", "---\ntags: [x]\n---\nnote b")
    assert ages(catalog) == [(0, 2), (200, 1)]


@pytest.mark.parametrize("wrong", ["SELECT nothing FROM notes", "INSERT INTO meta VALUES ('recipe', 1)", "SELECT ?"])
def test_a_wrong_query_is_reported_and_leaves_the_catalog_in_place(write, catalog, wrong):
    write("a.md", "Drain the hose.")
    catalog.catch_up()
    [file] = catalog.vault.cache.glob("catalog-*.sqlite")
    database = Database(catalog.vault.cache, print)
    with pytest.raises(MemwallError, match="refused a query"):
        database.with_recovery(lambda: database.rows(wrong), refill=lambda: None)
    assert file.exists()
    assert database.rows("SELECT path FROM notes") == [("a.md",)]
    database.rows("DROP TABLE notes")  # the same kind of error, but this is damage
    database.close()
    assert [note.path for note in catalog.notes()] == ["a.md"]


def test_looking_back_leaves_out_what_was_written_later_by_any_evidence(write, root, git, cli):
    git("init")
    write("committed-early.md", "Kiln one.")
    git("add", ".")
    git("commit", "-m", "one", days_old=60)
    write("committed-late.md", "Kiln two.")
    git("add", ".")
    git("commit", "-m", "two", days_old=5)
    write("dated-late.md", f"---\ncreated: {time.strftime('%Y-%m-%d')}\n---\nKiln three.")
    write("undated.md", "Kiln four.")
    cli("status")
    write("seen-arriving.md", "Kiln five.")
    there = {"committed-early.md", "undated.md"}
    assert {note["path"] for note in cli("list", "--now=-30d", "--json").json["notes"]} == there
    assert {hit["path"] for hit in cli("search", "kiln", "--now=-30d", "--json").json["hits"]} == there
    assert "had not been written by then" in cli("show", "dated-late.md", "--now=-30d").err
    assert len(cli("search", "kiln", "--json").json["hits"]) == 5
