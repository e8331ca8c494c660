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
