from hypothesis import given
from hypothesis import strategies as st

from memwall.text.passages import SIZE, passages

FILLER = "The kiln cools slowly overnight. " * 9


def test_a_passage_knows_its_line_and_its_headings():
    body = f"# Pottery\n\n{FILLER}\n\n## Glaze\n\n{FILLER}\n\n{FILLER}\n\n## Clay\n\n{FILLER}"
    found = passages("Pottery", body, first_line=4)
    assert [(one.line, one.heading) for one in found] == [
        (4, ""),
        (8, "Pottery"),
        (12, "Pottery > Glaze"),
        (14, "Pottery"),
    ]


def test_a_comment_in_a_code_fence_is_no_heading():
    found = passages("t", f"```sh\n{FILLER}\n# comment\n{FILLER}\n{FILLER}\n```")
    assert len(found) > 1 and {one.heading for one in found} == {""}


def test_images_comments_and_addresses_are_not_embedded():
    body = f"Seed ![](data:image/png;base64,{'QUJD' * 5000}) %% aside %% [tray](https://example.com/a)"
    assert [one.meaning for one in passages("t", body)] == ["Seed ![]() [tray]"]


def test_a_very_long_line_is_covered_to_its_end():
    for line in ("word " * 2000, "字" * 10_000, "a-" * 5000):
        found = passages("t", line + "end")
        assert found[-1].text.endswith("end") and {one.line for one in found} == {1}
        assert max(len(one.text.encode()) for one in found) <= 2 * SIZE


def test_the_title_stands_in_for_a_missing_body_and_is_otherwise_not_embedded():
    assert passages("Seed tray", "\n")[0].meaning == "Seed tray"
    assert passages("One", FILLER, 1)[0].key == passages("Other", FILLER, 9)[0].key


@given(
    st.lists(st.sampled_from(["# a", "## b c", "", "```", "word. " * 50, "句子。" * 70, "x y", "- item", "z-" * 300]))
)
def test_no_character_is_lost_and_every_line_number_holds(lines):
    found = passages("", "\n".join(lines))
    assert "".join("".join(one.text for one in found).split()) == "".join("".join(lines).split())
    for one in found:
        assert all(not text or text in lines[one.line - 1 + at] for at, text in enumerate(one.text.split("\n")))
