import pytest
from hypothesis import given
from hypothesis import strategies as st

from memwall_tui.wall.look.lines import plain, width_of
from memwall_tui.wall.widgets.canvas import Canvas, segment


@pytest.mark.parametrize(
    ("glyphs", "rows"), [("braille", ["⠉⠉⠉", "⡇  "]), ("blocks", ["▀▀▀", "█  "]), ("ascii", ["```", "|  "])]
)
def test_dots_are_drawn_in_each_glyph_set(glyphs, rows):
    canvas = Canvas(3, 2, glyphs)
    for x, y in segment((-4, 0), (9, 0)) + segment((0, 4), (0, 20)):
        canvas.dot(x, y, "hot")
    assert [plain(line) for line in canvas.lines()] == rows


def test_a_sheet_changes_only_its_own_rows_and_keeps_the_ground():
    canvas = Canvas(4, 2)
    canvas.tint(1, {2: "hot/10"})
    still = canvas.lines()
    sheet = canvas.sheet()
    sheet.put(2, 1, "x", "bold")
    top, bottom = canvas.lines(sheet)
    assert top is still[0]
    assert ("x", "on hot/10 bold") in bottom
    assert canvas.lines() == still


@pytest.mark.parametrize("role", ["hot reverse", "hot underline", "hot on hot/25"])
def test_an_ink_that_shows_on_a_blank_ends_with_its_glyph(role):
    canvas = Canvas(3, 1)
    canvas.put(0, 0, "x", role)
    assert ("x", role) in canvas.lines()[0]


writings = st.lists(st.tuples(st.integers(-3, 12), st.text("a厨房e\u0301🧭\x1b[/]", max_size=6)), max_size=4)


@given(writings, writings)
def test_rows_keep_their_width_however_wide_characters_overlap(under, over):
    canvas = Canvas(10, 1)
    sheet = canvas.sheet()
    for layer, texts in ((canvas, under), (sheet, over)):
        for x, text in texts:
            layer.write(x, 0, text, f"hot/{x + 10}")
    (line,) = canvas.lines(sheet)
    assert width_of(line) == 10 and "\x1b" not in plain(line)
