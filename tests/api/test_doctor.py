import json
from pathlib import Path

import pytest

from memwall.search.resident.address import lock_path
from memwall.search.resident.launch import is_running
from memwall.vault.root import Vault


@pytest.fixture
def problems(cli, root, write):
    """Of a vault that starts out healthy. Each must name its cure."""
    cli("init", root)
    write("cases/lid.md", "The lid sticks.")
    cli("closeout")

    def problems(*options):
        done = cli("doctor", "--json", *options)
        found = [check for check in done.json["checks"] if check["level"] != "ok"]
        assert all(check["cure"] for check in found)
        assert done.code == any(check["level"] == "failed" for check in found)
        return {check["name"]: f"{check['level']}: {check['message']}" for check in found}

    return problems


def test_a_healthy_vault_passes_every_check(cli, problems):
    cli("connect", "claude", "--yes")

    assert problems() == {}
    names = [line.split()[1] for line in cli("doctor").out.splitlines()]
    assert " ".join(names) == "vault config git model index resident claude codex openclaw drafter log"


def test_fix_repairs_the_index_and_nothing_of_the_users(problems, root, write):
    write("cases/new.md", "Written since.")
    assert "Behind the files by 1 memory" in problems()["index"]
    assert problems("--fix") == {}

    for file in Vault.open(root).cache.rglob("*.lance/**/*.*"):
        if file.is_file():
            file.write_bytes(b"damaged")
    (root / ".git/index.lock").touch()
    before = {file: file.read_bytes() for file in root.rglob("*") if file.is_file()}

    assert problems()["index"] == "failed: The search index is damaged"
    assert problems("--fix").keys() == {"git"}
    assert {file: file.read_bytes() for file in before} == before


def test_the_vault_its_config_and_the_model_each_fail_by_name(problems, write, monkeypatch):
    assert "not a folder" in problems("--vault", "/nowhere")["vault"]
    write(".memwall/config.toml", "= 1")
    assert "not valid TOML" in problems()["config"]
    write(".memwall/config.toml", "half_life.case = 9")
    assert "`half_life` is not read" in problems()["config"]
    write(".memwall/config.toml", 'brief.budget = "large"')
    monkeypatch.setenv("MEMWALL_MODEL", "/nowhere")
    found = problems()
    assert "brief.budget" in found["config"] and found["model"].startswith("failed")


def test_each_fault_in_a_hosts_wiring_is_found(cli, problems, home, root, tmp_path):
    cli("connect", "codex", "--yes")
    assert "not trusted" in problems()["codex"]

    cli("connect", "claude", "--yes")
    file = home / ".claude/settings.json"
    sound = file.read_text()
    for text, said in (
        (sound.replace('"Stop"', '"SubagentStop"'), "Missing: Stop hook"),
        (sound.replace(str(root), "/gone"), "is gone"),
        (sound.replace(str(root), str(tmp_path)), "another vault"),
        (sound.replace("/memwall hook", "/moved/memwall hook"), "which is not there"),
        (json.dumps(json.loads(sound) | {"disableAllHooks": True}), "disableAllHooks"),
        (sound + "}", "not valid JSON"),
    ):
        file.write_text(text)
        assert said in problems()["claude"]


def test_a_connection_without_the_hook_for_failed_commands_is_asked_to_connect_again(cli, problems, home):
    cli("connect", "claude", "--yes")
    file = home / ".claude/settings.json"
    settings = json.loads(file.read_text())
    (group,) = settings["hooks"].pop("PostToolUseFailure")
    assert (group["matcher"], " hook tool " in group["hooks"][0]["command"]) == ("Bash", True)
    file.write_text(json.dumps(settings))
    assert problems()["claude"].startswith("warning: It has no PostToolUseFailure hook")
    cli("connect", "claude", "--yes")
    assert problems() == {}


def test_doctor_really_starts_a_resident_and_leaves_none(problems, root, tmp_path, monkeypatch):
    monkeypatch.delenv("MEMWALL_RESIDENT")
    assert problems() == {}
    assert Path(lock_path(vault := Vault.open(root))).read_text().strip().isdecimal() and not is_running(vault)

    (tmp_path / "sitecustomize.py").write_text("import os\nos._exit(1)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert "ends as soon as it starts" in problems()["resident"]


def test_codexs_server_is_found_to_lack_a_variable_that_is_set_here(cli, problems, home, monkeypatch):
    cli("connect", "codex", "--yes")
    file = home / ".codex/config.toml"
    file.write_text(file.read_text().replace('"SSH_AUTH_SOCK", ', ""))
    monkeypatch.setenv("SSH_AUTH_SOCK", str(home / "agent"))

    assert "not given SSH_AUTH_SOCK" in problems()["codex"]


def test_a_hook_that_failed_in_silence_is_reported(cli, problems):
    cli("hook", "prompt", stdin="")

    assert "Standard input is empty" in problems()["log"]


def test_a_private_glob_that_hides_nothing_is_named_to_the_person_alone(write, cli, problems):
    write("diary/monday.md", "Tired.")
    write(".memwall/config.toml", 'private = ["dairy", "diary"]')
    cli("closeout")

    assert problems() == {"config": "warning: `private` lists dairy, which hides no note"}
    assert problems("--agent", "claude") == {}
