"""What endangers data, in any note: secrets, sync conflicts, what cannot be read, and commits that are only here."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress

from memwall.audit.finding import Evidence, Finding, finding
from memwall.audit.inspection import Inspection, quote
from memwall.catalog import Note
from memwall.system.errors import MemwallError
from memwall.system.files import read_if_there
from memwall.system.git import Repository
from memwall.text.decode import decode
from memwall.text.strings import counted
from memwall.vault.conflicts import conflict_original
from memwall.vault.kinds import LIBRARY
from memwall.vault.records import Details, Problem, Reason, SecretAt
from memwall.vault.secrets import MASK, fingerprint, mask, scan, title_in
from memwall.vault.walk import MAX_NOTE_BYTES
from memwall.writing.reconcile.nearest import is_foreign

_UNREAD = (Reason.TOO_LARGE, Reason.LARGE_FRONTMATTER, Reason.UNREADABLE, Reason.BINARY, Reason.BAD_NAME)
_PROBLEMS = {
    "frontmatter": "frontmatter",
    "value": "bad_value",
    "date": "bad_value",
    "merge": "sync_conflict",
    "encoding": "unreadable",
    "entries": "crowded",
    "legacy": "encoding",
}
_COMPARED = 20_000


def damage(seen: Inspection) -> Iterator[Finding]:
    for note, details in seen.files.values():
        if details.secrets:
            yield _secret(seen, note, details.secrets)
        by_kind: dict[str, list[Problem]] = {}
        for problem in details.problems:
            if problem.kind == "merge" or not _is_excused(seen, note, details):
                by_kind.setdefault(_PROBLEMS[problem.kind], []).append(problem)
        if legacy := by_kind.pop("encoding", None):
            yield _legacy(seen, note, legacy[0], is_whole="unreadable" not in by_kind)
        if "frontmatter" in by_kind:
            by_kind["frontmatter"] += by_kind.pop("bad_value", [])
        yield from (_problem(seen, note, kind, problems) for kind, problems in by_kind.items())
    for skipped in seen.catalog.skipped:
        if skipped.reason == Reason.CONFLICT:
            yield _conflict_copy(seen, skipped.path)
        elif skipped.reason == Reason.SECRET_NAME:
            message = f"{skipped.path} has a secret in its name. It is neither read nor committed until it is renamed."
            yield finding("secret", "high", [skipped.path], message, path=skipped.path, rules=[], fingerprints=[])
        elif skipped.reason in _UNREAD:
            message = f"{skipped.path} is not read ({skipped.reason}), so what it says now cannot be found."
            path, reason = skipped
            yield finding("unreadable", "medium", [path], message, marks=[reason], path=path, reason=reason)
    yield from _unpushed(seen)


def _is_excused(seen: Inspection, note: Note, details: Details) -> bool:
    """The blemishes of a file that only lies beside the memory are its author's."""
    return is_foreign(note, details) and not note.private and not seen.is_loaded(note.path)


def _secret(seen: Inspection, note: Note, secrets: tuple[SecretAt, ...]) -> Finding:
    allowed = seen.catalog.vault.config.allow_secrets
    text = _read(seen, note.path)
    evidence = _evidence(seen, note.path, (secret.line for secret in secrets))
    in_text = scan(text, allowed, title_in(note.path))
    places = ", ".join(f"{secret.rule} on line {secret.line}" for secret in secrets[:3]) + ", …" * (len(secrets) > 3)
    return finding(
        "secret",
        "high",
        [note.path],
        f"{note.path} holds a secret ({places}). It is masked, kept from agents and not committed until that is gone.",
        evidence=evidence,
        marks=[*(item.text for item in evidence), *range(len(secrets))],  # nothing of the value goes in the ledger
        path=note.path,
        rules=sorted({secret.rule for secret in secrets}),
        fingerprints=list(dict.fromkeys(fingerprint(text[found.start : found.end]) for found in in_text)),
    )


def _problem(seen: Inspection, note: Note, kind: str, problems: list[Problem]) -> Finding:
    first, others = problems[0], len(problems) - 1
    minor = kind != "frontmatter" or (note.layer == LIBRARY and not note.private)
    return finding(
        kind,
        "high" if kind == "sync_conflict" else "low" if minor else "medium",
        [note.path],
        f"{note.path}, line {first.line}: {first.message}{f' (and {others} more)' * bool(others)}.",
        evidence=_evidence(seen, note.path, (problem.line for problem in problems)),
        marks=[problem.message for problem in problems],
        path=note.path,
        line=first.line,
        problems=[problem.message for problem in problems],
    )


def _legacy(seen: Inspection, note: Note, problem: Problem, is_whole: bool) -> Finding:
    return finding(
        "encoding",
        "low",
        [note.path],
        f"{note.path} is read as {problem.message}, which is no Unicode encoding, so other tools may garble it.",
        evidence=_evidence(seen, note.path, [problem.line]),
        fixes=["convert"] * is_whole,
        marks=[problem.message],
        path=note.path,
        encoding=problem.message,
    )


def _conflict_copy(seen: Inspection, path: str) -> Finding:
    original = conflict_original(path) or ""
    copy = _masked(seen, path)
    if original not in seen.files:
        message = f"{path} is a sync tool's conflict copy of a note that is gone. Rename it to keep it as a note."
        return finding("sync_conflict", "high", [path], message, marks=[copy], path=path)
    before = _masked(seen, original)
    same = before.split() == copy.split()
    advice = "They say the same, so the copy can go." if same else "Move over what matters, then remove the copy."
    return finding(
        "sync_conflict",
        "low" if same else "high",
        [original, path],
        f"{path} is a sync tool's conflict copy of {original}. {advice}",
        marks=[copy],
        path=original,
        copy=path,
        before=before[:_COMPARED],
        after=copy[:_COMPARED],
    )


def _unpushed(seen: Inspection) -> Iterator[Finding]:
    repository = Repository.find(seen.catalog.vault.root)
    times = repository.unpushed() if repository else []  # closeout and doctor say what is wrong with git
    if times and (days := seen.days_since(min(times))) >= seen.settings.unpushed_days:
        yield finding(
            "unpushed",
            "medium",
            [],
            f"{counted(len(times), 'commit')} not pushed, the oldest from {counted(days, 'day')} ago. Run `git push`.",
            marks=[min(times), *range(len(times).bit_length())],
            commits=len(times),
            days=days,
        )


def _masked(seen: Inspection, path: str) -> str:
    return mask(_read(seen, path), seen.catalog.vault.config.allow_secrets, title_in(conflict_original(path) or path))


def _read(seen: Inspection, path: str) -> str:
    """The whole file, frontmatter included; empty if it has just gone, or is no plain file of a note's size."""
    file = seen.catalog.vault.root / path
    with suppress(MemwallError, OSError):
        if not file.is_symlink() and os.path.getsize(file) <= MAX_NOTE_BYTES:
            return decode(read_if_there(file) or b"").lines
    return ""


def _evidence(seen: Inspection, path: str, numbers: Iterable[int]) -> list[Evidence]:
    """These lines of the file with their secrets masked, each from a little before its first mask."""
    lines = _masked(seen, path).split("\n")
    texts = ((number, "".join(lines[number - 1 : number])) for number in numbers)
    return [quote(path, number, text[max(text.find(MASK) - 120, 0) :]) for number, text in texts]
