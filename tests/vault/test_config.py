import pytest

from memwall.system import home as folders
from memwall.vault.config import save_setting
from memwall.vault.globs import folder_glob, matches
from memwall.vault.root import Vault


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("[capacity]\nprocedural = 0", "capacity.procedural"),
        ('[capacity]\nprocedural = "big"', "whole number"),
        ("[half_lives]\ncase = -1", "half_lives.case"),
        ("[half_lives]\ncase = nan", "half_lives.case"),
        ("[heat]\ndormant = 0.9", "heat.hot"),
        ('[folders]\n"x/" = "banana"', "one of identity"),
        ("ignore = [1]", "list of texts"),
        ('privat = ["diary"]', "Did you mean `private`"),
        ("capacity = 3", "a table"),
        ("a = = 1", "line 1"),
        ("format = 2", "newer memwall"),
    ],
)
def test_a_bad_config_names_its_cause(write, cli, text, named):
    file = write(".memwall/config.toml", text)
    done = cli("status")
    assert done.code == 1
    assert named in done.err
    assert "config.toml" in done.err
    assert file.read_text() == text


def test_every_number_can_be_changed(write, cli):
    write("cases/a.md", "x" * 400, days_old=10)
    settings = (
        "[half_lives]\ncase = 10\n[capacity]\nprocedural = 200\n[heat]\nhot = 0.4\n[gauge]\nred = 0.5\nfuture_key = 1"
    )
    write(".memwall/config.toml", settings.replace("\n", "\r\n").encode("utf-16"))
    status = cli("status", "--json").json
    assert (status["states"]["hot"], status["layers"]["procedural"]["fill"]) == (1, 0.5)
    assert status["layers"]["procedural"]["level"] == "red"


def test_a_change_of_config_reaches_notes_that_were_read_already(write, catalog):
    write("diary/a.md", "text")
    assert not catalog.note("diary/a.md").private
    write(".memwall/config.toml", 'private = "Diary"')
    catalog.catch_up()
    assert catalog.note("diary/a.md").private
    assert catalog.events() == []


def test_the_vault_is_the_named_one_then_the_enclosing_one_then_the_default(root, write, tmp_path, monkeypatch, cli):
    monkeypatch.delenv("MEMWALL_VAULT")
    assert "memwall init" in cli("status").err
    save_setting(folders.config_dir() / "config.toml", ["vault"], str(tmp_path))
    assert Vault.open().root == tmp_path.resolve()
    write(".obsidian/app.json", "{}")
    monkeypatch.chdir(write("deep/er/a.md", "").parent)
    assert Vault.open().root == root
    assert Vault.open(root / "deep").root == root / "deep"


def test_saving_a_setting_keeps_comments(tmp_path):
    file = tmp_path / "config.toml"
    file.write_text('# mine\n[wall]\ntheme = "a"  # for now\n')
    save_setting(file, ("wall", "theme"), "b")
    assert file.read_text() == '# mine\n[wall]\ntheme = "b"  # for now\n'


def test_globs():
    assert matches("a/b/c.md", ("a/**/*.md",)) and matches("a/c.md", ("a/**/*.md",))
    assert matches("x/drafts/c.md", ("drafts",)) and not matches("x/drafts/c.md", ("/drafts",))
    assert matches("[old]*/c.md", (folder_glob("[old]*"),)) and not matches("o/c.md", (folder_glob("[old]*"),))
    assert matches("a[[b.md", ("[ab][[*",)) and not matches("a[b.md", ("[ab][[*",))
    assert matches("[" * 5_000, ("[" * 5_000,))


@pytest.mark.parametrize(
    ("config", "named"),
    [
        ('[capacity]\nprocedural = 9000\nprivate = ["diary"]', "capacity.private"),
        ('[brief]\nPrivate = "diary"', "brief.Private"),
        ('[privacy]\nfolders = ["diary"]', "privacy"),
        ('[[views]]\nprivate = ["diary"]', "views.private"),
        ('[folders]\nprivate = ["diary"]', "folders.private"),
        ('[heat]\nignore = ["diary"]', "heat.ignore"),
        ('private_folders = ["diary"]', "private_folders"),
        ('hidden = ["diary"]', "hidden"),
    ],
)
def test_a_setting_that_may_be_meant_to_hide_notes_is_never_passed_over(config, named, write, cli):
    write("diary/june.md", "A quiet month.")
    write(".memwall/config.toml", config)
    done = cli("list", "--agent", "claude")
    assert (done.code, done.out) == (1, "")
    assert f"`{named}`" in done.err


@pytest.mark.parametrize(
    "config",
    [
        'private = "health, [2026] diary"',
        'private = [" [2026] diary/ "]',
        'private = ["ROOT/[2026] diary"]',
        'private = ["[[june]]"]',
        'private = ["june"]\nPrivate = ["health"]',
    ],
)
def test_a_private_glob_hides_whatever_it_may_mean(config, root, write, cli):
    write("[2026] diary/june.md", "A quiet month.")
    write("hose.md", "Drain the hose.")
    write(".memwall/config.toml", config.replace("ROOT", str(root)))
    assert [note["path"] for note in cli("list", "--json", "--agent", "claude").json["notes"]] == ["hose.md"]


@pytest.mark.parametrize("place", ["copy", "user"])
def test_what_a_conflict_copy_or_the_users_own_config_hides_is_hidden(place, root, write, cli, home):
    write("diary/june.md", "A quiet month.")
    write(".memwall/config.toml", "")
    copy = root / ".memwall/config.sync-conflict-20260102-030405-ABCDEFG.toml"
    write(copy if place == "copy" else home / "memwall/config/config.toml", 'private = ["diary"]')
    assert cli("list", "--json", "--agent", "claude").json["notes"] == []


def test_a_config_that_is_there_but_cannot_be_read_is_not_an_empty_one(root, write, cli):
    write(".memwall/.config.toml.icloud", "")
    assert "no file that can be read" in cli("list").err
    (root / ".memwall/.config.toml.icloud").unlink()
    (root / ".memwall/config.toml").symlink_to("gone.toml")
    assert "no file that can be read" in cli("list").err
