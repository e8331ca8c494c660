import subprocess
import sys

import pytest

from memwall_tui.cli.main import command_names


@pytest.fixture
def notes(write):
    write("cases/new.md", "---\nproject: Api\ntags: [db/pg]\n---\n# New\nFresh.", days_old=1)
    write("cases/old.md", "# Old\nFaded.", days_old=400)
    write("SOUL.md", "Terse.", days_old=3_000)
    write("diary.md", "---\nprivate: true\n---\nMine.", days_old=100)


def test_status(notes, cli):
    status = cli("--json", "status").json
    assert (status["notes"], status["states"]) == (4, {"hot": 1, "cooling": 2, "dormant": 1, "archived": 0})
    assert status["layers"]["procedural"] == {
        "notes": 1,
        "tokens": 3,
        "capacity": 20_000,
        "fill": 0.00015,
        "level": "green",
    }
    assert cli("status", "--now", "+365d", "--json").json["states"]["dormant"] == 3
    assert cli("status", "--line").out == "●1 ◐2 ○1 identity 0%\n"
    assert "4 notes" in cli().out


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("", "new diary SOUL old"),
        ("--sort idle --limit 2", "SOUL old"),
        ("--kind case,identity --state awake", "new SOUL"),
        ("--layer library", "diary"),
        ("--project api --tag db", "new"),
        ("--since=-200d --until=-50d", "diary"),
        ("--agent claude --sort path --reverse", "old new SOUL"),
    ],
)
def test_list_filters_and_sorts(notes, cli, flags, expected):
    listed = cli("list", "--json", *flags.split()).json["notes"]
    assert [note["path"].split("/")[-1][:-3] for note in listed] == expected.split()


def test_show_reports_a_note_as_found_and_wakes_it_unless_only_looking(notes, cli):
    for looking in (["--peek"], ["--now", "+1d"]):
        assert cli("show", "cases/old.md", "--json", *looking).json["body"] == "# Old\nFaded."
    assert cli("wake", "old", "--now", "+1d").code == 0
    assert [cli("show", "old", "--json").json["state"] for _ in range(2)] == ["dormant", "hot"]


@pytest.mark.parametrize(
    ("args", "code", "named"),
    [
        (["show", "cases/odl.md"], 1, "Did you mean cases/old.md"),
        (["show", "../x.md"], 1, "outside the vault"),
        (["show", "a\0b"], 1, "outside the vault"),
        (["show", "x" * 5_000], 1, "no note"),
        (["show", "diary.md", "--agent", "claude"], 1, "There is no note diary.md"),
        (["pin", "SOUL.md", "--agent", "claude"], 3, "Only a person"),
        (["pin", "old", "--now", "2020-01-01"], 2, "Drop --now"),
        (["list", "--kind", "banana"], 2, "Choose from"),
        (["list", "--limit", "0"], 2, "above zero"),
        (["status", "--now", "02/01/2026"], 2, "2026-01-31"),
        (["status", "--vault", "/no/such/place"], 1, "not a folder"),
        (["stauts"], 2, "Did you mean `status`"),
    ],
)
def test_bad_input_names_cause_and_cure(notes, cli, args, code, named):
    done = cli(*args)
    assert (done.code, done.out) == (code, "")
    assert named in done.err


def test_no_control_character_reaches_the_terminal(write, cli):
    write("a\x1b[31m.md", "# [/] \x1b]0;x\x07 \x9b2J\nbody \x1b[2J")
    for args in (["list"], ["show", "a\x1b[31m.md"], ["show", "a\x1b[31m.md", "--json"]):
        done = cli(*args)
        assert done.out
        assert not set(done.out + done.err) & set("\x1b\x07\x9b")


@pytest.mark.parametrize("env", [{"PYTHONIOENCODING": "cp1252"}, {"LANG": "C", "LC_ALL": "C"}])
def test_text_round_trips_in_any_locale(write, spawn, env):
    write("Đèn bếp 厨房.md", "Đèn bếp 厨房")
    assert spawn("show", "Đèn bếp 厨房.md", env=env).out == "Đèn bếp 厨房\n"


@pytest.mark.parametrize("name", command_names())
def test_every_command_has_help_with_an_example(cli, name):
    done = cli(name, "--help")
    assert done.code == 0
    assert f"memwall {name}" in done.out.partition("xample")[2] or name == "wall"
    assert name in cli("--help").out


def test_version_and_completion(cli):
    assert cli("--version").out.startswith("memwall 0.")
    script = (
        cli("completion", "bash").out + '\nCOMP_WORDS=(memwall clo); COMP_CWORD=1; _shtab_memwall; echo "$COMPREPLY"'
    )
    assert subprocess.run(["bash", "-c", script], capture_output=True, text=True).stdout == "closeout\n"


@pytest.mark.parametrize("command", ["status", "list", "context"])
def test_reading_commands_import_nothing_heavy(notes, cli, command):
    cli("status")
    cli("status")
    script = f"import sys; from memwall_tui.cli.main import main; assert not main(['{command}']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"torch", "lancedb", "numpy", "textual", "rich", "git", "pendulum"} & set(loaded)


def test_completion_imports_nothing_slow_since_every_new_shell_runs_it():
    script = "import sys; from memwall_tui.cli.main import main; main(['completion', 'bash']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()[-1].split()
    assert "memwall_tui.cli.commands.doctor" in loaded and not {"torch", "lancedb", "mcp", "textual"} & set(loaded)
