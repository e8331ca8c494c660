"""Show where your attention went: the themes of what was written and recalled, and how your focus fared.

Declare a focus with `focus: billing API` in the frontmatter of an identity note.

examples:
  memwall reflect
  memwall reflect --days 90 --paths     with the notes of each theme
  memwall reflect --save                keep it as a note
"""

import argparse

from memwall.insight.reflection import report
from memwall.insight.reflection.themes import DAYS, Reflection, Theme, reflect
from memwall.text.strings import one_line
from memwall_tui.cli import options, output

_BAR = 20


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--days", metavar="N", type=options.positive, default=DAYS, help="the period (default 30)")
    parser.add_argument("--paths", action="store_true", help="list the notes of each theme")
    parser.add_argument("--save", action="store_true", help="also write it as a note, without private notes")


def run(args: argparse.Namespace) -> None:
    memory = options.open_memory(args)
    found = reflect(memory.catalog, args.days, shareable=not memory.vault.by_person)
    path = report.save(memory.catalog, args.days) if args.save else None
    data = {
        "days": found.days,
        "verdict": report.verdict(found),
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


def _text(found: Reflection, with_paths: bool) -> str:
    themes = [*found.themes, *([found.other._replace(label="everything else")] if found.other.share else [])]
    if not found.themes:
        return report.verdict(found)
    largest = max(theme.share for theme in themes)
    rows = [("share", "", "before", "notes", "theme"), *(_row(theme, largest) for theme in themes)]
    header, *lines = output.table(rows, right=(0, 2, 3)).split("\n")
    if with_paths:
        lines = [
            "\n".join([line, *(f"       {one_line(path)}" for path in theme.paths)])
            for line, theme in zip(lines, themes, strict=True)
        ]
    return "\n".join([report.verdict(found), "", header, *lines])


def _row(theme: Theme, largest: float) -> tuple[str, ...]:
    before = "" if theme.before is None else f"{theme.before:.0%}"
    label = theme.label + (" (your focus)" if theme.in_focus else "")
    return f"{theme.share:.0%}", "█" * round(_BAR * theme.share / largest), before, str(len(theme.paths)), label
