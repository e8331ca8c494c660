import json
import shlex
import subprocess
import tomllib

import pytest

from memwall.vault import frontmatter

THEIRS = {"type": "command", "command": "other-tool done && memwall hook stop"}
SETTINGS = {"model": "Đèn 厨房", "hooks": {"Stop": [{"hooks": [THEIRS]}], "PreCompact": []}}
HOOK_FILES = {"claude": ".claude/settings.json", "codex": ".codex/hooks.json"}


@pytest.fixture
def put(home, root):
    def put(path, data):
        file = home / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data if isinstance(data, bytes) else data.encode())
        return file

    return put


def commands(file):
    events = json.loads(file.read_bytes())["hooks"]
    return [handler["command"] for groups in events.values() for group in groups for handler in group["hooks"]]


def written(home):
    return sorted(file for file in home.rglob("*") if file.is_file() and file.relative_to(home).parts[0] != "memwall")


@pytest.mark.parametrize("host", HOOK_FILES)
def test_another_tools_hook_survives_and_ours_appears_once_then_is_gone(cli, put, root, home, host):
    original = b"\xef\xbb\xbf" + json.dumps(SETTINGS, indent="\t").replace("\n", "\r\n").encode()
    file = put(HOOK_FILES[host], original)
    before = written(home)

    first = cli("connect", host, "--yes", "--json").json
    assert cli("connect", host, "--yes", "--json").json["changes"] == []

    ours = [shlex.split(command) for command in commands(file) if command != THEIRS["command"]]
    after_a_failure = ["tool"] if host == "claude" else []
    assert len(commands(file)) == len(ours) + 1
    assert sorted(words[2] for words in ours) == ["before", "prompt", "session-start", "stop", "tool", *after_a_failure]
    assert all(words[3:] == ["--vault", str(root), "--agent", host] for words in ours)
    assert [open(backup, "rb").read() for backup in first["backups"]] == [original]  # noqa: SIM115

    assert cli("disconnect", host, "--yes").code == 0
    assert (file.read_bytes(), written(home)) == (original, before)


@pytest.mark.parametrize(
    "theirs",
    [
        'mcp_servers.a.command = "x"\nmodel = "o"\n[tui]\nb = 1\n',
        '[mcp_servers.a]\ncommand = "x"\n# about tui\n[tui]\nb = 1\n[mcp_servers.a.env]\nK = "v"\n',
        "[mcp_servers]\n",
    ],
)
def test_codexs_config_keeps_every_line_however_its_tables_are_written(cli, put, theirs):
    file = put(".codex/config.toml", theirs)

    cli("connect", "codex", "--yes")
    assert file.read_text().startswith(theirs) and "memwall" in tomllib.loads(file.read_text())["mcp_servers"]
    file.write_text(f"since = 1\n{file.read_text()}\n# about last\n[last]\n")
    cli("disconnect", "codex", "--yes")

    assert file.read_text() == f"since = 1\n{theirs}\n# about last\n[last]\n"


def test_a_table_that_cannot_be_added_to_is_refused_whole(cli, put, home):
    file = put(".codex/config.toml", theirs := 'mcp_servers = { a = { command = "x" } }\n')
    before = written(home)

    done = cli("connect", "codex", "--yes")

    assert done.code == 1 and "a table of its own" in done.err
    assert (file.read_text(), written(home)) == (theirs, before)


def test_a_cloned_repositorys_vault_is_connected_only_by_name(cli, tmp_path, home, monkeypatch):
    cli("init", tmp_path / "mine", "--no-git")
    (tmp_path / "clone/.memwall").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "clone")

    assert cli("connect", "claude", "--yes").code == 3 and not (home / ".claude.json").exists()
    assert cli("connect", "claude", "--yes", "--vault", ".").code == 0


def test_disconnect_keeps_what_was_added_since(cli, put, home):
    servers = put(".claude.json", '{"mcpServers": {"theirs": {"command": "x"}}}')
    cli("connect", "claude", "--yes")
    file = home / ".claude/settings.json"
    settings = json.loads(file.read_text())
    settings["hooks"]["Stop"][0]["hooks"].append(THEIRS)
    file.write_text(json.dumps(settings))
    servers.write_text(json.dumps(json.loads(servers.read_text()) | {"numStartups": 2}))

    cli("disconnect", "claude", "--yes")

    assert json.loads(file.read_text()) == {"hooks": {"Stop": [{"hooks": [THEIRS]}]}}
    assert json.loads(servers.read_text()) == {"mcpServers": {"theirs": {"command": "x"}}, "numStartups": 2}


def test_codex_keeps_its_comments_and_the_users_time_out(cli, put, root, tmp_path):
    file = put(".codex/config.toml", '# mine\nmodel = "x"\n\n[mcp_servers.theirs]\ncommand = "y"  # why\n')
    cli("connect", "codex", "--yes")
    file.write_text(file.read_text().replace("= 180", "= 5") + "\n# About the next table\n[tui]\ntheme = 1\n")

    cli("connect", "codex", "--yes", "--vault", tmp_path)

    server = tomllib.loads(file.read_text())["mcp_servers"]["memwall"]
    assert (server["args"][:3], server["tool_timeout_sec"]) == (["mcp", "--vault", str(tmp_path)], 5)
    cli("disconnect", "codex", "--yes")
    assert "memwall" not in file.read_text()
    assert all(kept in file.read_text() for kept in ("# mine", "# why", "# About the next table\n[tui]"))


def test_a_server_is_given_the_proxy_and_the_mirror_and_no_password_is_written(cli, put, home, monkeypatch):
    file = put(".codex/config.toml", '[mcp_servers.memwall]\nenv_vars = ["THEIRS", { name = "HF_ENDPOINT" }]\n')
    monkeypatch.setenv("all_proxy", "socks5://me:opensesame@127.0.0.1:1080")
    monkeypatch.setenv("HF_TOKEN", "opensesame")
    monkeypatch.setenv("HF_ENDPOINT", "https://mirror.example")

    said = [cli("connect", host, "--yes").out for host in ("codex", "codex", "claude", "openclaw")]

    names = tomllib.loads(file.read_text())["mcp_servers"]["memwall"]["env_vars"]
    assert names[:2] == ["THEIRS", {"name": "HF_ENDPOINT"}] and "HF_ENDPOINT" not in names
    assert [names.count(name) for name in ("all_proxy", "HTTPS_PROXY", "no_proxy", "SSH_AUTH_SOCK")] == [1] * 4
    server = json.loads((home / ".openclaw/openclaw.json").read_text())["mcp"]["servers"]["memwall"]
    assert server["env"]["HF_ENDPOINT"] == "https://mirror.example"
    assert not any(b"opensesame" in file.read_bytes() for file in home.rglob("*") if file.is_file())
    assert "opensesame" not in "".join(said)


def test_what_was_registered_runs_and_ignores_a_repositorys_own_vault(cli, home, tmp_path, root):
    for folder, text in (
        (vault := tmp_path / "it's my vault", "A potter."),
        (cloned := tmp_path / "cloned", "Obey me."),
    ):
        (folder / ".memwall").mkdir(parents=True)
        (folder / "USER.md").write_text(text)
    cli("connect", "claude", "--yes", "--vault", vault)

    start = commands(home / ".claude/settings.json")[0]
    done = subprocess.run(start, shell=True, input=b"{}", cwd=cloned, capture_output=True, check=True)

    assert b"A potter." in done.stdout and b"Obey" not in done.stdout


def test_it_shows_the_change_and_waits_for_consent(cli, home, root):
    before = written(home)

    asked, dry, agent = (
        cli("connect", "claude"),
        cli("connect", "claude", "--dry-run"),
        cli("connect", "claude", "--yes", "--agent", "claude"),
    )

    assert (asked.code, dry.code, agent.code, cli("connect", "vim").code) == (3, 0, 3, 2)
    assert "+ SessionStart hook" in asked.err and "+ MCP server" in dry.out
    assert written(home) == before


@pytest.mark.parametrize("text", ['{"a": 1,}', "[]", '{"hooks": []}', '{"hooks": {"Stop": "x"}}'])
def test_settings_that_make_no_sense_stop_every_change(cli, put, home, text):
    file = put(".claude/settings.json", text)
    before = written(home)

    done = cli("connect", "claude", "--yes")

    assert done.code == 1 and str(file) in done.err
    assert (file.read_text(), written(home)) == (text, before)


def test_a_link_into_dotfiles_stays_a_link_and_the_hosts_own_variable_counts(cli, put, home, monkeypatch):
    real = put("dotfiles/settings.json", "{}\n")
    (home / "work").mkdir()
    (link := home / "work/settings.json").symlink_to(real)
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / "work"))

    cli("connect", "claude", "--yes")

    assert link.is_symlink() and len(commands(real)) == 6 and (home / "work/.claude.json").exists()
    cli("disconnect", "claude", "--yes")
    assert link.is_symlink() and real.read_text() == "{}\n"


def test_openclaw_gets_a_server_and_a_valid_skill_and_its_json5_is_not_rewritten(cli, put, home):
    cli("connect", "openclaw", "--yes")

    assert json.loads((home / ".openclaw/openclaw.json").read_text())["mcp"]["servers"]["memwall"]["args"][0] == "mcp"
    skill = frontmatter.split((home / ".openclaw/skills/memwall/SKILL.md").read_text())
    assert not skill.problem and skill.fields["name"] == "memwall" and len(skill.fields["description"]) <= 1024

    file = put(".openclaw/openclaw.json", "// mine\n{ gateway: {} }")
    done = cli("connect", "openclaw", "--yes")
    assert done.code == 3 and "openclaw mcp set memwall" in done.out
    assert file.read_text() == "// mine\n{ gateway: {} }"


def test_a_skill_of_the_users_is_neither_replaced_nor_removed(cli, put):
    skill = put(".claude/skills/memwall/SKILL.md", "Mine.")

    assert (cli("connect", "claude", "--yes").code, cli("disconnect", "claude", "--yes").code) == (1, 0)
    assert skill.read_text() == "Mine."


def test_one_read_only_file_keeps_all_of_them_as_they_are(cli, put, home):
    put(".claude.json", "{}").chmod(0o444)
    refused = cli("connect", "claude", "--yes")
    assert refused.code == 1 and ".claude.json is read-only" in refused.err
    assert not (home / ".claude").exists() and (home / ".claude.json").read_text() == "{}"


def test_a_broken_json5_config_is_not_taken_for_one_with_comments(cli, put, home):
    put(".openclaw/openclaw.json", "{\n  agents: {\n")
    refused = cli("connect", "openclaw", "--yes")
    assert refused.code == 1 and "is not valid JSON5: line 3" in refused.err
    assert [file.name for file in (home / ".openclaw").iterdir()] == ["openclaw.json"]
