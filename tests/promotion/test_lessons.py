"""What a memory teaches, and that it is still taught in the brief, a hook, a draft and after a promotion."""

import pytest

from fake_secrets import github_token
from memwall.promotion.drafts.draft import draft
from memwall.promotion.groups.find import groups
from memwall.text.lesson import lesson_of
from memwall.text.tokens import estimate_tokens
from memwall_tui.demo.build import build
from sample_cases import BACKUPS_ZH, COMPOST, PAYMENTS_VI, write_cases

STORY = "The upload stalled near the end, and nobody could tell why for most of a day. " * 20
UPLOADS = f"""# Uploads stall

## Problem

{STORY}

## What didn't work

- Always retry the whole file.

## Solution

Send large uploads in parts:

```sh
upload --part-size 8M
```

## Prevention

- Test with a file of 1 GB.
"""


def items(text):
    return [line.removeprefix("- ") for line in text.splitlines()]


@pytest.mark.parametrize(
    ("body", "line"),
    [
        (UPLOADS, "Send large uploads in parts: `upload --part-size 8M`"),
        (
            f"{STORY}\n\n## Reusable rule\n\nFor uploads:\n\n- split them\n- retry a part",
            "For uploads: split them; retry a part",
        ),
        (
            f"### Summary\n{STORY}\n### Suggested Action\nRaise the timeout.\n### Metadata\n- Tags: x",
            "Raise the timeout.",
        ),
        (f"{STORY}\n\n**教训：** 大文件要分片上传。", "大文件要分片上传。"),
        (f"{STORY}\n\n## Cách khắc phục\n\nChia tệp lớn thành nhiều phần.", "Chia tệp lớn thành nhiều phần."),
        (
            f"{STORY}\n\nAlways lock with `SELECT ... FOR UPDATE`. It helps.",
            "Always lock with `SELECT ... FOR UPDATE`.",
        ),
        ("Problem: it stalls. Fix: send parts.", "send parts."),
        (f"Reply briefly.\n\n**Why:** {STORY}\n\n**How to apply:** drop the summary.", "Reply briefly."),
        ("# Uploads\n\nIt stalled. Parts got through.", "It stalled. Parts got through."),
        (f"{STORY}\n\nAlways send large uploads in parts of 8 MB.", "Always send large uploads in parts of 8 MB."),
        (f"{STORY}\n\nNever:\n\n- Run the migration script during business hours.", ""),
        ("Check these when working with kilns.\n\n- Open the vent last.", "Open the vent last."),
    ],
    ids=range(12),
)
def test_the_lesson_is_chosen_over_the_story(body, line):
    assert lesson_of(body).line == line


def test_the_brief_the_index_and_a_hook_give_the_lesson(write, root, cli, hook):
    write("cases/uploads.md", UPLOADS)
    write("INDEX.md", "<!-- memwall:start -->\n<!-- memwall:end -->\n")
    cli("closeout")
    recalled = hook("prompt", prompt="the upload stalled near the end again")
    for text in (cli("context").out, (root / "INDEX.md").read_text(), recalled):
        assert ("--part-size 8M" in text, "nobody could tell" in text, "Always retry" in text) == (True, False, False)
    assert "1 GB" in recalled


def test_a_long_lesson_is_handed_over_within_its_tokens(write, hook):
    write(
        "cases/uploads.md", UPLOADS.replace("## Prevention", "Then check each part's sum.\n\n" * 200 + "## Prevention")
    )
    recalled = hook("prompt", prompt="the upload stalled near the end again")
    assert (estimate_tokens(recalled.partition("\n")[2]) <= 300, "1 GB" in recalled) == (True, True)


@pytest.mark.parametrize(
    ("subject", "cases"), [("compost", COMPOST), ("backups", BACKUPS_ZH), ("payments", PAYMENTS_VI)]
)
def test_a_draft_is_the_lesson_of_each_case_and_no_more(write, catalog, subject, cases):
    lines = items(draft(catalog, write_cases(write, subject)).text)
    assert [body in line for line, (_, body) in zip(lines, cases, strict=True)] == [True] * len(cases)


def test_one_line_pitfalls_keep_every_cure(write, cli):
    things = ["文档", "表格", "日历", "群聊", "审批", "邮件", "云盘", "考勤", "任务", "会议", "词典", "画板"]
    paths = [
        write(f"cases/{n}.md", f"旧版{thing}接口已经下线了，读取{thing}要改用新版{thing}接口，不然一直返回 404")
        for n, thing in enumerate(things)
    ]
    answer = cli("promote", *paths, "--dry-run", "--json").json
    assert [f"改用新版{thing}接口" in answer["text"] for thing in things] == [True] * 12
    assert answer["left_out"] == []


def test_a_repeated_lesson_comes_once_but_a_changed_number_is_another(write, catalog):
    said = [f"The staging gateway server listens on port {port}" for port in (7001, 7001, 7002)]
    paths = [write(f"cases/{n}.md", text).name for n, text in enumerate(said)]
    drafted = draft(catalog, paths)
    assert (items(drafted.text), drafted.left_out) == (said[1:], ())


def test_what_a_draft_leaves_out_is_named_and_stays_awake_unless_the_person_says(write, cli):
    paths = [*write_cases(write, "compost"), "cases/sensor.md"]
    write(paths[-1], f"Sign in to the compost sensor with {github_token()}")
    asked = cli("promote", *paths)
    assert (asked.code, "cases/sensor.md" in asked.err) == (3, True)
    done = cli("promote", *paths, "--yes", "--json").json
    assert (done["archived"], done["left_out"]) == (paths[:-1], paths[-1:])
    cli("undo")
    assert cli("promote", *paths, "--yes", "--archive-all", "--json").json["archived"] == paths


def test_a_promoted_case_still_arrives_with_its_rule_and_warms_only_that(write, cli, hook, catalog):
    write("cases/uploads.md", UPLOADS)
    write("cases/shelved.md", "---\narchived: true\n---\nThe upload stalled near the end.")
    paths = ["cases/uploads.md", *write_cases(write, "loner")]
    rule = cli("promote", *paths, "--title", "Habits", "--text", "Work in small steps.", "--yes", "--json").json["path"]
    recalled = hook("prompt", prompt="the upload stalled near the end again")
    assert ("--part-size 8M" in recalled, rule in recalled, "small steps" in recalled) == (True, True, True)
    assert "shelved" not in recalled
    assert [event.path for event in catalog.events("use")] == [rule]
    assert catalog.note("cases/uploads.md").state == "archived"


def test_a_checklist_rule_is_named_without_the_lesson_of_another_case(write, cli, hook):
    write("cases/uploads.md", UPLOADS)
    paths, points = ["cases/uploads.md", *write_cases(write, "loner")], "- Oil the hinge.\n- Send small parts."
    rule = cli("promote", *paths, "--title", "Habits", f"--text={points}", "--yes", "--json").json["path"]
    assert hook("prompt", prompt="the upload stalled near the end again").endswith(f"one case of the rule {rule}")


def test_every_draft_of_the_demo_holds_all_its_cases_and_invents_nothing(root, catalog):
    build(root, notify=lambda _: None)
    for group in groups(catalog):
        drafted = draft(catalog, group.paths)
        said = "".join(filter(str.isalnum, " ".join(text.body for text in catalog.texts(group.paths).values())))
        said += "".join(filter(str.isalnum, " ".join(note.title for note in catalog.notes(group.paths))))
        words = ("".join(filter(str.isalnum, word)) for word in drafted.text.replace("。", " ").split())
        assert (drafted.left_out, [word for word in words if word not in said]) == ((), [])
        assert estimate_tokens(drafted.text) <= drafted.budget


def test_a_title_that_tells_of_a_failure_hides_no_advice():
    body = f"# A failed firing leaves the vent shut\n\n{STORY}\n\nCheck the vent by hand before the next firing."
    assert lesson_of(body).line == "Check the vent by hand before the next firing."
    tried = f"# Kiln\n\n{STORY}\n\n## What still failed\n\nCheck the vent by hand before the next firing."
    assert lesson_of(tried).line == ""


def test_a_case_told_as_a_story_teaches_what_follows_the_story():
    body = f"# Shelf\n\n{STORY}\n\nThe shelves now stand on three posts each, which cannot rock.\n\nFour posts can."
    assert lesson_of(body, is_case=True).line == "The shelves now stand on three posts each, which cannot rock."
    assert lesson_of(body).line == ""


def test_a_paragraph_after_a_list_stays_apart_from_it():
    fix = "- Open the vent.\n- Wait an hour.\n\nThen unload from the top."
    assert lesson_of(f"## Problem\n\n{STORY}\n\n## Solution\n\n{fix}").parts == (fix,)


def test_a_sentence_that_a_list_interrupts_keeps_its_end():
    fix = (
        "When a firing of the big kiln has:\n- a cracked shelf\n- a vent left shut overnight\n\nlet it cool for a day."
    )
    assert lesson_of(f"{STORY}\n\n## Solution\n\n{fix}").line.endswith("overnight; let it cool for a day.")
