from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from memwall_tui.wall.look.glyphs import to_ascii
from memwall_tui.wall.look.lines import fit, fit_line, plain, width_of, wrap
from memwall_tui.wall.look.markdown import markdown_lines
from memwall_tui.wall.look.meters import bar, columns, compact

texts = st.text("ab đế厨房，●╭⠂[]", max_size=40)
widths = st.integers(4, 30)


@given(texts, texts, widths)
def test_fitting_takes_exactly_its_cells(first, second, width):
    assert cell_len(fit(first, width, "right")) == width
    assert width_of(fit_line([(first, "hot"), (second, "")], width)) == width


@given(texts, widths)
def test_wrapping_loses_only_spaces(text, width):
    lines = wrap([(text, "")], width, indent=2)
    assert all(width_of(line) <= width for line in lines)
    assert "".join(map(plain, lines)).replace(" ", "") == text.replace(" ", "")


@given(texts)
def test_folding_to_ascii_keeps_the_width(text):
    assert to_ascii(text).isascii() and len(to_ascii(text)) == cell_len(text)


@given(st.text("#*->`|[]!x 1.\n厨", max_size=80))
def test_any_markdown_renders(body):
    assert all("\n" not in plain(line) for line in markdown_lines(body, 20))


def test_markdown_keeps_its_shape():
    body = "## Jobs\n\n- [x] sow\n- [ ] thin\n  1. twice\n\n```\n# kept\n```\n\n| a | b |\n|-|-|\n| 1 | <b> |"
    shown = [plain(line).rstrip() for line in markdown_lines(body, 20)]
    assert shown == ["Jobs", "", "✓ sow", "○ thin", "  1. twice", "", "│ # kept", "", "a │ b", "──┼────", "1 │ <b>"]


def test_meters():
    assert [plain(bar(fill, 4, "ok")) for fill in (0, 0.01, 0.5, 3)] == ["····", "■···", "■■··", "■■■■"]
    assert columns([0, 0.01, 1, 2], height=2) == ["   █", " ▁██"]
    assert list(map(compact, (460, 4_900, 19_000, 999_999))) == ["460", "4.9k", "19k", "1M"]


def test_a_line_end_is_kept_unless_it_only_wraps_a_sentence():
    long = "The kiln must be left to cool for a whole day before its door is"
    body = f"{long}\nopened.\nShort\nlines\n\n{long}\n**Why:** it cracks"
    shown = [plain(line) for line in markdown_lines(body, 100)]
    assert shown == [f"{long} opened.", "Short", "lines", "", long, "Why: it cracks"]
