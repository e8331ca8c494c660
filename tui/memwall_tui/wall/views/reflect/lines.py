"""How a theme is drawn, in the view and on the wall alike."""

from rich.cells import cell_len

from memwall.api.reflecting import Theme, direction
from memwall.text.dates import DAY
from memwall_tui.wall import labels
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line, Span, fit, spread
from memwall_tui.wall.look.meters import columns

TREND_WIDTH = 5


def role(theme: Theme) -> str:
    return "ok" if theme.in_focus else "accent" if theme.label and theme.share else "muted"


def name(theme: Theme, any_focus: bool) -> Line:
    text = (theme.label, "" if theme.share else "muted") if theme.label else (tr("everything else"), "muted")
    return [("◆ " if theme.in_focus else "  " * any_focus, "ok"), text]


def share(theme: Theme) -> Span:
    return f"{theme.share:.0%}".rjust(4), "bold" if theme.label else "muted"


def trend(theme: Theme) -> Span:
    """In points of share. Neither way is good or bad in itself, except for a focus."""
    moved = direction(theme)
    if not moved:
        return ("·  " if theme.before is not None else "").rjust(TREND_WIDTH), "faint"
    points = f"{'↑' if moved > 0 else '↓'}{abs(theme.trend or 0) * 100:.0f}".ljust(3)
    text = points if theme.before else tr("new", context="trend")
    colour = ("ok" if moved > 0 else "warning") if theme.in_focus else "hot" if moved > 0 else "cooling"
    return fit(text, TREND_WIDTH, "right"), colour if theme.label else "muted"


def draw_chart(theme: Theme, days: int, width: int, height: int) -> list[Line]:
    """Its attention over this period and the one before."""
    half, cells = len(theme.timeline) // 2, width // len(theme.timeline)
    if not cells:
        return []
    thick, margin = max(1, cells - 1), " " * ((width - cells * len(theme.timeline)) // 2)
    roles = ["muted"] * half + [role(theme) if theme.label else "text"] * half
    chart = [
        [(margin, ""), *(((glyph * thick).ljust(cells), ink) for glyph, ink in zip(row, roles, strict=True))]
        for row in columns(theme.timeline, height - 1)
    ]
    before, middle, today = fit(labels.ago(2 * days * DAY), cells * half), labels.ago(days * DAY), tr("today")
    has_room = cell_len(middle + today) + 4 <= cells * half
    axis = spread([("│" + middle * has_room, "muted")], [(today, "muted")], cells * half)
    return [*chart, [(margin + before, "muted"), *axis]]
