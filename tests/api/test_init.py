import re

import pytest

from memwall.audit.inspection import AuditSettings
from memwall.closeout.index_page import has_block
from memwall.recall.brief import BriefSettings
from memwall.vault.config import DEFAULT_MODEL, Config


def files(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file() and ".git" not in file.parts}


@pytest.mark.parametrize(
    ("language", "cases", "must"), [("en", "cases", "MUST"), ("zh", "案例", "必须"), ("vi", "tình huống", "BẮT BUỘC")]
)
def test_a_new_vault_is_committed_holds_no_note_and_files_memories_in_its_folders(
    cli, root, git, language, cases, must
):
    assert cli("init", root, "--lang", language).code == 0

    assert git("status", "--porcelain") == ""
    assert cli("status", "--json").json["notes"] == 0
    rules = (root / "AGENTS.md").read_text()
    assert must in rules and f"`{cases}/`" in rules
    path = cli("remember", "Open the vent last.", "--kind", "case", "--json").json["path"]
    assert path.startswith(f"{cases}/")
    assert cli("closeout", "--json").json["committed"] == [path]
    assert "Open the vent last" in (root / "INDEX.md").read_text()


def test_a_copied_template_is_a_sound_note_of_its_kind(cli, root, catalog):
    cli("init", root)
    for template in root.glob("*/_template.md"):
        (root / f"{template.parent.name}.md").write_bytes(template.read_bytes())

    assert len({note.kind for note in catalog.notes()}) == 9
    assert not any(details.problems for details in catalog.details().values())


def test_adopting_adds_only_what_is_missing(cli, root, write, git):
    write("agent/03 Cases/lid.md", "The lid sticks.")
    write("AGENTS.md", "My own rules.")
    write(".memwall/config.toml", "# mine\n")
    page = write("INDEX.md", b"\xef\xbb\xbfMy map\r\n")
    git("init")
    git("commit", "--allow-empty", "-m", "Mine")
    before = files(root)

    done = cli("init", root, "--json").json

    assert {file: data for file, data in before.items() if file.read_bytes() != data}.keys() == {page}
    assert page.read_bytes().startswith(before[page]) and has_block(page.read_text())
    assert not (root / "cases").exists() and (root / "rules").is_dir()
    assert (done["repository"], git("log", "--format=%s")) == (False, "Mine")
    again = files(root)
    assert cli("init", root, "--json").json["created"] == [] and files(root) == again


def test_notes_that_were_there_wait_for_closeout_and_its_scan(cli, root, write, git):
    write("index.md", "The home page of a garden.")

    done = cli("init", root)

    assert "index.md" not in git("ls-files").split("\n")
    assert "INDEX.md was not made" in done.err


def test_what_git_would_not_take_at_first_is_committed_by_the_next_init(cli, root, home, write, git):
    known = (home / ".gitconfig").read_text()
    (home / ".gitconfig").write_text("[user]\nuseConfigOnly = true\n")
    assert "git does not know who you are" in cli("init", root).err
    (home / ".gitconfig").write_text(known)
    write("cases/_template.md", "Changed since, so it may hold anything.")

    assert "AGENTS.md" in cli("init", root, "--json").json["committed"]
    assert git("status", "--porcelain") == "?? cases/"


def test_the_first_vault_becomes_the_default(cli, tmp_path):
    for name in ("first", "second"):
        cli("init", tmp_path / name, "--no-git")
    assert str(tmp_path / "first") in cli("context").out

    cli("init", tmp_path / "second", "--default", "--no-git")
    assert str(tmp_path / "second") in cli("context").out


def test_each_commented_line_of_the_config_is_the_default(cli, root, monkeypatch):
    monkeypatch.delenv("MEMWALL_MODEL")
    cli("init", root, "--no-git")
    file = root / ".memwall/config.toml"
    file.write_text(re.sub(r"(?m)^# ", "", file.read_text()))

    spelled, default = Config(file), Config(root / "none.toml")

    for name in vars(default).keys() - {"file", "table", "_model"}:
        assert getattr(spelled, name) == getattr(default, name)
    assert spelled.model == DEFAULT_MODEL
    assert spelled.table["brief"] == BriefSettings()._asdict() and spelled.table["audit"] == AuditSettings()._asdict()


def test_it_refuses_a_file_and_the_whole_home(cli, home):
    (home / "file").write_text("")

    assert (cli("init", home / "file").code, cli("init").code) == (1, 2)
    assert not (home / ".memwall").exists()
