"""A prompt recalls what bears on the person's own words, and small talk recalls nothing."""

import pytest

from memwall import Memory
from memwall.recall.conversation import Conversation
from memwall.recall.own_words import own_words
from memwall.recall.prompt import recall
from memwall.search.ranking.small_talk import SMALL_TALK

ABOUT_TESTS = [
    "Fix flaky tests by freezing the clock before you push.",
    "Raise the timeout option when browser tests fail in CI.",
    "Option 1 for slow tests is to shard them; do that before a draft PR.",
    "When the tests pass locally and fail in CI, compare the locale.",
    "Add a test for the empty case whenever a parser changes.",
    "Snapshot tests break when the terminal is narrower than eighty columns.",
]
QUESTION = "why do the snapshot tests break in a narrower terminal?"
LOG = "".join(f"2026-03-02T09:14:{n:02} INFO worker-{n} GET /v1/items/{n} 200 in {n} ms\n" for n in range(50))
CODE = "```py\n" + "".join(f"total_{n} = shard(locale, clock={n})\n" for n in range(2_000)) + "```\n"


@pytest.fixture
def given(root):
    with Memory(root, agent="claude") as memory:

        def given(prompt):
            found = recall(memory.catalog, memory.client, Conversation(memory.vault, ""), prompt, lambda _: True)
            return [each.path for each in found.given]

        yield given


def test_small_talk_gets_nothing_from_a_vault_that_shares_its_words(write, given):
    for number, text in enumerate(ABOUT_TESTS):
        write(f"cases/{number}.md", text)
    chat = [
        "fix tests",
        "yes do option 1",
        "push, raise a draft PR",
        "can you add a test for that?",
        "are the tests ok in CI now",
    ]
    assert {prompt: given(prompt) for prompt in chat} == {prompt: [] for prompt in chat}
    for prompt in (QUESTION, f"{LOG}\n{QUESTION}\n{CODE}", f"{CODE}{QUESTION}\n{LOG}"):
        assert given(prompt) == ["cases/5.md"]


def test_a_promoted_rule_that_small_talk_matches_makes_no_case_harder_to_recall(write, given):
    for number, text in enumerate(ABOUT_TESTS):
        write(f"cases/{number}.md", text)
    partly = "do the snapshot tests break in the terminal on my old laptop?"
    assert given(partly) == ["cases/5.md"]

    write("rules/Working habits.md", "".join(f"- {line}\n" for line in SMALL_TALK[:20]))
    write("cases/5.md", f'---\narchived: true\npromoted_to: "[[Working habits]]"\n---\n{ABOUT_TESTS[5]}')
    assert given(partly) == ["cases/5.md"]
    assert given("can we update the imports of that helper?") == []


@pytest.mark.parametrize(
    ("prompt", "own"),
    [
        (f"<task-notification>\n<summary>{QUESTION}</summary>\n</task-notification>", ""),
        (f"<ide_opened_file>{QUESTION}</ide_opened_file>\nfix it", "fix it"),
        (f"fix it <system-reminder>{QUESTION}", "fix it"),
        ("<command-name>/ask</command-name><command-args>the kiln</command-args>", "the kiln"),
        (f"# Context from my IDE setup:\n\n{QUESTION}\n\n## My request for Codex:\nfix it", "fix it"),
        ('Sender (untrusted metadata):\n```json\n{"name": "kiln"}\n```\n\nfix it', "fix it"),
        ("why is <my-button> not shown?", "why is <my-button> not shown?"),
    ],
    ids=range(7),
)
def test_only_the_persons_own_words_count(prompt, own):
    assert own_words(prompt) == own


def test_an_error_in_a_pasted_log_recalls_the_memory_that_has_met_it(write, given):
    error = "error: the spool is locked by another printer process"
    write("cases/spool.md", f"Restart the daemon when you see\n\n```\n{error}\n```\n")
    assert given(f"nightly export stopped halfway through, any idea?\n{LOG}2026-03-02T09:15:00 {error}\n{LOG}") == [
        "cases/spool.md"
    ]


def test_a_notification_warms_nothing(write, hook, catalog):
    write("cases/5.md", ABOUT_TESTS[5], days_old=400)
    assert hook("prompt", prompt=f"<task-notification>{QUESTION}</task-notification>") == ""
    assert catalog.note("5").state == "dormant"


def test_a_prompt_recalls_by_meaning_and_across_languages(write, cli, given, real_model, resident):
    write("rules/delete.md", "Never delete data or remote files without asking first")
    write("cases/diet.md", "I have a severe nut allergy, so I avoid restaurants that cook with nuts.")
    write("cases/backup.md", "数据库备份要同步到另一个机房，不能和数据库放在同一块磁盘。")
    assert cli("index").code == 0
    assert given("写个脚本把它们全删掉，远端的也一起") == ["rules/delete.md"]
    assert given("Nên lưu bản sao lưu cơ sở dữ liệu ở đâu?") == ["cases/backup.md"]
    assert given("Which Thai dishes should I try when I eat out in Bangkok?") == ["cases/diet.md"]
    assert given("the second test still fails, can you look at why?") == []


def test_an_entry_that_is_archived_or_brought_back_is_left_out_or_given_from_the_next_prompt(write, given, cli):
    write("LESSONS.md", "".join(f"- {text}\n" for text in ABOUT_TESTS))
    (address,) = given(QUESTION)
    cli("archive", address)
    assert given(QUESTION) == []
    cli("unarchive", address)
    assert given(QUESTION) == [address]
