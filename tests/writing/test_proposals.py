import shutil

import pytest

from fake_secrets import github_token
from memwall.catalog import Catalog
from memwall.system.errors import Held, MemwallError
from memwall.system.home import cache_dir, state_dir
from memwall.vault.root import Vault
from memwall.writing.proposals import propose_rule


@pytest.fixture
def agent(root):
    catalog = Catalog(Vault.open(root, actor="codex"))
    yield catalog
    catalog.close()


@pytest.fixture
def waiting(cli):
    return lambda: [found for found in cli("audit", "--json").json["findings"] if found["kind"] == "proposal"]


def test_an_agents_change_of_identity_waits_for_a_person(cli, root, waiting):
    args = ("remember", "Answers in Vietnamese.", "--kind", "identity", "--yes", "--agent", "codex", "--json")
    proposed = cli(*args)
    assert (proposed.code, proposed.json["action"], list(root.rglob("*.md"))) == (3, "proposed", [])
    cli(*args)
    for folder in (cache_dir(), state_dir() / "vaults"):
        shutil.rmtree(folder)
    [found] = waiting()
    assert (found["id"], found["facts"]["agent"]) == (proposed.json["finding"], "codex")

    assert cli("audit", "accept", found["id"], "--agent", "codex").code == 3
    assert cli("audit", "accept", found["id"]).code == 0
    assert [note["kind"] for note in cli("list", "--json").json["notes"]] == ["identity"]
    assert waiting() == []
    cli("undo")
    assert (len(waiting()), list(root.rglob("*.md"))) == (1, [])


def test_a_proposed_supersession_follows_its_note_through_a_rename(cli, write, root, waiting):
    note = write("decisions/port.md", "Staging listens on 7001.\n")
    cli("remember", "Staging listens on 7002.", "--supersede", "port", "--agent", "codex")
    note.rename(root / "decisions/staging.md")
    assert "[-7001.-] {+7002.+}" in cli("audit", "show", "proposal").out
    cli("audit", "accept", "proposal")
    states = {note["path"]: note["state"] for note in cli("list", "--json").json["notes"]}
    assert states == {"decisions/staging.md": "archived", "decisions/Staging listens on 7002.md": "hot"}


def test_a_proposal_whose_note_is_gone_can_only_be_dismissed(cli, write, waiting):
    note = write("cases/port.md", "Staging listens on 7001.\n")
    cli("remember", "Staging listens on 7002.", "--supersede", "port", "--agent", "codex")
    note.unlink()
    assert (waiting()[0]["fixes"], cli("audit", "accept", "proposal").code) == ([], 1)
    cli("audit", "dismiss", "proposal")
    assert waiting() == []


def test_a_proposed_rule_promotes_its_cases_when_accepted(cli, write, agent):
    write("cases/a.md", "The lock file drifted.\n")
    write("cases/b.md", "A minor release broke the build.\n")
    name = propose_rule(agent, "Pin everything", "Pin every dependency.", ["a", "b"])
    cli("audit", "accept", name)
    states = {note["path"]: note["state"] for note in cli("list", "--json").json["notes"]}
    assert states == {"cases/a.md": "archived", "cases/b.md": "archived", "rules/Pin everything.md": "hot"}


def test_proposals_of_one_title_can_be_accepted_together(cli, root, agent):
    for text in ("Pin every dependency.", "Pin the base image."):
        propose_rule(agent, "Pin", text)
    cli("audit", "accept", "proposal")
    assert sorted(file.name for file in root.glob("rules/*")) == ["Pin 2.md", "Pin.md"]


def test_neither_a_secret_nor_a_private_case_can_be_proposed(write, root, agent):
    write("cases/mine.md", "---\nprivate: true\n---\nMine.\n")
    with pytest.raises(Held):
        propose_rule(agent, "Deploy", f"Use {github_token()}")
    with pytest.raises(MemwallError):
        propose_rule(agent, "Mine", "All mine.", ["cases/mine.md"])
    assert agent.events("proposal") == []


def test_a_proposal_from_a_newer_memwall_is_refused_clearly(cli, agent):
    agent.record("proposal", format=2, proposal="x", change="create", text="Later.")
    refused = cli("audit")
    assert (refused.code, "Upgrade memwall" in refused.err) == (1, True)
