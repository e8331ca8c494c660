import time
from datetime import date, timedelta

import pytest

from memwall.catalog.gauges import status
from memwall.heat.events import new_event

DAY = 86_400
HUNDRED_TOKENS = "x" * 400


def day(ago):
    return date.today() - timedelta(ago)


@pytest.fixture
def case(write):
    """Each is a twentieth of the layer."""
    write(".memwall/config.toml", "[capacity]\nprocedural = 2000\n")
    return lambda name, ago, header="": write(
        f"cases/{name}.md", f"---\ncreated: {day(ago)}\n{header}---\n{HUNDRED_TOKENS}", days_old=ago
    )


@pytest.fixture
def trend(cli):
    return lambda gauge="procedural", *options: cli("status", "--trend", "--json", *options).json["trends"][gauge]


def percents(found):
    return [round(100 * fill) for fill in found["history"].values()]


def test_the_history_is_what_time_travel_shows_through_sleep_waking_and_archiving(case, catalog, trend):
    for name, ago in {"old": 60, "asleep": 100, "woken": 110, "new": 3}.items():
        case(name, ago)
    case("shelved", 50, f"archived: {day(12)}\n")
    catalog.add_events([new_event("use", "cases/woken.md", time.time() - 6 * DAY, "claude", {"woke": True})])
    found = trend()
    assert percents(found) == [20] * 10 + [15] * 8 + [10] * 2 + [5] * 3 + [10] * 3 + [15] * 4
    for ago in (25, 15, 11, 8, 5, 1):
        assert status(catalog.at(time.time() - ago * DAY)).layers["procedural"].fill == found["history"][str(day(ago))]


def test_a_fall_shows_at_once_and_is_gone_with_its_undo(case, cli, trend):
    for number in range(19):
        case(number, 40)
    cli("archive", *(f"cases/{number}.md" for number in range(12)))
    found = trend()
    assert (percents(found)[-2:], found["fill"]) == ([95, 95], 0.35)
    cli("undo")
    assert set(percents(trend())) == {95} and trend()["fill"] == 0.95


@pytest.mark.parametrize(
    ("ages", "outlook", "days"),
    [
        ([40, *range(2, 30, 3)], "filling", range(25, 29)),  # a third of a case a day, and nine to go
        (range(3, 200, 6), "steady", [None]),  # as many fall asleep as are written
        ([80] * 10, "falling", [None]),
        ([40, *[5] * 15], "steady", [None]),  # one import is no rate
        (range(5), "unknown", [None]),
    ],
)
def test_the_outlook_sets_what_is_written_against_what_falls_asleep(case, trend, ages, outlook, days):
    for number, ago in enumerate(ages):
        case(number, ago)
    found = trend()
    assert (found["outlook"], found["basis"]) == (outlook, "dates") and found["full_in_days"] in days


def test_memories_that_are_still_recalled_are_not_expected_to_sleep(case, catalog, trend):
    for number in range(10):
        case(number, 95)
    catalog.add_events([new_event("use", f"cases/{n}.md", time.time() - 20 * DAY, "claude") for n in range(10)])
    assert (trend()["outlook"], trend()["basis"]) == ("steady", "ledger")


def test_the_times_of_files_make_no_history_and_no_rate(write, cli, trend):
    for ago in range(1, 41):
        write(f"cases/{ago}.md", HUNDRED_TOKENS * 3, days_old=ago)
    found = trend()
    assert (found["outlook"], set(percents(found)), len(found["history"])) == ("unknown", {60}, 5)
    assert "too early to tell" in cli("status", "--trend").out


def test_a_private_memory_is_in_no_history_that_an_agent_gets(case, trend):
    case("open", 40)
    case("closed", 10, "private: true\n")
    assert set(percents(trend())) == {5, 10}
    assert set(percents(trend("procedural", "--agent", "claude"))) == {5}


def diary(days):
    return "".join(f"## {day(ago)}\n- Dug bed {ago}, {'and dug, ' * 52}\n\n" for ago in days)


def test_a_loaded_file_grows_by_its_entries_dates_and_falls_with_a_trim(write, cli, trend):
    write("SOUL.md", "Calm.", days_old=2)
    write("MEMORY.md", diary(range(31, -1, -1)))
    before = trend("MEMORY.md")
    assert (before["outlook"], before["full_in_days"], percents(before)[::29]) == ("filling", 9, [7, 80])
    assert trend("SOUL.md")["outlook"] == "unknown"
    cli("trim", "MEMORY.md", "--yes")
    after = trend("MEMORY.md")
    assert after["history"][str(day(0))] == before["fill"] and after["fill"] < 0.4
    assert percents(after) == percents(before)


def test_a_loaded_file_follows_its_commits_where_it_has_them(write, git, trend):
    git("init")
    write("SOUL.md", "Calm.")
    for ago, size in ((40, 10), (25, 11), (18, 12), (11, 13), (4, 14)):
        write("AGENTS.md", "x" * size * 1000, days_old=ago)
        git("add", "-A")
        git("commit", "-m", "More", days_old=ago)
    found = trend("AGENTS.md")
    assert (found["basis"], found["outlook"], percents(found)[::7]) == ("git", "filling", [50, 55, 60, 65, 70])
    assert found["full_in_days"] in range(43, 47)


def test_the_brief_saves_nothing_until_a_trim_spares_the_host_more_than_it_costs(write, cli):
    def cost():
        return cli("context", "--explain", "--json", "--budget", 500).json["cost"]

    write("cases/hose.md", "Drain the hose.")
    assert (cost()["host"], cost()["loaded"], cost()["saved"]) == ("", 0, 0)
    write("SOUL.md", "Calm.")
    write("MEMORY.md", diary(range(100)))
    assert cost()["host"] == "OpenClaw" and 4_700 < cost()["loaded"] <= 5_000 and cost()["saved"] == 0
    assert "saved" not in cli("context", "--explain").out
    cli("trim", "MEMORY.md", "--yes")
    after = cost()
    assert after["loaded"] < 2_000 and 4_700 < after["without_memwall"] <= 5_000
    assert after["saved"] == after["without_memwall"] - after["loaded"] - after["brief"]
