"""Splitting a note into frontmatter and body, and reading the frontmatter without ever losing a word."""

import re
from collections.abc import Mapping
from datetime import date
from typing import Any, NamedTuple, cast

import frontmatter
import yaml

from memwall.text.strings import split_lines
from memwall.vault import private_lines
from memwall.vault.dialects import DIALECTS, LOADER, Dialect, Yaml
from memwall.vault.records import Problem

MAX_BYTES = 64 * 1024
_PLAIN_COLON = "a key needs a plain colon and a space after it"
_SLIPS = {
    r"[\w-]+(?:：|:[\xa0\u3000])": _PLAIN_COLON,
    r" *\t\s*\S": "a line is indented with a tab, where it needs spaces",
    r" *[*+•] ": "an item of a list needs `- ` before it",
}


class TooLarge(ValueError):
    """The frontmatter is over the limit."""


class Split(NamedTuple):
    """`opening + block + closing + body` is the note's text."""

    opening: str
    block: str
    closing: str
    body: str
    fields: Mapping[str, Any]  # under the keys as written
    problem: Problem | None = None
    dialect: Dialect | None = None  # None where all of the text is body
    private: bool = False  # it says so, or may have been meant to

    @property
    def block_line(self) -> int:
        return len(split_lines(self.opening + "."))

    @property
    def body_line(self) -> int:
        return len(split_lines(self.opening + self.block + self.closing)) + 1


def split(text: str) -> Split:
    """A block between fences is frontmatter only if it holds keys; otherwise it is prose between two rules."""
    parts = _split(text)
    said = private_lines.says_private(parts.fields)
    line = 0 if said and not parts.problem else _doubtful_line(parts)
    if not line:
        return parts._replace(private=said)
    why = "this line says private, but " + ("the frontmatter does not" if parts.block else "is in no sound frontmatter")
    problem = parts.problem or Problem("frontmatter", line, why)
    message = f"{problem.message}; the note is kept private until that is mended"
    return parts._replace(private=True, problem=problem._replace(message=message))


def is_private(text: str) -> bool:
    """Whether a text that is not yet a note asks to be private."""
    try:
        return split(text).private
    except TooLarge:
        return bool(private_lines.in_body(text, has_header=False))


def without_header(text: str) -> str:
    try:
        return _split(text).body
    except TooLarge:
        return text


def dialect_of(text: str) -> Dialect | None:
    return cast(Dialect | None, frontmatter.detect_format(text, DIALECTS))


def compose(fields: Mapping[str, object], body: str) -> str:
    """The text of a new note. Fields that are None or empty are left out."""
    post = frontmatter.Post(body.strip())
    post.metadata.update({key: typed(value) for key, value in fields.items() if value not in (None, "", [], ())})
    if not post.metadata:
        return ("---\n---\n" if dialect_of(post.content) else "") + post.content + "\n"
    return str(frontmatter.dumps(post, sort_keys=False, width=100_000)) + "\n"


def typed(value: object) -> object:
    """A day becomes a date, which is written without quotes and which Obsidian shows as one."""
    if isinstance(value, str) and re.fullmatch(r"\d{4}-\d\d-\d\d", value, re.ASCII):
        try:
            return date.fromisoformat(value)
        except ValueError:
            return value
    return list(value) if isinstance(value, tuple) else value


def with_plain_links(block: str) -> str:
    """The block with YAML's escapes undone in its quoted links, such as `'[[Don''t]]'`. Lines keep their numbers."""

    def plain(quoted: re.Match[str]) -> str:
        try:
            return f"'{yaml.load(quoted[0], Loader=LOADER)}'".replace("\n", " ")
        except (yaml.YAMLError, UnicodeError):
            return quoted[0]

    if "''" not in block and "\\" not in block:
        return block
    return re.sub(r"""'\[\[(?:[^'\n]|'')*+'|"\[\[(?:[^"\\\n]|\\.)*+\"""", plain, block)


def _split(text: str) -> Split:
    whole = Split("", "", "", text, {})
    dialect = dialect_of(text)
    if dialect is None:
        return whole
    opening = dialect.opening_of(text)
    try:
        block, body = dialect.split(text)
    except ValueError:
        return _unclosed(whole, opening, dialect)
    parts = Split(opening, block, text[len(opening + block) : len(text) - len(body)], body, {}, None, dialect)
    if len(block.encode("utf-8", "replace")) > MAX_BYTES:
        if parts.closing.strip() and _starts_with_key(block, dialect):
            raise TooLarge
        return whole
    return _with_fields(parts, dialect) or whole


def _with_fields(parts: Split, dialect: Dialect) -> Split | None:
    if not parts.block.strip():
        return parts
    try:
        loaded = dialect.load(parts.block)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        if not parts.closing.strip() or not _starts_with_key(parts.block, dialect):
            return None
        line, why = (isinstance(dialect, Yaml) and _slip(parts.block)) or _fault(error)
        line = parts.block_line + min(line, len(split_lines(parts.block)) - 1)
        problem = Problem("frontmatter", line, f"the frontmatter is not valid {dialect.name}: {why}")
        return parts._replace(fields=_plain_fields(parts.block, dialect), problem=problem)
    if isinstance(loaded, dict):
        return parts._replace(fields=_with_bare_tags(loaded, parts.block, dialect))
    if all(re.match(r"[a-z_]+[:：](?!//)", line) for line in split_lines(parts.block) if line.strip()):
        problem = Problem("frontmatter", parts.block_line, _PLAIN_COLON)
        return parts._replace(fields=_plain_fields(parts.block, dialect), problem=problem)
    return None


def _slip(block: str) -> tuple[int, str] | None:
    """A mistake of typing that is hard to see, and that YAML's own words would not name."""
    lines = enumerate(split_lines(block))
    return next(((at, why) for at, line in lines for slip, why in _SLIPS.items() if re.match(slip, line)), None)


def _fault(error: Exception) -> tuple[int, str]:
    """The line of the block, from 0, at which a parser gave up, and why."""
    if isinstance(error, yaml.MarkedYAMLError):
        return error.problem_mark.line if error.problem_mark else 0, str(error.problem)
    if isinstance(error, yaml.YAMLError | UnicodeError):
        return 0, "it holds a forbidden character"
    if isinstance(error, RecursionError):
        return 0, "it is nested too deeply"
    why, *line = re.split(r"(?::| \(at) line (\d+)", str(error))
    return int(line[0]) - 1 if line else 0, why[:1].lower() + why[1:]


def _unclosed(whole: Split, opening: str, dialect: Dialect) -> Split:
    """All of it is body, but the keys still count."""
    head = re.split(r"\n[ \t\r]*\n", whole.body[len(opening) :][:MAX_BYTES], maxsplit=1)[0]
    if not opening.strip() or not re.match(r"[a-z_]+(?:: | = )", head) or not dialect.key_line.match(head):
        return whole
    problem = Problem("frontmatter", len(split_lines(opening)), "the frontmatter has no closing line")
    return whole._replace(fields=_plain_fields(head, dialect), problem=problem)


def _doubtful_line(parts: Split) -> int:
    """Where the note may say private although no sound header does; else 0."""
    block = parts.block
    for value in () if parts.problem else parts.fields.values():
        if isinstance(value, str) and "\n" in value:  # a value of several lines may quote anything
            quoted = set(map(str.strip, value.split("\n")))
            block = "".join("\n" if line.strip() in quoted else line for line in split_lines(block))
    if line := private_lines.in_header(block, damaged=bool(parts.problem)):
        return parts.block_line + line - 1
    line = private_lines.in_body(parts.body, has_header=bool(parts.dialect))
    return line and parts.body_line + line - 1


def _starts_with_key(block: str, dialect: Dialect) -> bool:
    lines = split_lines(block if isinstance(dialect, Yaml) else block.lstrip().lstrip("{"))
    found = dialect.key_line.match(next((line for line in lines if line.strip() and not line.startswith("#")), ""))
    return found is not None and len(found[1].split()) <= 3


def _plain_fields(block: str, dialect: Dialect) -> dict[str, Any]:
    """What can still be read of a broken header: `key: value` lines and the list items under them."""
    fields: dict[str, Any] = {}
    key = ""
    for line in map(str.rstrip, split_lines(block)):
        if key and line.lstrip().startswith("- "):
            if not isinstance(fields[key], list):
                fields[key] = []
            fields[key].append(_plain_value(line.lstrip()[2:]))
        elif (found := dialect.key_line.match(line)) and not (line[0].isspace() and found[1] in fields):
            key = found[1]
            fields[key] = _plain_value(found[2])
    return fields


def _plain_value(text: str) -> Any:
    text = text.strip()
    if text.startswith("[") and text.endswith("]") and not text.startswith("[["):
        return [item.strip().strip("\"'") for item in text[1:-1].split(",")]
    if text[:1] in "\"'" and len(text) > 1 and text[-1] == text[0]:
        return text[1:-1]
    return text if text.startswith("#") else text.split(" #")[0].rstrip()


def _with_bare_tags(fields: dict[str, Any], block: str, dialect: Dialect) -> dict[str, Any]:
    """To YAML, the value in `tags: #a #b` is a comment."""
    if "#" in block and isinstance(dialect, Yaml):
        for key, value in _plain_fields(block, dialect).items():
            if key.lower() in ("tags", "tag") and key in fields and not any(fields[key]):
                fields[key] = value if isinstance(value, list) or re.match(r"#\S", value) else fields[key]
    return fields
