"""The kind of a note, and why it has that kind."""

import re
from typing import NamedTuple

from memwall.text.blocks import parse
from memwall.text.dates import date_in_name
from memwall.text.strings import caseless
from memwall.vault.config import Config
from memwall.vault.fields import Fields
from memwall.vault.globs import matches
from memwall.vault.kinds import KINDS, MEMORY_TYPES, TYPES, kind_of_folder
from memwall.vault.layouts import Site
from memwall.vault.layouts.starters import is_starter
from memwall.vault.layouts.tables import CLAUDE_CODE, LESSONS, OPENCLAW
from memwall.vault.links import find_links

Why = tuple[str, str]  # a code, and the key, glob, layout or name that decided

_AT_THE_TOP = ("SOUL.md", "USER.md", "IDENTITY.md")
_GUIDES = r"(?i)(?:readme(?:[._-][\w-]{2,5})?|_?index|说明)\.md"
_OPENS_WITH_LINK = r"[\W\d]{0,12}\["
_BOLD_LINE = r"\*\*[^*.。]{1,40}\*\*[:：]?\s*"  # in place of a heading
# What may follow the date in the name of a log: a time, a number, a weekday, or a word for "log".
_AFTER_A_DAY = (
    r"[\W\d_]|[t日号时分]|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|(?:周|星期)[一二三四五六日天]"
    r"|thứ (?:hai|ba|tư|năm|sáu|bảy)?|chủ nhật|daily|notes?|log|journal|diary|记|志|nhật k[ýí]"
)


class Classed(NamedTuple):
    kind: str
    why: Why


def classify(path: str, fields: Fields, body: str, config: Config) -> Classed:
    """Its own header, else the config, else its layout, else the names of its folders and its own."""
    sites = config.layout.over(path)
    if own := _declared(fields, sites):
        return own
    if configured := _configured(path, config):
        return configured
    if source := fields.text("trimmed_from"):
        is_index = source.endswith("MEMORY.md") and _only_links(body)
        return Classed("note", ("index", "MEMORY.md")) if is_index else by_place(source, config)
    name = path.rpartition("/")[2]
    if any(site.inside(path) in site.layout.starters for site in sites) and is_starter(body):
        return Classed("note", ("layout", "starter text"))
    if name == "MEMORY.md" and _only_links(body):
        return Classed("note", ("index", name))
    if fields.word("memory_type") == "directory_index":
        return Classed("note", ("index", name))
    placed = by_place(path, config)
    is_open = placed.why[0] == "none" or placed == ("project", ("folder", placed.why[1]))
    if is_open and (key := next(filter(fields.text, LESSONS.keys), "")):
        return Classed("case", ("own", key))
    return placed


def by_place(path: str, config: Config) -> Classed:
    """The kind of a file that says nothing of itself."""
    if configured := _configured(path, config):
        return configured
    if day_in_journal(path, config):
        return Classed("daily", ("layout", "journal"))
    name, inside = path.rpartition("/")[2], path
    for site in config.layout.over(path):
        if ruled := _ruled(path, site):
            return ruled
        if site.layout is OPENCLAW:  # the folders around a workspace say nothing of the files in it
            inside = path.removeprefix(site.top)
            break
    if named := _by_folder(inside):
        return named
    if path in _AT_THE_TOP or name == "MEMORY.md":
        return Classed("workflow" if name == "MEMORY.md" else "identity", ("name", name))
    return Classed("daily", ("name", name)) if _is_named_by_day(name[:-3]) else Classed("note", ("none", ""))


def day_in_journal(path: str, config: Config) -> float | None:
    for site, told in config.layout.editors_over(path):
        if told.journals:
            from memwall.vault.journals import day_of_log

            if day := day_of_log(site.inside(path), told.journals):
                return day
    return None


def is_claudes(fields: Fields) -> bool:
    """Whether a header is as Claude Code writes one, wherever the note lies."""
    return bool(fields.text("name")) and (fields.word("type") or fields.word("metadata.type")) in TYPES


def _declared(fields: Fields, sites: tuple[Site, ...]) -> Classed | None:
    own = fields.word("kind")
    kind: str | None
    if kind := (own not in KINDS and kind_of_folder(own)) or fields.choice("kind", KINDS):
        return Classed(kind, ("own", f"kind: {own}"))
    if any(site.layout.sealed for site in sites):  # its keys were written for another reader
        return None
    if kind := MEMORY_TYPES.get(word := re.sub("[ -]", "_", fields.word("memory_type"))):
        return Classed(kind, ("own", f"memory_type: {word}"))
    layouts = [CLAUDE_CODE] if is_claudes(fields) else [site.layout for site in sites]
    for word in (fields.word("type"), fields.word("metadata.type")):
        if kind := next((layout.types[word] for layout in layouts if word in layout.types), TYPES.get(word)):
            return Classed(kind, ("own", f"type: {word}"))
    return None


def _configured(path: str, config: Config) -> Classed | None:
    globs = (glob for glob in sorted(config.folders, key=len, reverse=True) if matches(path, (glob,)))
    return next((Classed(config.folders[glob], ("config", glob)) for glob in globs), None)


def _ruled(path: str, site: Site) -> Classed | None:
    inside = site.inside(path)
    rule = next((rule for rule in site.layout.rules if re.fullmatch(rule.path, inside, re.S)), None)
    if rule is None:
        return None
    if rule.weak and (named := _by_folder(inside)):
        return named
    if rule.weak and re.fullmatch(_GUIDES, name := path.rpartition("/")[2]):
        return Classed("note", ("index", name))
    return Classed(rule.kind, ("layout", rule.part or site.layout.name))


def _by_folder(path: str) -> Classed | None:
    """By the nearest folder that is named for a kind. That folder's own README only explains it."""
    *parents, name = path.split("/")
    for depth, parent in enumerate(reversed(parents)):
        if kind := kind_of_folder(parent):
            is_guide = not depth and re.fullmatch(_GUIDES, name)
            return Classed("note", ("index", name)) if is_guide else Classed(kind, ("folder", parent))
    return None


def _is_named_by_day(stem: str) -> bool:
    """A date followed by a subject is only a date."""
    named = date_in_name(stem)
    return bool(named and named[1] and re.fullmatch(f"(?:{_AFTER_A_DAY}|[年月])+", caseless(stem[:60])))


def _only_links(body: str) -> bool:
    """Whether all but a few words of introduction lead to other notes."""
    if not re.search(rf"(?:^|[\r\n]){_OPENS_WITH_LINK}", body):  # most files, which are then not parsed for this
        return False
    document = parse(body)
    linking = {link.line for link in find_links(body) if re.match(_OPENS_WITH_LINK, document.lines[link.line - 1])}
    if not linking:
        return False
    blocks = [block for block in document.blocks if not block.quoted and block.kind not in ("heading", "quote", "rule")]
    if any(block.kind == "item" and block.line not in linking for block in blocks):
        return False
    others = (line for block in blocks if block.kind != "item" for line in range(block.line, block.end + 1))
    said = [line for line in others if line not in linking and not re.fullmatch(_BOLD_LINE, document.lines[line - 1])]
    return len(said) <= 1
