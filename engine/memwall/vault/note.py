"""One file, read into everything that the catalog keeps of it."""

import hashlib
import re
from collections.abc import Mapping
from typing import NamedTuple

from memwall.text import markdown
from memwall.text.blocks import parse
from memwall.text.dates import date_in_name
from memwall.text.decode import LEGACY, Decoded, decode
from memwall.text.lesson import Lesson, lesson_of
from memwall.text.strings import caseless, nfc, one_line
from memwall.text.tokens import estimate_tokens
from memwall.vault import frontmatter, secrets
from memwall.vault.classify import Why, classify, day_in_journal, is_claudes
from memwall.vault.config import Config
from memwall.vault.fields import Fields
from memwall.vault.kinds import KINDS, TEACHING, TIERS
from memwall.vault.layouts.projects import project_of
from memwall.vault.links import find_links, link_target, without_targets
from memwall.vault.records import ANY_AGENT_WORDS, COLD_STATUSES, Details, Problem, Reason, SecretAt

_VERIFIED = ("verified_at", "verified_on", "last_verified", "verified_date")
_UPDATED = (
    *("updated", "updated_at", "updated_on", "update", "last_updated", "last_update", "date_updated", "updated_date"),
    *("modified", "modified_at", "last_modified", "lastmod", "date_modified", "modified_date", "modification_date"),
    *("last_seen", "更新时间", "修改时间", "修改日期", "ngày_cập_nhật", *_VERIFIED),
)
_CREATED = (
    *("created", "created_at", "created_on", "date_created", "created_date", "creation_date", "date"),
    *("创建时间", "创建日期", "日期", "ngày_tạo"),
)
_SYMPTOMS = ("symptoms", "symptom", "error", "errors", "error_message", "error_messages", "症状", "报错", "triệu_chứng")
IMPORTANCE = {"lowest": 1, "low": 2, "medium": 3, "normal": 3, "high": 4, "highest": 5, "critical": 5}
IMPORTANCE |= {"低": 2, "中": 3, "高": 4, "thấp": 2, "trung bình": 3, "cao": 4}


class NotANote(Exception):
    """The file's content rules it out; the argument is the reason."""


class Reading(NamedTuple):
    """A note's own facts, with secrets masked throughout."""

    title: str
    kind: str
    tier: str
    importance: int
    pinned: bool
    private: bool
    archived: bool
    project: str
    scope: str
    summary: str
    tokens: int
    updated: float | None
    created: float | None
    prose_hash: str
    body: str
    body_line: int
    details: Details
    lesson: str = ""  # what it teaches, in a line; empty where its summary has to do
    symptoms: tuple[str, ...] = ()  # the errors that its header lists
    when: tuple[str, ...] = ()  # its header's globs, of the commands and paths before which it is given


class _Scanned(NamedTuple):
    parts: frontmatter.Split  # with secrets masked
    fields: Fields
    secrets: tuple[SecretAt, ...]


def read_note(path: str, data: bytes, config: Config) -> Reading:
    return _reading(path, *_scanned(path, decode(data), config), config)


def read_notes(files: Mapping[str, bytes], config: Config) -> dict[str, Reading | NotANote]:
    """As `read_note` for each, but a step at a time for all. In the processor's cache, that is a third quicker."""
    scanned, refused = {}, dict[str, Reading | NotANote]()
    for path, decoded in [(path, decode(data)) for path, data in files.items()]:
        try:
            scanned[path] = _scanned(path, decoded, config)
        except NotANote as refusal:
            refused[path] = refusal
    return refused | {path: _reading(path, *each, config) for path, each in scanned.items()}


def prose_hash(body: str) -> str:
    """Stays the same when only link targets, spacing or Unicode form change: those edits are no use of a note."""
    words = "".join(nfc(without_targets(body)).split())
    return hashlib.blake2b(words.encode("utf-8", "replace"), digest_size=6).hexdigest() if words else ""


def _scanned(path: str, decoded: Decoded, config: Config) -> _Scanned:
    if secrets.scan(path[:-3], config.allow_secrets):  # a path goes everywhere, and cannot be masked
        raise NotANote(Reason.SECRET_NAME)
    text = decoded.lines
    if text.count("\0") > len(text) / 20:
        raise NotANote(Reason.BINARY)
    text = text.replace("\0", "")
    try:
        parts = frontmatter.split(text)
        found = secrets.scan(text, config.allow_secrets, secrets.title_in(path))
        if found:
            # The mask can break YAML that was sound, so only the real text may raise that problem.
            masked = frontmatter.split(secrets.mask(text, config.allow_secrets, secrets.title_in(path)))
            parts = masked._replace(problem=parts.problem, private=parts.private)
    except frontmatter.TooLarge:
        raise NotANote(Reason.LARGE_FRONTMATTER) from None
    fields = Fields(parts, config.date_order)
    if "excalidraw_plugin" in fields.values:
        raise NotANote(Reason.DRAWING)
    if decoded.encoding in LEGACY and "\ufffd" not in text:  # a damaged note is not offered for conversion
        fields.problems.append(_legacy(text, LEGACY[decoded.encoding]))
    return _Scanned(parts, fields, tuple(SecretAt(secret.rule, secret.line) for secret in found))


def _reading(
    path: str, parts: frontmatter.Split, fields: Fields, found: tuple[SecretAt, ...], config: Config
) -> Reading:
    stem = path.rpartition("/")[2][:-3]
    logged = day_in_journal(path, config)
    named = (logged, True) if logged else date_in_name(stem)
    prose = markdown.prose(parts.body)
    source = fields.text("trimmed_from")
    kind, why = classify(path, fields, parts.body, config)
    is_private = parts.private or config.is_private(path) or bool(source and config.is_private(source))
    title = fields.text("title") or markdown.without_markup(markdown.title_of(prose)[:400]) or fields.text("name")
    stated = one_line(fields.text("lesson", "summary", "description"), 400)
    lesson = lesson_of(parts.body, stated, kind == "case") if kind in TEACHING else Lesson()
    summary = f"{markdown.latest_addition(prose)} {fields.text('summary', 'description')}"
    agents = [caseless(agent).strip("[]# ") for agent in fields.texts("agent_scope")]
    return Reading(
        title=nfc(one_line(title, 200) or one_line(stem)),
        kind=kind,
        tier=fields.choice("tier", TIERS) or KINDS[kind].tier,
        importance=fields.number("importance", 1, 5, IMPORTANCE) or 3,
        pinned=fields.flag("pinned"),
        private=fields.flag("private", doubtful=True) or is_private,
        archived=fields.is_set("archived") or fields.word("status") in COLD_STATUSES,
        project=one_line(link_target(fields.text("project", "project_id")) or _project_by_place(path, config), 200),
        scope=one_line(", ".join(sorted(agents)), 200) if ANY_AGENT_WORDS.isdisjoint(agents) else "",
        summary=one_line(summary, 400) or markdown.first_sentence(prose),
        tokens=estimate_tokens(parts.body),
        updated=max(fields.dates(*_UPDATED), default=None),
        created=max([*fields.dates(*_CREATED), *([named[0]] if named else [])], default=None),
        prose_hash=prose_hash(parts.body),
        body=parts.body,
        body_line=parts.body_line,
        lesson=lesson.line,
        symptoms=fields.texts(*_SYMPTOMS, separators=""),
        when=fields.texts("when", separators=""),
        details=_details(parts, fields, prose, found, why)._replace(taught=lesson.parts),
    )


def _project_by_place(path: str, config: Config) -> str:
    sites = (site for site in config.layout.over(path) if site.layout.names_project)
    return next((project_of(config.layout.root / site.top) for site in sites), "")


def _details(parts: frontmatter.Split, fields: Fields, prose: str, found: tuple[SecretAt, ...], why: Why) -> Details:
    """Built last, since reading a field is what turns up its problem."""
    tags = [*fields.texts("tags", "tag", separators=r",，、;；\s"), *fields.texts("keywords")]
    tags = [
        tag.strip("【】") for listed in tags for tag in re.split("[，、]", listed)
    ]  # YAML knows only its own commas
    tags += markdown.inline_tags(prose)
    return Details(
        tags=tuple(dict.fromkeys(filter(None, (one_line(tag.lstrip("#")) for tag in tags)))),
        aliases=(*fields.texts("aliases", "alias"), *([fields.text("name")] if is_claudes(fields) else [])),
        links=(
            *find_links(frontmatter.with_plain_links(parts.block), parts.block_line, header=True),
            *find_links(prose, parts.body_line),
        ),
        sources=fields.texts("sources"),
        promoted_to=fields.text("promoted_to"),
        superseded_by=fields.text("superseded_by"),
        verified=max(fields.dates(*_VERIFIED), default=None),
        review_after_days=fields.number("review_after_days", 0, 100_000),
        repo=fields.text("repo"),
        focus=fields.texts("focus"),
        problems=(*filter(None, [parts.problem]), *fields.problems, *_damage(parts)),
        secrets=found,
        fields={key: ", ".join(texts) for key, texts in fields.values.items()},
        why=why,
    )


def _legacy(text: str, encoding: str) -> Problem:
    """On the first line that shows whether the encoding was guessed right."""
    line = next((number for number, line in enumerate(text.split("\n"), 1) if not line.isascii()), 1)
    return Problem("legacy", line, encoding)


def _damage(parts: frontmatter.Split) -> list[Problem]:
    text = parts.opening + parts.block + parts.closing + parts.body
    problems = []
    if "<<<<<<< " in text and "\n>>>>>>> " in text:
        lines = parse(text).without_code.split("\n")
        marked = [number for number, line in enumerate(lines, 1) if line.startswith("<<<<<<< ")]
        problems += [Problem("merge", number, "a merge left its conflict markers here") for number in marked[:1]]
    if "\ufffd" in text:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        problems.append(Problem("encoding", line, "a character could not be decoded; save the note as UTF-8"))
    return problems
