"""Rules and workflows that keep being used, and their export as agent skills."""

import hashlib
import re
import unicodedata
from typing import NamedTuple

from memwall.catalog import Catalog, Note
from memwall.changes.action import Action
from memwall.system.errors import MemwallError
from memwall.text import markdown
from memwall.text.strings import one_line
from memwall.text.terms import fold
from memwall.vault.frontmatter import compose
from memwall.vault.root import require_person

FOLDER = ".memwall/skills"
_KINDS = ("rule", "workflow", "skill")
_LONGEST_NAME = 64
_LONGEST_DESCRIPTION = 1024
_RESERVED = re.compile(r"anthropic|claude|^memwall$")  # hosts refuse the first two; `connect` installs the last


class SkillSettings(NamedTuple):
    days_used: int = 5  # a candidate has been used on this many days,
    idle_days: int = 30  # the last of them no longer ago than this


class Candidate(NamedTuple):
    path: str
    name: str
    days_used: int
    stale: bool  # it was exported, and has changed since


class Skill(NamedTuple):
    source: str
    name: str
    text: str  # of its SKILL.md


def candidates(catalog: Catalog) -> list[Candidate]:
    """The notes worth exporting, the most used first. One that is exported as it now stands is left out."""
    settings = catalog.vault.config.section("skills", SkillSettings)
    exported = _exported(catalog)
    found = []
    for note in catalog.notes():
        in_use = note.days_used >= settings.days_used and note.idle_days <= settings.idle_days
        if note.kind in _KINDS and note.awake and note.shareable and (in_use or note.path in exported):
            body = _body(catalog, note)
            name, digest = exported.get(note.path, ("", ""))
            if body and digest != _digest(note, body):
                found.append(Candidate(note.path, name or _name(note, exported), note.days_used, bool(name)))
    return sorted(found, key=lambda candidate: (-candidate.days_used, candidate.path))


def skill(catalog: Catalog, path: str, name: str = "") -> Skill:
    """The SKILL.md that a note would become. Nothing is written."""
    note = _exportable(catalog, path)
    exported = _exported(catalog)
    name = name or name_of(catalog, note)
    if not is_name(name):
        cure = "Use 1 to 64 of a-z, 0-9 and single hyphens; not `memwall`, nor with `claude` or `anthropic` in it."
        raise MemwallError(f"`{one_line(name, 80)}` cannot name a skill", cure)
    if others := [path for path, (taken, _) in exported.items() if taken == name and path != note.path]:
        raise MemwallError(f"The skill `{name}` comes from {others[0]}", "Choose another with --name.")
    fields = {"name": name, "description": _description(note), "metadata": {"memwall-source": note.path}}
    return Skill(note.path, name, compose(fields, f"# {note.title}\n\n{_body(catalog, note)}"))


def export(catalog: Catalog, path: str, name: str = "") -> str:
    """Write the skill into the vault, as one step to undo, and say where. No agent sees it until it is installed."""
    require_exporter(catalog)
    made = skill(catalog, path, name)
    note, file = catalog.note(made.source), f"{FOLDER}/{made.name}/SKILL.md"
    with Action(catalog, f"export the skill {made.name}") as action:
        action.put(file, made.text.encode(errors="replace"))
        action.record("skill", note.path, name=made.name, digest=_digest(note, _body(catalog, note)))
    return file


def require_exporter(catalog: Catalog) -> None:
    require_person(
        catalog.vault.actor, "can export a skill", "It is offered to them in the audit once it keeps being used."
    )


def name_of(catalog: Catalog, note: Note) -> str:
    """The name that the note was last exported under, else one made from its title."""
    exported = _exported(catalog)
    return exported[note.path][0] if note.path in exported else _name(note, exported)


def is_name(name: str) -> bool:
    is_slug = re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name) is not None
    return is_slug and len(name) <= _LONGEST_NAME and not _RESERVED.search(name)


def _exportable(catalog: Catalog, path: str) -> Note:
    note = catalog.note(path)
    if note.kind not in _KINDS:
        raise MemwallError(f"{note.path} is of kind {note.kind}", "Only a rule, a workflow or a skill can be exported.")
    if not note.shareable:
        raise MemwallError(f"{note.path} {'is private' if note.private else 'holds a secret'}, so no agent may read it")
    if note.state == "archived":
        raise MemwallError(f"{note.path} is archived", "`memwall unarchive` it first.")
    if not _body(catalog, note):
        raise MemwallError(f"{note.path} has no text to make a skill of")
    return note


def _exported(catalog: Catalog) -> dict[str, tuple[str, str]]:
    """For each note, the name and digest of its latest export."""
    events = reversed(catalog.events("skill"))
    named = {event.path: (str(event.data.get("name")), str(event.data.get("digest"))) for event in events}
    return {note.path: named[note.path] for note in catalog.notes(named) if is_name(named[note.path][0])}


def _body(catalog: Catalog, note: Note) -> str:
    """The note's text without comments, its title, or wikilinks, which lead nowhere outside the vault."""
    found = catalog.texts([note.path]).get(note.path)  # another thread may just have seen it go
    text = markdown.prose(found.body).strip() if found else ""
    return markdown.without_wikilinks(markdown.without_title(text, note.title)).strip()


def _digest(note: Note, body: str) -> str:
    return hashlib.blake2b(f"{note.title}\n{body}".encode(errors="replace"), digest_size=6).hexdigest()


def _name(note: Note, exported: dict[str, tuple[str, str]]) -> str:
    """A free name made from the title. Where that has too few Latin letters, a digest is added."""
    letters = re.sub("['’]", "", fold(unicodedata.normalize("NFKC", note.title)))
    words = [word for word in re.findall("[a-z0-9]+", letters) if not re.search("anthropic|claude", word)]
    name = "-".join(words)
    if len(name) > _LONGEST_NAME - 7:
        name = name[: _LONGEST_NAME - 7].rpartition("-")[0]
    if letters.isascii() and is_name(name) and name not in {taken for taken, _ in exported.values()}:
        return name
    return f"{name or note.kind}-{hashlib.blake2b(note.path.encode(errors='replace'), digest_size=3).hexdigest()}"


def _description(note: Note) -> str:
    """The text by which a host chooses the skill. It has no angle brackets, which hosts refuse."""
    title = note.title.rstrip(".。")
    said = "" if note.lesson.rstrip(".。") == title else note.lesson
    when = "" if re.search(r"\b(use this|when|before)\b", said, re.IGNORECASE) else "Use it for tasks on this subject."
    return one_line(re.sub("[<>]", " ", f"{title}. {one_line(said, 700)} {when}"), _LONGEST_DESCRIPTION)
