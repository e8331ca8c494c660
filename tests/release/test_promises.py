"""Whatever a release offered is still offered, and whatever it stored still opens. `record.py` pins a release."""

import base64
import json
import os
from pathlib import Path

import pytest

from memwall.vault.root import Vault
from release import surface


@pytest.fixture(params=sorted(Path(__file__).parent.glob("*.json")), ids=lambda file: file.stem)
def pinned(request):
    return json.loads(request.param.read_text("utf-8"))


@pytest.fixture
def run(cli):
    return lambda *words: cli(*words).out


@pytest.fixture
def stored(pinned, root):
    stored = pinned["stored"]
    for folder, files in ((root, stored["vault"]), (Vault(root).state / "journal", stored["journal"])):
        for path, data in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(as_bytes(data))
            os.utime(folder / path, (stored["modified"],) * 2)
    return stored


def as_bytes(data):
    return data.encode() if isinstance(data, str) else base64.b64decode(data[0])


def lost(then, now):
    return {name: gone for name, had in then.items() if (gone := set(had) - set(now[name]))}


def test_no_command_flag_or_hook_event_is_lost(pinned, run):
    assert lost(pinned["flags"], surface.flags(run)) == {}
    assert set(pinned["hook_events"]) <= set(surface.hook_events(run))


def test_no_json_key_is_lost(pinned, run, root, monkeypatch):
    surface.fill(root)
    monkeypatch.chdir(root)
    assert lost(pinned["json_keys"], surface.json_keys(run)) == {}


def test_the_python_api_only_gains(pinned):
    now = surface.python_api()
    assert lost(pinned["python_api"], now) == {}
    for name, had in pinned["python_api"].items():
        by_position = [each for each in had if not each.endswith("(keyword)")]
        assert now[name][: len(by_position)] == by_position
        assert not name.startswith("Memory.") or all("=" in each for each in now[name] if each not in had)


def test_mcp_tools_take_what_they_took_and_require_no_more(pinned, root):
    now = surface.mcp_schemas()
    for name, had in pinned["mcp"].items():
        assert set(now[name]["required"]) <= set(had["required"])
        assert {key: now[name]["arguments"].get(key) for key in had["arguments"]} == had["arguments"]


def test_a_stored_vault_reads_as_it_did(stored, cli):
    def facts(notes):
        keys = ("title", "kind", "tier", "state", "pinned", "private", "days_used", "half_life")
        return {note["path"]: [*(note[key] for key in keys), pytest.approx(note["heat"], abs=0.02)] for note in notes}

    assert facts(cli("list", "--json", "--now", stored["now"]).json["notes"]) == facts(stored["notes"])
    assert {path: cli("show", path, "--peek", "--json").json["body"] for path in stored["bodies"]} == stored["bodies"]
    kinds = {finding["kind"] for finding in cli("audit", "--json").json["findings"]}
    assert "proposal" in kinds
    assert "broken_link" not in kinds  # it was dismissed


def test_a_stored_journal_undoes_to_the_first_bytes(stored, cli, root):
    assert [cli("undo", step).code for step in stored["steps"]] == [0] * 6
    notes = {file.relative_to(root).as_posix(): file.read_bytes() for file in root.rglob("*.md")}
    assert notes == {path: as_bytes(data) for path, data in stored["before_the_steps"].items()}
