"""The help, the palette, the menus for theme and language, and the windows on health and the brief."""

from collections.abc import Callable
from functools import partial

from rich.cells import cell_len

from memwall.api import Memory
from memwall.api.briefs import Brief, StartCost, cost_of
from memwall.api.user import user_config
from memwall_tui.wall.base import WallBase
from memwall_tui.wall.concerns import all_concerns
from memwall_tui.wall.first_look.window import show_parts
from memwall_tui.wall.keys import Shortcut, key, shortcuts
from memwall_tui.wall.language import LANGUAGES, Phrase, current_language, tr
from memwall_tui.wall.look.lines import Line, fit, paragraphs, plain, spread, wrap
from memwall_tui.wall.look.themes import theme_files
from memwall_tui.wall.settings import remember_setting
from memwall_tui.wall.view import View
from memwall_tui.wall.views.overview.start_cost import cost_line
from memwall_tui.wall.widgets.dialogs import Choice, Reading

_BRIEF_WIDTH = 110
_MEMORIES = Phrase("{n:,} memory", "{n:,} memories")


def show_help(wall: WallBase) -> None:
    found = shortcuts(wall.screen, wall.writable)
    own = [shortcut for shortcut in found if shortcut.owner not in (wall, wall.screen)]
    own.sort(key=_only_moves)
    sections = {tr("In this view"): own, tr("Everywhere"): [shortcut for shortcut in found if shortcut not in own]}
    about = next(view.ABOUT() for view in wall.screen.query(View) if view.display)
    wall.push_screen(Reading(tr("help").capitalize(), partial(_help, about, sections)))


def show_palette(wall: WallBase) -> None:
    found = [shortcut for shortcut in shortcuts(wall.screen, wall.writable) if shortcut.binding.id != "palette"]
    options = [(shortcut, shortcut.about, shortcut.keys[0]) for shortcut in sorted(found, key=_only_moves)]
    menu = Choice(tr("all actions").capitalize(), options)
    wall.ask(menu, lambda chosen: wall.run_action(chosen.binding.action, chosen.owner))


def choose_theme(wall: WallBase) -> None:
    """Each theme is used while the cursor is on it."""
    before = wall.palette.theme.name

    def keep(name: str | None) -> None:
        if wall.use_theme(name or before) and name:
            wall.jobs.run("settings", lambda: remember_setting("theme", name))

    menu = Choice(tr("theme").capitalize(), [(name, name) for name in theme_files()], before)
    menu.preview = wall.use_theme
    wall.push_screen(menu, keep)


def choose_language(wall: WallBase) -> None:
    async def keep(language: str) -> None:
        await wall.run_action(f"translate('{language}')")
        wall.jobs.run("settings", lambda: remember_setting("language", language))

    options = [(code, name, code) for code, name in LANGUAGES.items()]
    wall.ask(Choice(tr("language").capitalize(), options, current_language()), keep)


def show_health(wall: WallBase) -> None:
    def text(width: int) -> list[Line]:
        return all_concerns(wall.pool.health(wall.snapshot), wall, width) if wall.snapshot else []

    wall.push_screen(LiveReading(tr("health").capitalize(), text))


class LiveReading(Reading[None]):
    """Workers may report while it is open."""

    def on_mount(self) -> None:
        self.set_interval(1, self._reread)

    def _reread(self) -> None:
        self.pager.replace(self.pager.text, keep_place=True)
        self.fit_text()


def show_brief(wall: WallBase) -> None:
    def read(memory: Memory) -> tuple[Brief, StartCost]:
        return (found := memory.brief()), cost_of(memory, found)

    def show(found: tuple[Brief, StartCost]) -> None:
        if len(wall.screen_stack) == 1:
            wall.push_screen(BriefWindow(*found, wall.size.width))

    wall.fetch(read, show, queue="brief-window")


class BriefWindow(Reading[None]):
    """The text exactly as an agent is given it, so not rendered."""

    BINDINGS = [key("y", "copy", "copy")]

    def __init__(self, brief: Brief, cost: StartCost, room: int) -> None:
        super().__init__("", partial(_verbatim, brief.text))
        self.text = brief.text
        held = f"{_MEMORIES(n=len(brief.memories))} · "
        figures = held + plain(cost_line(cost, min(room, _BRIEF_WIDTH) - cell_len(held) - 8))
        self.frame.entitle(tr("The brief, as an agent receives it"), figures)
        self.frame.styles.width = _BRIEF_WIDTH

    def action_copy(self) -> None:
        self.frame.wall.copy(self.text)


MENUS: dict[str, Callable[[WallBase], None]] = {
    "brief": show_brief,
    "help": show_help,
    "palette": show_palette,
    "theme": choose_theme,
    "language": choose_language,
    "health": show_health,
    "parts": show_parts,
    "first_look": partial(show_parts, first=True),
}


def _only_moves(shortcut: Shortcut) -> bool:
    return shortcut.binding.action.startswith(("step(", "turn("))


def _verbatim(text: str, width: int) -> list[Line]:
    roles = ((line, "accent bold" if line.startswith("#") else "") for line in text.expandtabs(4).splitlines())
    return [part for span in roles for part in wrap([span], width, indent=2)]


def _help(about: str, sections: dict[str, list[Shortcut]], width: int) -> list[Line]:
    column = max(cell_len(" ".join(shortcut.keys)) for section in sections.values() for shortcut in section) + 2
    lines = paragraphs(about, width)
    for title, section in sections.items():
        lines += [[], [(title, "bold")]] if section else []
        for shortcut in section:
            described = [(fit(" ".join(shortcut.keys), column), "accent bold"), (shortcut.about, "")]
            lines.append(spread(described, [(str(shortcut.binding.id), "faint")] if width >= 50 else [], width))
    file = user_config().file
    remap = tr("To change a key, put its name from the right-hand column under [wall.keys] in {file}", file=file)
    return [*lines, [], *paragraphs(remap, width, "muted")]
