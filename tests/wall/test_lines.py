import importlib
import pkgutil
import string

from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

import memwall_tui.wall
from memwall_tui.wall.look.glyphs import to_ascii
from memwall_tui.wall.look.lines import fit, fit_line, plain, width_of, wrap
from memwall_tui.wall.look.markdown import markdown_lines
from memwall_tui.wall.look.meters import bar, columns, compact
from memwall_tui.wall.phrase import Phrase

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


def test_every_translation_asks_only_for_what_the_english_is_given():
    def fields(text):
        return {name for _, name, _, _ in string.Formatter().parse(text) if name}

    def phrases(value):
        if isinstance(value, Phrase):
            yield value
        elif isinstance(value, dict | tuple):
            for item in value.values() if isinstance(value, dict) else value:
                yield from phrases(item)

    def constants(module):
        return {name: value for name, value in vars(importlib.import_module(module)).items() if name.isupper()}

    modules = pkgutil.walk_packages(memwall_tui.wall.__path__, "memwall_tui.wall.")
    found = [phrase for module in modules for phrase in phrases(constants(module.name))]
    assert len(found) > 200
    for phrase in found:
        assert all(form and fields(form) <= fields(phrase) | {"n"} for form in phrase.forms.values()), phrase
