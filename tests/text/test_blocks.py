import pytest
from hypothesis import given
from hypothesis import strategies as st

from memwall.text.blocks import parse


def shape(text):
    return [(block.kind, block.depth, block.line, block.end, block.text) for block in parse(text).blocks]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_blocks_know_their_lines_their_nesting_and_their_text(line_end):
    text = "窑 wiring\n=====\n- [ ] test é\n  twice\n\t1. earth\n\n> ```sh\n> ls\n> ```\n\n| a |\n|---|\n| b |\n\n***\n"
    assert shape(text.replace("\n", line_end)) == [
        ("heading", 0, 1, 2, "窑 wiring"),
        ("item", 0, 3, 5, "test é\ntwice"),
        ("item", 1, 5, 5, "earth"),
        ("quote", 0, 7, 9, ""),
        ("code", 0, 7, 9, "ls"),
        ("table", 0, 11, 13, "| a |\n|---|\n| b |"),
        ("rule", 0, 15, 15, ""),
    ]


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("• sow\n• thin", [(0, "sow"), (0, "thin")]),
        ("*\xa0sow", [(0, "sow")]),
        ("# Jobs\n\t- sow\n\t\t- thin\n\t- reap", [(0, "sow"), (1, "thin"), (0, "reap")]),
        ("Jobs:\n    - sow\n    - thin", [(0, "sow"), (0, "thin")]),
        ("- sow\n\t\t\t- thin", [(0, "sow"), (1, "thin")]),
        ("1. sow\n  - thin\n2. reap", [(0, "sow"), (1, "thin"), (0, "reap")]),
        ("**Later**\n3. reap", [(0, "reap")]),
        ("<details>\n- sow\n</details>", [(0, "sow\n</details>")]),
        ("•sow\n● thin\n– reap", [(0, "sow"), (0, "thin"), (0, "reap")]),
        ("1、播种\n\u3000（1）间苗\n2.收割\n10）2025 年", [(0, "播种"), (1, "间苗"), (0, "收割"), (0, "2025 年")]),
        ("1、2、3 都试过\n3．14 是圆周率\n1.5 倍\n· ```", []),
        ("7001. That is the port.", []),
        ("    jobs:\n      - sow", []),
    ],
)
def test_lists_are_read_as_people_and_agents_write_them(text, items):
    assert [(block.depth, block.text) for block in parse(text).blocks if block.kind == "item"] == items


def test_a_box_is_no_link():
    text = "- [ ] a\n- [x] b\n- [/] c\n- [1](https://example.com)\n- [[d]]"
    assert [block.box for block in parse(text).blocks] == [" ", "x", "/", "", ""]


@pytest.mark.parametrize("text", ["Use pnpm\n---", "Use pnpm\nPin Node\n======"])
def test_a_ruler_under_facts_makes_no_heading_of_them(text):
    assert [block.kind for block in parse(text).blocks] == ["paragraph", "rule"]


@pytest.mark.parametrize("text", ["##\xa0Kiln\nx", "##Kiln\nx", "Kiln\n---\n\n- x", "Top\n===\n\nKiln\n---\nx"])
def test_headings_are_read_as_people_type_them(text):
    assert [block.text for block in parse(text).blocks if block.level == 2] == ["Kiln"]


def test_sections_cover_the_text_and_know_the_headings_above_them():
    document = parse("Intro\n# A\n### B\nb\n\nC\n----\n```\n# code\n```\n> # quoted")

    def outline(deepest):
        return [([above.text for above in part.trail], part.line, part.end) for part in document.sections(deepest)]

    assert outline(6) == [([], 1, 1), (["A"], 2, 2), (["A", "B"], 3, 5), (["A", "C"], 6, 11)]
    assert outline(2) == [([], 1, 1), (["A"], 2, 5), (["A", "C"], 6, 11)]


def test_blocks_nested_beyond_any_stack_can_be_walked():
    [outer] = parse("> - " * 2000 + "deep").outermost
    assert list(outer.walk())[-1].text == "deep"


MARGINS = ["", "", " ", "  ", "    ", "\t", "> ", "- ", "• ", "2. ", "- [ ] ", "# ", "1、", "•", "##", "\u3000"]
CONTENTS = ["w", "w", "é `w`", "\\*w", "[w]: a.md", "<p>w", "%% w", "| w |", "|-|", "", "```", "~~~ w", "---", "===="]
ROWS = st.lists(st.tuples(*[st.sampled_from(MARGINS)] * 2, st.sampled_from(CONTENTS)).map("".join), max_size=10)


@given(ROWS)
def test_every_word_lies_in_one_outermost_block_and_every_text_on_its_lines(rows):
    document = parse("\n".join(rows))
    covered = [number for block in document.outermost for number in range(block.line, block.end + 1)]
    assert covered == sorted(set(covered))
    assert {number for number, row in enumerate(rows, 1) if "w" in row} <= set(covered)
    assert sum((block.text + block.info).count("w") for block in document.blocks) == "".join(rows).count("w")
    assert len(document.without_code) == len("\n".join(rows))
    for block in document.blocks:
        assert all(block.line <= child.line <= child.end <= block.end for child in block.children)
        said = enumerate(block.text.split("\n"), block.text_line)
        assert all(line.strip() in rows[number - 1] for number, line in said if line.strip())
