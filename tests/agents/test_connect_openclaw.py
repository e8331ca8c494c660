import json
import shutil

import pytest

from memwall.agents.hosts.checks import HOST_CHECKS

GRANTED = {"enabled": True, "hooks": {"allowConversationAccess": True}}


@pytest.fixture
def config(home, root):
    (home / ".openclaw").mkdir()
    return home / ".openclaw/openclaw.json"


def doctor():
    return " | ".join(f"{check.level}: {check.message}" for check in HOST_CHECKS["openclaw"](None))


@pytest.mark.parametrize(
    ("theirs", "allowed"),
    [({}, None), ({"allow": []}, []), ({"allow": ["voice"], "entries": {"voice": {}}}, ["voice", "memwall"])],
)
def test_the_plugin_gets_its_permission_and_disconnect_takes_exactly_that_out(cli, config, root, theirs, allowed):
    config.write_text(original := json.dumps({"plugins": theirs, "gateway": {"port": 1}}))
    plugin = config.parent / "extensions/memwall"

    cli("connect", "openclaw", "--yes")

    plugins = json.loads(config.read_text())["plugins"]
    assert (plugins["entries"]["memwall"], plugins.get("allow")) == (GRANTED, allowed)
    assert json.loads((plugin / "target.json").read_text())["vault"] == str(root)
    assert cli("connect", "openclaw", "--yes", "--json").json["changes"] == []

    assert cli("disconnect", "openclaw", "--yes").code == 0
    assert config.read_text() == original and not plugin.exists()


def test_disconnect_does_not_allow_every_plugin_by_emptying_the_list(cli, config):
    config.write_text('{"plugins": {"allow": ["memwall"]}}')

    cli("connect", "openclaw", "--yes")
    cli("disconnect", "openclaw", "--yes")

    assert json.loads(config.read_text()) == {"plugins": {"allow": ["memwall"]}}


@pytest.mark.parametrize(
    ("variables", "folder", "file"),
    [
        ({"OPENCLAW_HOME": "~/moved"}, "moved/.openclaw", "moved/.openclaw/openclaw.json"),
        ({"OPENCLAW_PROFILE": "work"}, ".openclaw-work", ".openclaw-work/openclaw.json"),
        ({"OPENCLAW_PROFILE": "unmade"}, ".openclaw", ".openclaw/openclaw.json"),
        ({"OPENCLAW_CONFIG_PATH": "~/etc/claw.json"}, "etc", "etc/claw.json"),
        ({"OPENCLAW_CONFIG_PATH": "~/etc/claw.json", "OPENCLAW_STATE_DIR": "~/state"}, "state", "etc/claw.json"),
    ],
)
def test_it_goes_where_the_variables_put_openclaw(cli, root, home, monkeypatch, variables, folder, file):
    (home / ".openclaw-work").mkdir()
    for name, value in variables.items():
        monkeypatch.setenv(name, value)

    cli("connect", "openclaw", "--yes")

    assert (home / folder / "extensions/memwall/index.js").is_file() and "memwall" in (home / file).read_text()


def test_someone_elses_plugin_of_that_name_is_left_alone(cli, config):
    (theirs := config.parent / "extensions/memwall/index.js").parent.mkdir(parents=True)
    theirs.write_text("// mine")

    refused = cli("connect", "openclaw", "--yes")
    cli("disconnect", "openclaw", "--yes")

    assert "did not write" in refused.err and theirs.read_text() == "// mine" and not config.exists()


def test_a_config_with_comments_gets_the_commands_that_are_still_to_be_run(cli, config):
    cli("connect", "openclaw", "--yes")
    connected = json.loads(config.read_text())
    config.write_text(f"// mine\n{json.dumps(connected)}")
    assert cli("connect", "openclaw", "--yes").code == 0 and doctor().startswith("ok: connected")
    assert "openclaw config unset plugins.entries.memwall" in cli("disconnect", "openclaw", "--dry-run").out

    config.write_text(f"// mine\n{json.dumps(connected | {'plugins': {'allow': ['voice']}})}")

    assert cli("connect", "openclaw", "--yes").out.splitlines()[1:] == [
        "  openclaw config set plugins.entries.memwall.enabled true",
        "  openclaw config set plugins.entries.memwall.hooks.allowConversationAccess true",
        """  openclaw config set plugins.allow '["voice", "memwall"]'""",
    ]
    assert doctor().startswith("failed: Its plugin is not given permission")


def test_doctor_says_what_connecting_again_would_add(cli, config):
    cli("connect", "openclaw", "--yes")
    plugin, connected = config.parent / "extensions/memwall", json.loads(config.read_text())

    (plugin / "index.js").write_text("// older")
    assert doctor().startswith("warning: Its plugin is not the one")

    config.write_text(json.dumps(connected | {"plugins": connected["plugins"] | {"deny": ["memwall"]}}))
    assert doctor().startswith("failed: Its plugin is switched off by `plugins.deny`")

    shutil.rmtree(plugin)
    config.write_text(json.dumps({"mcp": connected["mcp"]}))
    assert doctor().startswith("warning: It has no memwall plugin")

    cli("connect", "openclaw", "--yes")
    assert doctor().startswith("ok: connected")
