"""A reflection in words: said plainly, saved as a note, or recorded with the weekly audit."""

from memwall.catalog import Catalog
from memwall.changes.action import Action
from memwall.insight.reflection.themes import DAYS, Reflection, Theme, reflect
from memwall.system.errors import MemwallError
from memwall.text.dates import day_of
from memwall.vault.frontmatter import compose
from memwall.vault.links import wikilink
from memwall.vault.records import REFLECTION_KEY
from memwall.writing.filing import free_path

_NOTABLE = 0.03  # a smaller change of share is no trend
_THEMES_NAMED = 2
_NOTES_LINKED = 5
_LANGUAGES = ("en", "zh", "vi")
_WORDS = {
    "nothing": (
        "Nothing was written or recalled in the last {days} days.",
        "最近 {days} 天没有写入或想起任何记忆。",
        "Không có gì được viết hay nhớ lại trong {days} ngày qua.",
    ),
    "scattered": (
        "No subject came up often enough to be a theme.",
        "没有哪个话题多到成为主题。",
        "Chưa có chủ đề nào lặp lại đủ nhiều.",
    ),
    "focus": (
        "Your focus, {label}, had {share} of your attention{trend}.",
        "你的重点“{label}”占了 {share} 的注意力{trend}。",
        "Trọng tâm của bạn, {label}, chiếm {share} sự chú ý{trend}.",
    ),
    "up": (", up from {before}", "，高于之前的 {before}", ", tăng từ {before}"),
    "down": (", down from {before}", "，低于之前的 {before}", ", giảm từ {before}"),
    "rest": ("The rest went first to {themes}.", "其余主要花在{themes}上。", "Phần còn lại chủ yếu dành cho {themes}."),
    "most": (
        "Your attention went most to {themes}.",
        "注意力主要花在{themes}上。",
        "Bạn chú ý nhiều nhất đến {themes}.",
    ),
    "theme": ("“{label}” ({share})", "“{label}”（{share}）", "“{label}” ({share})"),
    "and": (" and ", "和", " và "),
    "space": (" ", "", " "),
    "title": ("Reflection {day}", "回顾 {day}", "Nhìn lại {day}"),
    "period": ("The {days} days to {day}.", "截至 {day} 的 {days} 天。", "{days} ngày tính đến {day}."),
    "heading": ("## {label}: {share}{trend}", "## {label}：{share}{trend}", "## {label}: {share}{trend}"),
}


def verdict(found: Reflection, language: str = "en") -> str:
    """How much attention went to the focus, and where the rest went."""
    if not found.notes:
        return _say("nothing", language, days=found.days)
    sentences = [_about(theme, "focus", language) for theme in found.focus]
    elsewhere = [theme for theme in found.themes if theme.share and not theme.in_focus][:_THEMES_NAMED]
    if elsewhere:
        themes = _say("and", language).join(_about(theme, "theme", language) for theme in elsewhere)
        sentences.append(_say("rest" if found.focus else "most", language, themes=themes))
    return _say("space", language).join(sentences) or _say("scattered", language)


def direction(theme: Theme) -> int:
    """1 if it has grown since the period before, -1 if it has shrunk, else 0."""
    trend = theme.trend or 0.0
    return (trend >= _NOTABLE) - (trend <= -_NOTABLE)


def save(catalog: Catalog, days: int = DAYS) -> str:
    """Write the reflection as a library note, and return its path. Agents can read it, so private notes are out."""
    found = reflect(catalog.publishable(), days)
    if not found.notes:
        raise MemwallError(verdict(found), "There is no reflection to save; try a longer period.")
    language, day = catalog.vault.config.language, day_of(catalog.vault.now())
    title = _say("title", language, day=day)
    parts = [f"# {title}", verdict(found, language), _say("period", language, days=days, day=day)]
    for theme in (theme for theme in found.themes if theme.share):
        links = "\n".join(f"- {wikilink(path)}" for path in theme.paths[:_NOTES_LINKED])
        parts += [_about(theme, "heading", language), links]
    with Action(catalog, "save the reflection") as action:
        path = free_path(catalog, "note", title)
        action.create(path, compose({"kind": "note", "created": day, REFLECTION_KEY: days}, "\n\n".join(parts)))
    return path


def record(catalog: Catalog) -> None:
    """Reflect, and put the gist in the ledger, where the wall's activity shows it."""
    found = reflect(catalog.publishable())
    if themes := [[theme.label, round(theme.share, 2)] for theme in found.themes[:3] if theme.share]:
        catalog.record("reflect", themes=themes, focus=[[theme.label, round(theme.share, 2)] for theme in found.focus])


def _about(theme: Theme, form: str, language: str) -> str:
    moved = direction(theme)
    trend = _say("up" if moved > 0 else "down", language, before=f"{theme.before:.0%}") if moved else ""
    return _say(form, language, label=theme.label, share=f"{theme.share:.0%}", trend=trend)


def _say(form: str, language: str, /, **values: object) -> str:
    return _WORDS[form][_LANGUAGES.index(language)].format(**values)
