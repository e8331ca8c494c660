import json
import re

import pytest
from rich.color import ColorSystem

from memwall.vault.settings import user_config
from memwall_tui.wall.look.palette import Palette
from memwall_tui.wall.look.themes import ROLES, load_theme, theme_files
from memwall_tui.wall.settings import WallSettings, resolved
from memwall_tui.wall.view import VIEWS
from memwall_tui.wall.welcome import Welcome
from memwall_tui.wall.widgets.dialogs import Confirmation

AWKWARD = ["See [[/yard/map]]", "slice [i onward", "[/]", "- [x] done", "bell\x07 \x1b[31mred\x9b2J"]


@pytest.fixture
def notes(write):
    for number, title in enumerate(["Đèn bếp 厨房", "Drain the hose", "Oil the gate"]):
        write(f"cases/{number}.md", f"# {title}\n\nA lesson about {title}. [[{number + 1}]]", days_old=40 * number)


def styles(wall):
    return {segment.style for strip in wall.strips for segment in strip if segment.style}


async def test_awkward_titles_stay_text_in_every_view(open_wall, write):
    for number, title in enumerate(AWKWARD):
        write(f"cases/{number}.md", f"---\ntitle: {json.dumps(title)}\n---\n{title} [[0]]", days_old=80)
    async with open_wall(size=(200, 55)) as wall:
        for view in "12":
            await wall.press(view)
            assert all(title in wall.text for title in AWKWARD[:4])
        for key in ["*", "w", "j", "t", "escape", "G", "w", "l", "escape", "b", "escape", *"345671"]:
            await wall.press(key)
            assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f]", wall.text)


async def test_ascii_draws_nothing_else(open_wall, notes):
    async with open_wall(glyphs="ascii", language="zh") as wall:
        await wall.press("2")
        assert "Den bep ????" in wall.text
        await wall.press("1")
        for key in ["?", "escape", "]", "=", *"234567", "ctrl+p"]:
            await wall.press(key)
            assert wall.text.isascii()


async def test_every_view_survives_every_size(open_wall, notes):
    async with open_wall(size=(200, 55)) as wall:
        for size in [(80, 24), (40, 10)]:
            await wall.resize(*size)
            for number, place in enumerate(VIEWS, 1):
                await wall.press(str(number))
                assert f"{number} {place.label()}" in wall.text and "q quit  ? help" in wall.text
        await wall.press("1")
        assert "procedural ■" in wall.text
        await wall.resize(40, 2)
        assert wall.text.strip() == "● procedural 0% ● 1 ◐ 2 ○ 0 ▫ 0"
        for size in [(3, 1), (12, 6), (120, 36)]:
            await wall.resize(*size)
        assert "Star map" in wall.text


async def test_help_palette_and_footer_follow_remapped_keys(open_wall, notes, settings):
    settings('[wall.keys]\nwake = "W"\nview_2 = "m"\n')
    async with open_wall() as wall:
        await wall.press("m", "G", "w")
        assert "W wake" in wall.text and "m memories" in wall.text and "Woke" not in wall.text
        await wall.press("?")
        assert "In this view" in wall.text and re.search(r"W +wake +wake", wall.text)
        await wall.press("escape", "ctrl+p")
        await wall.type("wake\n")
        assert "Woke “Oil the gate”" in wall.text


async def test_the_footer_cuts_no_label_as_its_keys_change(open_wall, notes):
    async with open_wall(size=(160, 30), view="memories") as wall:
        await wall.press("1", "]", "=")
        assert "/ search  u undo  c closeout  [ past  ] future  b brief  q quit  ? help" in wall.text


async def test_a_narrow_footer_keeps_the_way_back_to_now_and_answers_a_click(open_wall, notes):
    async with open_wall(size=(80, 24), view="memories") as wall:
        await wall.press("]")
        footer = wall.text.splitlines()[-1]
        assert footer.endswith("= now  q quit  ? help")
        await wall.click(footer.index("now"), 23)
        assert "FUTURE" not in wall.text and "w wake" in wall.text


async def test_read_only_hides_and_refuses_changes(open_wall, notes, root):
    async with open_wall(view="memories", read_only=True) as wall:
        assert "read-only" in wall.text and "w wake" not in wall.text
        for key in "wac":
            await wall.press(key)
            assert "This wall is read-only." in wall.text
        await wall.press("/")
        await wall.type("gate\n")
        await wall.press("enter")
    assert not (root / ".memwall").exists() and "archived" not in (root / "cases/0.md").read_text()


async def test_theme_and_language_are_chosen_and_remembered(open_wall, notes):
    async with open_wall(size=(80, 24)) as wall:
        await wall.press("ctrl+t")
        await wall.type("day\n")
        assert {style.bgcolor.name for style in styles(wall)} >= {"#faf8f3"}
        await wall.press("L")
        await wall.type("zh\n")
        assert "遗忘曲线" in wall.text and "一切正常" in wall.text
    assert user_config().table["wall"] == {"theme": "daylight", "language": "zh"}


@pytest.mark.parametrize(
    ("file", "text", "told"),
    [
        ("themes/mine.toml", '[colors]\nhot = "lava"', "'lava'"),
        ("themes/mine.toml", "[colors", "cannot be read"),
        ("config.toml", '[wall]\nglyphs = "runes"', "'runes'"),
    ],
)
async def test_a_bad_theme_or_setting_is_reported_and_not_fatal(open_wall, notes, settings, file, text, told):
    settings('[wall]\ntheme = "mine"')
    settings(text, file)
    async with open_wall(size=(80, 24)) as wall:
        assert told in wall.notice and "Layers" in wall.text


def test_themes_are_whole_and_a_user_s_may_be_partial(settings):
    settings('dark = false\n[colors]\nhot = "#f00"', "themes/mine.toml")
    assert list(theme_files()) == ["colorblind", "control-room", "daylight", "phosphor", "terminal", "mine"]
    assert all(set(load_theme(name).colors) == set(ROLES) for name in theme_files())
    assert load_theme("mine").colors == load_theme("daylight").colors | {"hot": "#ff0000"}


def test_with_256_colours_the_selection_still_stands_out():
    style = Palette(load_theme("control-room"), rounded=True).style
    colors = [style(role).bgcolor.downgrade(ColorSystem.EIGHT_BIT).number for role in ("", "on selection")]
    assert colors == [233, 236]


async def test_no_color_uses_attributes_alone(open_wall, notes, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with open_wall(size=(80, 24), view="memories") as wall:
        found = styles(wall)
        assert all(color is None or color.is_default for style in found for color in (style.color, style.bgcolor))
        assert any(style.reverse for style in found)
        await wall.press("s", "down")
        assert any("next to sleep" in part.text and part.style.reverse for strip in wall.strips for part in strip)


@pytest.mark.parametrize(
    ("environment", "vault_language", "expected"),
    [
        ({"LANG": "vi_VN.UTF-8"}, "zh", ("vi", "braille", "on")),
        ({"LANG": "en_GB.utf8", "SSH_CONNECTION": "a"}, "zh", ("zh", "braille", "off")),
        ({"LANG": "zh_CN.GB18030"}, "en", ("en", "ascii", "on")),
        ({"LANG": "C", "LC_CTYPE": "C.UTF-8"}, "en", ("en", "ascii", "on")),
        ({"TERM": "linux"}, "en", ("en", "blocks", "on")),
    ],
)
def test_auto_settings_follow_the_surroundings(monkeypatch, environment, vault_language, expected):
    for name in ("LC_ALL", "LC_CTYPE", "LC_MESSAGES", "SSH_CONNECTION", "TERM", "PYTHONIOENCODING"):
        monkeypatch.delenv(name, raising=False)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    found = resolved(WallSettings(), vault_language)
    assert (found.language, found.glyphs, found.animation) == expected


async def test_with_no_vault_the_welcome_asks_for_a_folder():
    app = Welcome(WallSettings(), "")
    async with app.run_test() as pilot:
        await pilot.press("o", "x", "enter")
    assert app.return_value == ("open", "x")


@pytest.mark.parametrize("language", ["en", "zh", "vi"])
async def test_every_tab_keeps_its_word_at_80_columns(open_wall, language):
    async with open_wall(size=(80, 24), language=language, read_only=True) as wall:
        bar = wall.text.splitlines()[0]
        assert all(view.label() in bar for view in VIEWS) and "○○" in bar


async def test_a_confirmation_shows_its_keys_however_long_its_text(open_wall):
    async with open_wall() as wall:
        wall.app.push_screen(Confirmation("Sure?\n" + "And more.\n" * 200))
        for size in ((110, 30), (40, 10), (20, 4)):
            await wall.resize(*size)
            window = "\n".join(wall.text.split("\n")[:-1])
            assert "Sure?" in window and " y  yes" in window and " n  no" in window
