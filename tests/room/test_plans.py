from datetime import date, timedelta

import pytest

from memwall.catalog.gauges import status
from memwall.room.plans import plan_for, take
from memwall.system.errors import MemwallError
from sample_cases import SUBJECTS, contents, write_cases


@pytest.fixture
def crowded(write):
    write(".memwall/config.toml", '# mine\nignore = ["old"]\n[capacity]\nprocedural = 200\nidentity = 20\n')
    write_cases(write, "compost")
    write("rules/gate.md", "Shut the gate behind you. " * 8, days_old=200)
    write("cases/pinned.md", "---\npinned: true\n---\nKeep the well covered.", days_old=80)
    write("cases/own.md", "---\nkind: case\n---\nThe frost lifted the seedlings.", days_old=70)
    write("cases/deep/damaged.md", "---\ntitle: a: b\n---\nMice took the peas.", days_old=75)
    write("notes/pitfalls.md", "- Wet compost turns sour, so add straw.\n- Oil the shears.\n")
    write("SOUL.md", "Patient, and brief. " * 10)


def every_step_proves_true(catalog, gauge, cli, root):
    """Takes each step and undoes it. Returns the steps by their action."""
    plan, before = plan_for(catalog, gauge), contents(root)
    for step in plan.steps:
        if step.after is not None:
            take(catalog, gauge, step)
            assert status(catalog).gauges[gauge].fill == pytest.approx(step.after), step.action
            assert cli("undo").code == 0
            catalog.catch_up()
            assert contents(root) == before and status(catalog).gauges[gauge].fill == plan.fill
    return {step.action: step for step in reversed(plan.steps)}


def test_each_step_leaves_a_layer_as_full_as_it_said_and_is_undone_whole(crowded, catalog, cli, root):
    config = (root / ".memwall/config.toml").read_bytes()
    steps = every_step_proves_true(catalog, "procedural", cli, root)
    assert set(steps) == {"promote", "archive", "capacity", "kind", "ignore"}
    assert steps["archive"].paths[0] == "cases/own.md" and steps["archive"].after < 0.7
    assert not {"rules/gate.md", "cases/pinned.md", "cases/deep/damaged.md"} & set(steps["archive"].paths)
    assert set(steps["ignore"].paths) - set(steps["kind"].paths) == {"cases/own.md"}
    assert (root / ".memwall/config.toml").read_bytes() == config


def test_a_plan_says_what_fills_the_gauge(crowded, catalog):
    plan = plan_for(catalog, "procedural")
    assert [share.name for share in plan.shares] == ["cases/", "rules/", "notes/"]
    assert sum(part.size for share in plan.shares for part in share.parts) == plan.size
    assert plan.shares[1].parts[0][:2] == ("gate.md", 52)
    assert plan_for(catalog, "episodic").steps == ()


def test_identity_is_no_dead_end_and_a_file_that_its_host_loads_is_not_archived(crowded, catalog, cli, root):
    steps = every_step_proves_true(catalog, "identity", cli, root)
    assert set(steps) == {"edit", "capacity"}
    assert steps["edit"].target == "SOUL.md" and steps["capacity"].after < 0.7


def test_a_collection_is_trimmed_and_then_fitted_as_each_step_said(write, catalog, cli, root):
    write("SOUL.md", "Calm.")
    days = (f"## {date.today() - timedelta(days)}\n- Dug bed {days}, {'and dug, ' * 150}\n\n" for days in range(20))
    write("MEMORY.md", "".join(days))
    steps = every_step_proves_true(catalog, "MEMORY.md", cli, root)
    assert [step.action for step in plan_for(catalog, "MEMORY.md").steps] == ["trim", "fit", "edit"]
    assert steps["trim"].after > 0.85 and 0.6 < steps["fit"].after < 0.7


def test_instructions_are_edited_at_the_first_line_of_the_middle_that_openclaw_leaves_out(write, catalog):
    write("SOUL.md", "Calm.")
    write("AGENTS.md", "# Agents\n## Short\nHi.\n## Long\n### Part\n" + ("x" * 999 + "\n") * 25)
    plan = plan_for(catalog, "AGENTS.md")
    assert [(s.action, s.target, s.number, s.last_cut) for s in plan.steps] == [("edit", "AGENTS.md", 20, 26)]
    assert (plan.shares[0].name, plan.shares[0].parts[0][:2], plan.excess) == ("Long", ("Part", 25_009), 11_040)
    with pytest.raises(MemwallError, match="No host loads"):
        plan_for(catalog, "README.md")


def test_rules_that_go_into_a_collection_weigh_what_the_step_said(write, catalog, cli, root):
    write(".memwall/config.toml", "[capacity]\nprocedural = 300\n")
    log = "  ```\n" + "  0000 1111 2222 3333\n" * 30 + "  ```\n"
    lessons = (f"- {title}. {body}\n{log}" for name in ("compost", "kiln") for title, body in SUBJECTS[name])
    write("MEMORY.md", "## Lessons\n" + "".join(lessons))
    assert every_step_proves_true(catalog, "procedural", cli, root)["promote"].rules
