import pytest

from memwall.audit.finding import finding
from memwall.catalog.gauges import status
from memwall.heat.events import new_event
from memwall.insight.health import GitState, IndexState, git_state, health, last_agent_event
from memwall.search.results import Progress
from memwall_tui.wall.concerns import CAUSES, CURES

NOW = 1_800_000_000.0
WELL = {
    "index": IndexState(Progress("idle", model="any")),
    "git": GitState(tracked=True),
    "agent": new_event("use", "a.md", NOW - 60, "claude"),
    "closeout": None,
    "findings": [finding("broken_link", "low", ["a.md"], "")],
}
FAILED = new_event("closeout", "", NOW, "wall", {"failed": True})


def test_all_is_well(catalog):
    found = health(status(catalog), NOW, **WELL)
    assert (found.level, set(found.lights.values()), found.concerns) == ("ok", {"ok"}, [])


@pytest.mark.parametrize(
    ("change", "light", "level", "name"),
    [
        ({"index": IndexState(Progress("idle", problem="No model"))}, "index", "alert", "index_failed"),
        ({"index": IndexState(Progress("paused", 1, 9, 2, model="any"))}, "index", "warning", "embedding_paused"),
        ({"index": IndexState(resident=False)}, "index", "off", "no_resident"),
        ({"git": GitState()}, "git", "off", "no_git"),
        ({"git": GitState(True, 2)}, "git", "warning", "uncommitted"),
        ({"git": GitState(True, 2), "closeout": FAILED}, "git", "alert", "closeout_failed"),
        ({"agent": new_event("use", "", NOW - 9 * 86_400, "codex")}, "agents", "warning", "agents_silent"),
        ({"findings": [finding("secret", "high", ["a.md"], "")]}, "audit", "alert", "secret"),
        ({"findings": [finding("review_due", "medium", ["a.md"], "")]}, "audit", "warning", "findings"),
    ],
)
def test_each_light_that_is_not_green_has_a_cause_and_a_cure(catalog, change, light, level, name):
    found = health(status(catalog), NOW, **WELL | change)
    (concern,) = found.concerns
    assert (found.lights[light], concern.name) == (level, name)
    assert found.level == ("ok" if level == "off" else level)
    assert name in CURES or "`memwall " in CAUSES[name](**concern.facts)


def test_a_full_layer_comes_first_and_points_at_its_groups(catalog, write):
    write(".memwall/config.toml", "[capacity]\nprocedural = 2\n")
    write("cases/a.md", "Open the vent last.")
    catalog.vault.reload_config()
    parts = WELL | {"git": GitState(True, 1), "findings": [finding("promotable", "medium", ["cases/a.md"], "")]}
    assert [concern.name for concern in health(status(catalog), NOW, **parts).concerns] == [
        "layer_promotable",
        "uncommitted",
        "findings",
    ]


@pytest.mark.parametrize(
    ("kind", "severity", "level"),
    [
        ("layer_full", "high", "alert"),
        ("file_cut", "high", "alert"),
        ("promotable", "medium", "warning"),
        ("proposal", "high", "warning"),
        ("sync_conflict", "low", "ok"),
    ],
)
def test_the_audit_light_has_the_colour_of_the_worst_finding(catalog, kind, severity, level):
    queue = [finding(kind, severity, ["a.md"], ""), *WELL["findings"]]
    assert health(status(catalog), NOW, **WELL | {"findings": queue}).lights["audit"] == level


def test_the_last_agent_is_found_behind_the_person_s_own_events(catalog):
    events = [new_event("use", "a.md", NOW - 1e9 + n, "codex" if n == 0 else "cli") for n in range(300)]
    catalog.add_events(events)
    assert last_agent_event(catalog).actor == "codex"


def test_git_state_counts_notes_only(catalog, write, git):
    git("init")
    write("a.md", "A note.")
    write("draft.txt", "Not one.")
    assert git_state(catalog) == GitState(tracked=True, waiting=1)
