"""A memory on its way into the vault, and the three ways of writing it: as a note, into one, or in place of one."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from memwall.catalog import Catalog, Note
from memwall.changes.action import Action
from memwall.system.errors import MemwallError, UsageError
from memwall.text import markdown
from memwall.text.blocks import parse
from memwall.text.dates import day_of, timestamp
from memwall.text.strings import nfc, one_line, printable
from memwall.text.titles import title_from
from memwall.vault.frontmatter import compose, is_private, without_header
from memwall.vault.kinds import KINDS
from memwall.vault.records import SecretAt
from memwall.vault.secrets import scan
from memwall.vault.trigger_file import LONGEST_GLOB, split_globs
from memwall.vault.walk import MAX_NOTE_BYTES
from memwall.writing import filing
from memwall.writing.reconcile.statements import addition

DEFAULT_KIND = "case"


class NewNote(NamedTuple):
    """What is left empty comes from the note that it supersedes, else from the defaults."""

    text: str
    kind: str = ""
    title: str = ""
    importance: int | None = None
    project: str = ""
    tags: tuple[str, ...] = ()
    when: tuple[str, ...] = ()  # globs of the commands and paths before which an agent is given it

    def tidied(self) -> "NewNote":
        if self.kind and self.kind.lower() not in KINDS:
            raise UsageError(f"There is no kind `{self.kind}`", f"Choose from {', '.join(KINDS)}.")
        if self.importance not in (None, 1, 2, 3, 4, 5):
            raise UsageError(f"Importance cannot be {self.importance}", "Choose from 1 to 5.")
        if len(self.text.encode("utf-8", "replace")) > MAX_NOTE_BYTES:
            raise UsageError("The text is over the limit of 5 MB for a note", "Remember what matters in it.")
        text = printable(nfc(self.text).replace("\r\n", "\n").replace("\r", "\n")).strip("\ufeff").strip()
        if not text:
            raise UsageError("There is nothing to remember", "Give the text as an argument, or on standard input.")
        tags = ("-".join(one_line(tag, 80).lstrip("#").split()) for given in self.tags for tag in given.split(","))
        title, project = one_line(nfc(self.title), 200), one_line(nfc(self.project), 200)
        if any(len(glob) > LONGEST_GLOB for glob in self.when):
            raise UsageError(f"A `when` glob may have {LONGEST_GLOB} characters", "Put `*` for the part that varies.")
        labels = tuple(filter(None, dict.fromkeys(tags))), tuple(split_globs(self.when))
        return NewNote(text, self.kind.lower(), title, self.importance, project, *labels)

    def secrets(self, allow: Collection[str], title: str = "", above: str = "") -> tuple[SecretAt, ...]:
        """Line 0 stands for the title, project, tags and globs.

        The label may be in its title, or in the `title` or the text (`above`) of the note that it goes on from.
        """
        found = [SecretAt(secret.rule, secret.line) for secret in scan(self.text, allow, f"{self.title}\n{title}")]
        if not found and (above := above.strip()):
            joined, skipped = scan(f"{above}\n{self.text}", allow), above.count("\n") + 1
            found = [SecretAt(secret.rule, secret.line - skipped) for secret in joined if secret.line > skipped]
        others = scan("\n".join([self.title, self.project, *self.tags, *self.when]), allow)
        return (*found, *(SecretAt(secret.rule, 0) for secret in others))

    @property
    def heading(self) -> str:
        return self.title or title_from(without_header(self.text).strip() or self.text)


def create(
    catalog: Catalog,
    memo: NewNote,
    more: Mapping[str, object] | None = None,
    folder: str | None = None,
    paths: filing.FreePaths | None = None,
) -> str:
    """File a new note, and return its path. Whoever files many in one action passes the same `paths` for all."""
    kind, title = memo.kind or DEFAULT_KIND, memo.heading
    with Action(catalog, f"remember {title}") as action:
        paths = paths or filing.FreePaths(catalog)
        while action.read(path := paths.take(kind, title, folder, memo.project)) is not None:
            pass  # an outer action has made it, though it is not yet on disk
        named = title in (path.rpartition("/")[2][:-3], markdown.title_of(memo.text))
        fields = {"title": None if named else title, "kind": kind, "created": day_of(catalog.vault.now())}
        chosen = {"importance": memo.importance, "project": memo.project, "tags": memo.tags, "when": memo.when}
        hidden = {"private": True} if is_private(memo.text) else {}
        action.create(path, compose({**fields, **chosen, **(more or {}), **hidden}, memo.text))
    return path


def add_to(catalog: Catalog, memo: NewNote, note: Note) -> str:
    """Append under today's date, so that a reader can tell which of two lines is the later."""
    with Action(catalog, f"add to {note.path}") as action:
        if not note.private and is_private(memo.text):
            raise MemwallError(f"The text is marked private, and {note.path} is not", "Save it as a new note.")
        details = catalog.details([note.path])[note.path]
        action.append(note.path, addition(day_of(catalog.vault.now()), memo.text))
        tags = [tag for tag in memo.tags if tag not in details.tags]
        listed = [tag for tag in details.tags if tag in details.fields.get("tags", "")]  # the others are in its body
        wanted = {"importance": memo.importance, "project": memo.project, "tags": tags and [*listed, *tags]}
        wanted["when"] = split_globs([details.fields.get("when", ""), *memo.when]) if memo.when else None
        if changes := {key: value for key, value in wanted.items() if value}:
            action.set_fields(note.path, changes)
    return note.path


def supersede(catalog: Catalog, memo: NewNote, old: Note) -> str:
    """File a note that takes over from `old`, and is no less private. The old one is archived where it is."""
    with Action(catalog, f"supersede {old.path}") as action:
        folder = filing.private_folder(catalog.vault, [old])
        path = create(catalog, inheriting(catalog, memo, old), standing(old), folder)
        action.set_fields(path, {"supersedes": filing.link_from(catalog.vault, path, old.path)})
        retire(catalog, old.path, path)
    return path


def inheriting(catalog: Catalog, memo: NewNote, old: Note) -> NewNote:
    details = catalog.details([old.path])[old.path]
    return memo._replace(
        kind=memo.kind or old.kind,
        importance=memo.importance or (None if old.importance == 3 else old.importance),
        project=memo.project or old.project,
        tags=memo.tags or details.tags,
        when=memo.when or tuple(split_globs([details.fields.get("when", "")])),
    )


def standing(note: Note) -> dict[str, object]:
    """The fields that keep a note made from this one just as awake, and from anybody who may not read this one."""
    tier = None if note.tier == KINDS[note.kind].tier else note.tier
    return {"private": note.private or None, "agent_scope": note.scope, "pinned": note.pinned or None, "tier": tier}


def retire(catalog: Catalog, path: str, successor: str) -> None:
    with Action(catalog, f"supersede {path}") as action:
        link = filing.link_from(catalog.vault, path, successor)
        action.set_fields(path, {"archived": day_of(catalog.vault.now()), "superseded_by": link})


def log(catalog: Catalog, memo: NewNote, again: bool = False) -> tuple[str, bool]:
    """Add an item to today's log, unless it is there and is not wanted `again`: the log's path, and whether it grew."""

    now = catalog.vault.now()
    label = f"**{memo.title}** " if memo.title else ""
    marks = [*([f"({memo.project})"] if memo.project else []), *(f"#{tag}" for tag in memo.tags)]
    said = "\n  ".join((label + memo.text).split("\n")) + ("\n  " if "\n" in memo.text else " ") + " ".join(marks)
    item = f"- {timestamp(now)[11:16]} {said.rstrip()}"
    with Action(catalog, f"log {memo.heading}") as action:
        path = filing.todays_log(catalog)
        if not (logged := catalog.texts([path]).get(path)):
            action.create(path, compose({"kind": "daily", "created": day_of(now)}, item))
        elif again or said.rstrip() not in _items(logged.body):
            action.append(path, item)
        else:
            return path, False
    return path, True


def target(catalog: Catalog, given: str) -> Note:
    """The note that `given` names, if it can be added to or superseded."""
    note = catalog.note(given)
    if catalog.details([note.path])[note.path].superseded_by:
        raise MemwallError(f"{note.path} has been superseded", "Name the note that replaced it, or keep both.")
    return note


def _items(body: str) -> list[str]:
    """What each item of a log says, without its time."""
    document = parse(body)
    items = (document.source(block.line, block.end) for block in document.outermost if block.is_bullet)
    return [re.sub(r"^\s*\S\s(?:\d\d:\d\d )?", "", item).rstrip() for item in items]
