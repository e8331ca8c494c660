import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memwall.text.dates import day_of
from memwall.vault.config import Config
from memwall.vault.entries import pieces_of, read_entry
from memwall.vault.entries.cutting import split
from memwall.vault.note import read_note


@pytest.fixture
def read(root):
    def read(text, path="MEMORY.md", config=""):
        file = root / ".memwall/config.toml"
        file.parent.mkdir(exist_ok=True)
        file.write_text(config)
        settings = Config(file)
        note = read_note(path, text if isinstance(text, bytes) else text.encode(), settings)
        return [read_entry(piece, path, note, settings) for piece in pieces_of(path, note, settings)]

    return read


def told(entries):
    return [" ".join(filter(None, (e.kind, e.created and day_of(e.created), e.title))) for e in entries]


RULE = "### Push rule (2026-03-01)\n**Push after each change.**\n" + "".join(f"- point {n}\n" for n in range(5))
RECORD = """\
## [LRN-20260310-002] correction

**Logged**: 2026-03-11T12:00:00
**Priority**: high

### Summary
The shop is built with pnpm

### Details
- npm rewrote the lockfile
- the build broke

### Suggested Action
Look for a lockfile before installing.
"""
SHAPES = {
    "- Vent the kiln\n\n**Preferences:**\n- None yet": ["workflow Vent the kiln"],
    "Taken from [LRN-20260101-001].\n## Format\n- Dates are ISO\n"
    "## Entry format\nOne line.\n### Kiln\n- Vent it last": [
        "workflow Taken from [LRN-20260101-001]",
        "workflow Format: Dates are ISO",
        "workflow Kiln: Vent it last",
    ],
    "## Lessons\n### 2026-03-02: Type names\n- cast it\n- read the types": ["case 2026-03-02 Type names"],
    "## Lessons\n- 2025-01-05 Prime the pump.\n- (2026-02-03) Bleed the radiators.\n- 05-18 Sweep the flue": [
        "case 2025-01-05 Prime the pump",
        "case 2026-02-03 Bleed the radiators",
        "case 05-18 Sweep the flue",
    ],
    f"{RULE}\n**Why:** work was lost.": ["rule 2026-03-01 Push rule"],
    f"{RULE}**Why:** work was lost.": ["rule 2026-03-01 Push rule"],
    "## 推送规则\n**改完就推送**\n\n- 甲\n- 乙\n- 丙\n- 丁\n\n**原因：** 丢过代码": ["rule 推送规则"],
    "## Deploy\n1. Tag it\n```sh\ngit tag\n```\n2. Push it": ["workflow Deploy"],
    "## Release checklist\n- [ ] bump\n- [ ] tag": ["workflow Release checklist"],
    "## Key decisions\n1. Postgres for orders\n2. Plain SQL only": [
        "decision Postgres for orders",
        "decision Plain SQL only",
    ],
    "## Staging\n- Listens on 7001\n- The key (expires 2031-02-01) is old": [
        "workflow Staging: Listens on 7001",
        "workflow Staging: The key (expires 2031-02-01) is old",
    ],
    "## 2026-03-01\n- streak: 47 days\n- 迁移失败。**教训: 先备份**\n- [ ] call the plumber\n"
    "### Decisions\n- Fire at cone 6": [
        "daily 2026-03-01 streak: 47 days",
        "case 2026-03-01 迁移失败。教训: 先备份",
        "loop 2026-03-01 call the plumber",
        "decision 2026-03-01 Fire at cone 6",
    ],
    "## Lessons\n### 2026-03-01\n- Vent the kiln last": ["case 2026-03-01 Vent the kiln last"],
    "## Recent Achievements\n- ✅ Shipped the importer\n## To-do\n- [x] Order more clay\n- Renew the domain": [
        "daily Shipped the importer",
        "daily Order more clay",
        "loop Renew the domain",
    ],
    "[GOTCHA] Seconds, not millis\nLesson: pin the compiler": ["case Seconds, not millis", "case pin the compiler"],
    "- Mistake: forgot the env\n- Rule: load it\n- Mistake: wrong branch\n- Fix: look": [
        "case forgot the env",
        "case wrong branch",
    ],
    "## Flaky login\n### Problem\nIt fails at midnight.\n### Fix\nFreeze the clock.": ["case Flaky login"],
    "| Date | Mistake | Fix |\n|-|-|-|\n| 2026-01-02 | Guessed the API | Read |\n\n"
    "## Hosts\n| a | b |\n|-|-|\n| 1 | 2 |": [
        "case 2026-01-02 Guessed the API",
        "workflow Hosts",
    ],
    "**Preferences:**\n- Tea\n- Short answers": ["identity Preferences: Tea", "identity Short answers"],
    "Never deploy on:\n- Fridays\n- holidays": ["workflow Never deploy on: Fridays; holidays"],
    "Likes green tea.\n§\nRuns Debian.": ["workflow Likes green tea", "workflow Runs Debian"],
    "## 👤 用户偏好\n- 回复用中文\n## 一、经验教训\n1. 时间戳是秒\n2. 接口已下线\n## 2026年2月3日\n- 完成了导入器": [
        "identity 回复用中文",
        "case 时间戳是秒",
        "case 接口已下线",
        "daily 2026-02-03 完成了导入器",
    ],
    "## Quy ước đặt tên\n- Viết thường\n## Ngày 25/03/2026\n- Đã nhập xong\n- Bài học: xem múi giờ": [
        "rule Quy ước đặt tên: Viết thường",
        "daily 2026-03-25 Đã nhập xong",
        "case 2026-03-25 xem múi giờ",
    ],
    "- **Name:**\n- **Pronouns:** _(optional)_\n- None yet\n<!--\n- example\n-->\n- Runs a studio\n\n"
    "*Last updated: 2026-01-02*": ["workflow Runs a studio"],
    "# Memory\nThis file is read at each start.\n\n- [Kiln](kiln.md) — firing\n- Build with make": [
        "note This file is read at each start",
        "workflow Build with make",
    ],
    "## Billing builds only with the old compiler\n## Open items": [
        "workflow Billing builds only with the old compiler"
    ],
}


def test_each_shape_is_cut_titled_dated_and_given_its_kind(read):
    assert {text: told(read(text)) for text in SHAPES} == SHAPES


def test_a_record_is_one_case_whose_lesson_is_its_action(read):
    opening = "# Learnings\n\nWhat went wrong.\n\n## Format\n```\n## [LRN-YYYYMMDD-XXX]\n```\n\n"
    first, second = read(
        f"{opening}{RECORD}\n---\n## [FEAT-20260312-001] csv\n### Summary\nExport it", ".learnings/A.md"
    )

    assert told([first, second]) == ["case 2026-03-11 The shop is built with pnpm", "loop 2026-03-12 Export it"]
    assert (first.importance, first.summary, first.body) == (
        4,
        "Look for a lockfile before installing.",
        RECORD.strip(),
    )


def test_the_summary_of_a_case_is_its_whole_lesson_though_the_line_is_wrapped(read):
    [entry] = read(
        "## Play it first\n- **Context**: it felt jerky\n- **Rule**: treat a choice as\n  provisional", "lessons.md"
    )

    assert (entry.kind, entry.summary) == ("case", "treat a choice as provisional")


def test_a_superseded_preference_is_archived_and_is_still_the_same_text(read):
    text = "<!-- observed: 2026-01-05 | status: {} -->\n\n- Always use npm.\n\n<!-- status: active -->\n- Use pnpm."
    before, after = (read(text.format(status), "USER.md") for status in ("active", "superseded"))

    assert [(entry.archived, entry.body_line) for entry in after] == [(True, 1), (False, 5)]
    assert told(after) == ["identity 2026-01-05 Always use npm", "identity Use pnpm"]
    assert before[0].prose_hash == after[0].prose_hash


def test_only_files_named_or_declared_for_it_are_collections(read):
    text = "- Prime the pump\n- Vent the kiln"
    many = [
        "USER.md",
        "TOOLS.md",
        "a/lessons.md",
        "01-Lessons_Learned.md",
        "docker-gotchas.md",
        "踩坑记录.md",
        "bài học.md",
    ]
    single = ["a/USER.md", "tools-dev-plan.md", "knowledge-vs-memory.md", "piano-lessons.md", "思维工具.md"]
    single += ["cases/2026-01-05-pitfalls.md", "考研备考经验.md", "a/memory.md"]

    assert [path for path in many + single if read(text, path)] == many
    assert not read(f"---\nentries: false\n---\n{text}") and read(f"---\nentries: true\n---\n{text}", "a.md")
    assert read(text, "kept/a.md", 'collections = ["kept"]')
    assert not read(text, "a/lessons.md", '[folders]\n"a" = "note"')
    assert not read("# Index\n> One line each.\n\n- [Kiln](kiln.md) — firing\n- [Clay](clay.md)")


def test_the_config_outranks_a_label_and_a_cold_file_stands_for_its_source(read):
    text = "- Lesson: prime the pump\n- Vent the kiln"

    assert [entry.kind for entry in read(text, config='[folders]\n"MEMORY.md" = "project"')] == ["project"] * 2
    cold = read(f"---\ntrimmed_from: USER.md\n---\n{text}", "daily/cold.md", 'private = ["USER.md"]')
    assert [(entry.kind, entry.private) for entry in cold] == [("case", True), ("identity", True)]


ROWS = ["- w", "  - w", "* w:", "w", "w:", "1. w", "", "", "```", "---", "\tw", "- [ ] w", "## Part", "### Fix", "§"]
ROWS += ["**Why:** w", "- Problem: w", "**w**", "> w", "| w | w |", "|-|-|", "<!-- status: active -->", "## Lessons"]
ROWS += ["Lesson: w", "# Top", "## 2026-01-05", "1、w", "•w", "##Part", "\u3000- w", "\xa0"]


@settings(max_examples=80)
@given(st.lists(st.sampled_from(ROWS), max_size=25), st.data())
def test_pieces_hold_each_word_once_and_an_edit_changes_only_its_own(rows, data):
    numbers = iter(range(100, 999))
    text = re.sub(r"\bw\b", lambda _: f"w{next(numbers)}", "\n".join(rows))
    pieces, words = split(text), re.findall(r"w\d+", text)

    assert re.findall(r"w\d+", " ".join(piece.text for piece in pieces)) == words
    assert all(one.end < other.line for one, other in pairwise(pieces))
    assert all(piece.text.count("\n") == piece.end - piece.line for piece in pieces)
    if words:
        word = data.draw(st.sampled_from(words))
        edited = split(text.replace(word, "changed"))
        assert edited == [piece._replace(text=piece.text.replace(word, "changed")) for piece in pieces]
