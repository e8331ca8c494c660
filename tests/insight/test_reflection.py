import time

import pytest

from memwall.insight.reflection import report
from memwall.insight.reflection.themes import reflect
from memwall.insight.weekly import weekly_audit
from sample_cases import COMPOST, KILN, contents, write_cases

OTHERS = (
    "the train was late|a fuse blew|rent goes up|her flight lands at noon|paint dries slowly|bees swarmed|tea is out"
)


def theme(found, word):
    return next(theme for theme in found["themes"] if word in theme["label"])


@pytest.mark.parametrize("crowd", [(), ("kiln", "backups", "payments")], ids=["alone", "among others"])
def test_boilerplate_is_no_theme_and_the_runs_agree(write, cli, crowd):
    results = [title.lower() for title, _ in COMPOST] + OTHERS.split("|")
    for number, result in enumerate(results):
        write(f"notes/{number}.md", f"assistant: the result is {result}", days_old=2)
    write_cases(write, *crowd)
    runs = [cli("reflect", "--json").json for _ in range(3)]
    assert runs[0] == runs[1] == runs[2]
    assert sorted(theme(runs[0], "compost")["paths"]) == [f"notes/{number}.md" for number in range(5)]
    assert len(runs[0]["themes"]) == 1 + len(crowd)
    assert not any(word in found["label"] for found in runs[0]["themes"] for word in ("assistant", "result"))


def test_shares_trends_and_the_focus_are_told_plainly(write, cli):
    write("USER.md", "---\nfocus: the kiln\n---\nA potter.")
    kiln = write_cases(write, "kiln", days_old=40)
    write_cases(write, "compost", "payments", days_old=5)
    cli("show", kiln[0])
    found = cli("reflect", "--json").json
    assert [round(theme(found, word)["share"], 2) for word in ("compost", "thanh toán", "kiln")] == [0.5, 0.4, 0.1]
    assert theme(found, "kiln")["paths"] == kiln[:1]
    assert theme(found, "kiln")["trend"] == pytest.approx(-0.9)
    assert found["verdict"].startswith("Your focus, the kiln, had 10% of your attention, down from 100%. The rest went")
    assert "“compost” (50%)" in cli("reflect").out


def test_a_focus_that_had_no_attention_is_said_so_in_each_language(write, catalog):
    write("USER.md", "---\nfocus: [日语学习, 数据库备份]\n---\n")
    write_cases(write, "backups")
    found = reflect(catalog)
    assert [(focus.label, focus.share) for focus in found.focus] == [("日语学习", 0), ("数据库备份", 1)]
    assert "“日语学习”占了 0%" in report.verdict(found, "zh")
    assert "chiếm 0%" in report.verdict(found, "vi")


def test_a_days_log_is_shared_between_the_things_that_it_tells_of(write, cli):
    for day, ((compost, _), (kiln, _)) in enumerate(zip(COMPOST, KILN, strict=False), 1):
        write(time.strftime("%Y-%m-%d.md", time.localtime(time.time() - day * 86_400)), f"- {compost}\n- {kiln}\n")
    found = cli("reflect", "--json").json
    assert [(theme(found, word)["share"], len(theme(found, word)["paths"])) for word in ("compost", "kiln")] == [
        (0.5, 4)
    ] * 2


FEATURES = "Key watchers|Batch deletes|Version history|Child namespaces|Expiry sweeps"


def write_work_logs(write):
    """Logs from one template, of which some name their project in a heading and the others only by its initials."""
    for number, feature in enumerate(FEATURES.split("|")):
        day = time.strftime("%Y-%m-%d", time.localtime(time.time() - (number + 1) * 86_400))
        for loop, heading in enumerate((f"{feature} on agent-shelf-store", f"TRS {KILN[number % 4][0].lower()}")):
            steps = f"### Baseline\n- {number}0 tests\n\n### Results\n- {number}{loop} tests, none failing\n"
            write(f"memory/{day}-task-{loop}.md", f"# Nightly Task {loop} - {day}\n\n## {heading}\n\n{steps}")
        write(f"notes/{number}.md", f"# Tide Report Service gains {feature.lower()}\n\nIt shipped.", days_old=2)


def test_themes_are_projects_as_their_owner_writes_them_and_never_a_templates_title(write, catalog):
    write_work_logs(write)
    write_cases(write, "compost", "backups", "payments")
    found = reflect(catalog)
    assert {theme.label: len(theme.paths) for theme in found.themes} == {
        "Tide Report Service": 10,
        "agent-shelf-store": 5,
        "compost": 5,
        "数据库备份": 4,
        "cổng thanh toán": 4,
    }
    assert found.other.share == 0


def test_a_project_is_a_theme_and_one_that_is_most_of_the_work_is_several(write, catalog):
    write_cases(write, "compost", "kiln", fields="project: homestead")
    write_cases(write, "payments", "loner", fields="project: cửa-hàng")
    assert [theme.label for theme in reflect(catalog).themes] == ["cửa-hàng", "homestead: compost", "homestead: kiln"]


def test_a_saved_reflection_is_never_evidence_and_holds_nothing_private(write, cli, root):
    write_cases(write, "compost")
    write_cases(write, "kiln", fields="private: true")
    before, first = contents(root), cli("reflect", "--json").json
    saved = [cli("reflect", "--save", "--json").json["path"] for _ in range(3)]
    cli("show", saved[0])
    assert cli("reflect", "--json").json == first
    assert "compost" in (root / saved[0]).read_text() and "kiln" not in (root / saved[0]).read_text()
    assert "kiln" not in cli("reflect", "--json", "--agent", "claude").out
    for _ in saved:
        cli("undo")
    assert contents(root) == before


def test_a_quiet_period_and_another_time(write, cli):
    write_cases(write, "compost", days_old=100)
    assert cli("reflect").out == "Nothing was written or recalled in the last 30 days.\n"
    assert cli("reflect", "--save").code == 1
    assert "compost" in cli("reflect", "--days", 120).out
    assert "compost" in cli("reflect", "--now=-90d").out
    assert cli("reflect", "--days", 10**6).code == 2


def test_the_weekly_audit_reflects(write, catalog):
    write_cases(write, "compost")
    weekly_audit(catalog)
    assert catalog.events("reflect")[0].data["themes"] == [["compost", 1.0]]
