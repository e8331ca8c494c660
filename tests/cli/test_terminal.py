"""At a terminal rich draws what is piped as plain text, and reads none of a user's text as markup."""

import re

import pytest

from memwall_tui.cli import output


@pytest.fixture
def drawn(cli, monkeypatch):
    def drawn(*args):
        with monkeypatch.context() as patch:
            patch.setattr(output, "is_terminal", lambda stream: True)
            for name, value in {"FORCE_COLOR": "1", "TERM": "xterm", "COLUMNS": "60"}.items():
                patch.setenv(name, value)
            return cli(*args).out

    return drawn


def plain(text):
    return re.sub(r"\x1b\[[\d;]*m", "", text)


def test_a_note_is_rendered_with_all_its_words(write, cli, drawn):
    body = "# Kiln\n\nUse **Vec<T>** and [red]this[/] \x1b[2J\nsecond line\n\n- see [[Glaze]]"
    write("a.md", body)
    shown = drawn("show", "a.md")
    assert "\x1b[1mVec<T>" in shown and "\x1b[2J" not in shown
    lines = [line.strip() for line in plain(shown).splitlines() if line.strip()]
    assert lines == ["Kiln", "Use Vec<T> and [red]this[/] [2J", "second line", "• see [[Glaze]]"]
    assert cli("show", "a.md").out == body.replace("\x1b", "") + "\n"


def test_a_table_fits_the_terminal_and_loses_no_letter_of_a_path(write, cli, drawn):
    name = f"[bold]{'窑' * 20}.md"
    write(name, "Fire it slowly.")
    lines = plain(drawn("list")).splitlines()
    assert len(lines) > 2 and all(len(line) + line.count("窑") <= 60 for line in lines)
    assert name in "".join("".join(lines).split())
    assert cli("list").out.splitlines()[1].endswith(name)
