"""What memwall parses itself takes any text. The long inputs here once took minutes, or all of the memory."""

import json
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from memwall.agents.hooks.outcome import outcome_of
from memwall.agents.hooks.protocol import read_call
from memwall.agents.hooks.shell import programs_run
from memwall.agents.hooks.touched import Touch, touched
from memwall.promotion.drafts.drafter.answer import read_answer
from memwall.recall.own_words import own_words
from memwall.recall.saving import states_something_lasting
from memwall.text.error_messages import error_words, telling_lines
from memwall.text.lesson import lesson_of
from memwall.vault.globs import file_glob, matches
from memwall.vault.trigger_file import Act, split_globs, triggered_in

quick = settings(max_examples=max(settings.default.max_examples // 3, 30))


def made_of(*pieces):
    return st.lists(st.sampled_from(pieces) | st.characters(codec="utf-8"), max_size=14).map("".join)


SHELL = made_of("cat ", "a.md", " > ", "<<E\n", "\nE\n", "cd ", "~", "$A", "A=", "bash -c ", *"'\"`;|&()\\* \0")
MARKDOWN = made_of(
    "Fix: ", "- ", "1、", "# ", "\n", "\n\n", "```", "**", "`", "word ", "。", ":", "Left out: 1-3", "---"
)
VALUES = st.recursive(st.none() | st.booleans() | st.integers() | SHELL, lambda inner: st.lists(inner, max_size=3))
INNER = st.dictionaries(st.sampled_from(["command", "file_path", "output", "stdout", "exit_code"]), VALUES)
KEYS = ["session_id", "cwd", "tool_name", "tool_input", "tool_response", "error", "transcript_path", "tool_use_id"]


def call_of(command):
    return read_call(json.dumps({"cwd": "/none", "tool_name": "Bash", "tool_input": {"command": command}}).encode())


@quick
@given(st.dictionaries(st.sampled_from(KEYS), VALUES | INNER), SHELL)
def test_a_call_with_any_values_names_whole_paths_and_an_output(sent, command):
    for call in (read_call(json.dumps(sent).encode()), call_of(command)):
        assert all(touch.file.startswith("/") for touch in touched(call, ""))
        assert (outcome := outcome_of(call)) is None or isinstance(outcome.output, str)


@quick
@given(made_of("*", "?", "[", "]", "!", "-", "{", "}", ",", "/", "\\", "a"))
def test_any_glob_can_be_tried_and_a_name_matches_its_own(name):
    rows = "".join(f"\n*\t{glob}\tnote.md" for glob in split_globs([name])).encode()
    assert {found.path for found in triggered_in(rows, Act([f"/{name}"], [name]))} <= {"note.md"}
    plain = "a" + name.replace("\\", "") + ".md"
    assert matches(plain, (name, file_glob(plain)))


@quick
@given(MARKDOWN)
def test_a_lesson_and_an_answer_hold_only_what_was_written(text):
    answer = read_answer(text)
    assert (answer.title + answer.text).count("word") <= text.count("word")
    assert "\n" not in (lesson := lesson_of(text)).line
    assert all(line in text for part in lesson.parts for line in part.splitlines() if "_" not in text)


@quick
@given(made_of("<skill>", "</skill>", "<", "error ", "\x1b[31m", "\r", "\n", "/a/b/", "0x1f", "[Image #1]"))
def test_a_prompt_never_grows_and_an_error_has_no_digits(text):
    assert len(own_words(text)) <= len(text)
    assert not any(set(word) & set("0123456789") for line in telling_lines(text) for word in error_words(line))


def test_a_here_document_of_any_length_is_passed_over():
    script = "cat <<'END-1' > a.md\r\n" + "rm b.md\r\n" * 50_000 + "END-1\r\nmake $((1 << 2))\r\n"
    assert [words[0] for words in programs_run(script)][:2] == ["cat", "make"]
    assert touched(call_of(script)) == [Touch("/none/a.md", True)]
    assert next(programs_run("cat <<a\n" * 50_000)) == ["cat"]


def test_long_repeats_take_no_longer_than_their_length():
    assert touched(call_of("A=x;" + "A=$A$A;" * 200 + "cat a.md")) == [Touch("/none/a.md", False)]
    assert touched(call_of("python 'a.md';" * 1_000)) == []
    assert states_something_lasting("Hello." + "\n" * 100_000 + "From now on, use tabs.")
    assert read_answer("# Rule\nVent it.\n\nLeft out: " + ",(#" * 30_000 + ", 2").left_out == {2}


def test_a_flood_of_one_complaint_is_cut_short_and_hides_no_other():
    flood = [f"error: no {''.join(letters)}" for letters in product("abcdefghijk", repeat=4)]
    lines = telling_lines("\n".join([*flood[:13_000], "fatal: the disk is gone", *flood[13_000:]]))
    assert len(lines) < 11_000 and {flood[0], "fatal: the disk is gone", flood[-1]} <= set(lines)
