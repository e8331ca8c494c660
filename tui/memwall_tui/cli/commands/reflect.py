"""Show where your attention went: the themes of what was written and recalled, and how your focus fared.

Declare a focus with `focus: billing API` in the frontmatter of an identity note.

examples:
  memwall reflect
  memwall reflect --days 90 --paths     with the notes of each theme
  memwall reflect --save                keep it as a note
"""

import argparse

from memwall.api.reflecting import DAYS, Reflection, Theme, save, verdict
from memwall_tui.cli import options, output
from memwall_tui.cli.pages import Page, Table

_BAR = 20


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--days", metavar="N", type=options.positive, default=DAYS, help="the period (default 30)")
    parser.add_argument("--paths", action="store_true", help="list the notes of each theme")
    parser.add_argument("--save", action="store_true", help="also write it as a note, without private notes")


def run(args: argparse.Namespace) -> None:
    memory = options.open_memory(args)
    found = memory.reflect(args.days)
    path = save(memory, args.days) if args.save else None
    data = {
        "days": found.days,
        "verdict": verdict(found),
        "themes": [_facts(theme) for theme in found.themes if theme.share],
        "faded": [_facts(theme) for theme in found.themes if not theme.share],
        "focus": [_facts(theme) for theme in found.focus],
        "other": _facts(found.other),
        "path": path,
    }
    output.emit(args, data, lambda: _text(found, args.paths))
    if path and not args.json:
        output.notice(f"Saved as {path}.")


def _facts(theme: Theme) -> dict[str, object]:
    return {key: getattr(theme, key) for key in ("label", "share", "before", "trend", "in_focus", "paths")}


def _text(found: Reflection, with_paths: bool) -> Page:
    themes = [*found.themes, *([found.other._replace(label="everything else")] if found.other.share else [])]
    if not found.themes:
        return verdict(found)
    largest = max(theme.share for theme in themes)
    rows, paths = [_row(theme, largest) for theme in themes], [theme.paths for theme in themes if with_paths]
    return [verdict(found), "", Table(rows, ("share", "", "before", "notes", "theme"), (0, 2, 3), paths, indent=7)]


def _row(theme: Theme, largest: float) -> tuple[str, ...]:
    before = "" if theme.before is None else f"{theme.before:.0%}"
    label = theme.label + (" (your focus)" if theme.in_focus else "")
    return f"{theme.share:.0%}", "█" * round(_BAR * theme.share / largest), before, str(len(theme.paths)), label
