"""Splitting a note into frontmatter and body, and reading the frontmatter without ever losing a word."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import frontmatter
import yaml
from frontmatter.default_handlers import YAMLHandler

from memwall.text.strings import split_lines
from memwall.vault.records import Problem

MAX_BYTES = 64 * 1024
_MAX_DEPTH = 32
LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # every value stays text: `no` is not False, `010` not 8

_OPENING = re.compile(r"(?:[ \t]*(?:\r\n|\r|\n))*+---[ \t]*(?:\r\n|\r|\n)")
_CLOSING = re.compile(r"(?:^|(?<=[\r\n]))(?:---|\.\.\.)[ \t]*(?:\r\n|\r|\n|\Z)")
_PLAIN_LINE = re.compile(r"[ \t]*[\"']?(\w[\w .-]{0,60}?)[\"']?[ \t]*(?::(?!//)|：)[ \t]*(.*)")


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

    @property
    def block_line(self) -> int:
        return len(split_lines(self.opening)) + 1

    @property
    def body_line(self) -> int:
        return len(split_lines(self.opening + self.block + self.closing)) + 1


class _TextHandler(YAMLHandler):
    def load(self, fm: str, **kwargs: object) -> Any:
        _refuse_bombs(fm)
        return yaml.load(fm, Loader=LOADER)


def split(text: str) -> Split:
    """A block between `---` lines is frontmatter only if it holds keys; otherwise it is prose between two rules."""
    whole = Split("", "", "", text, {})
    opening = _OPENING.match(text)
    if not opening:
        return whole
    closing = _CLOSING.search(text, opening.end())
    if not closing:
        return _unclosed(whole, opening[0])
    parts = Split(opening[0], text[opening.end() : closing.start()], closing[0], text[closing.end() :], {})
    if len(parts.block.encode("utf-8", "replace")) > MAX_BYTES:
        if _starts_with_key(parts.block):
            raise TooLarge
        return whole
    return _with_fields(parts) or whole


def compose(fields: Mapping[str, object], body: str) -> str:
    """The text of a new note. Fields that are None or empty are left out."""
    post = frontmatter.Post(body.strip())
    post.metadata.update({key: yaml_value(value) for key, value in fields.items() if value not in (None, "", [], ())})
    if not post.metadata:
        return ("---\n---\n" if _OPENING.match(post.content) else "") + post.content + "\n"
    return str(frontmatter.dumps(post, sort_keys=False, width=100_000)) + "\n"


def yaml_value(value: object) -> object:
    """A day becomes a YAML date, which is written without quotes and which Obsidian shows as one."""
    from datetime import date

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


def _with_fields(parts: Split) -> Split | None:
    if not parts.block.strip():
        return parts
    try:
        loaded = _TextHandler().load(parts.block)
    except (yaml.YAMLError, UnicodeError) as error:
        mark = getattr(error, "problem_mark", None)
        line = parts.block_line + min(mark.line if mark else 0, len(split_lines(parts.block)) - 1)
        why = getattr(error, "problem", None) or "it holds a character that YAML forbids"
        problem = Problem("frontmatter", line, f"the frontmatter is not valid YAML: {why}")
        return (
            parts._replace(fields=_plain_fields(parts.block), problem=problem)
            if _starts_with_key(parts.block)
            else None
        )
    if isinstance(loaded, dict):
        return parts._replace(fields=_with_bare_tags(loaded, parts.block))
    if all(re.match(r"[a-z_]+[:：](?!//)", line) for line in split_lines(parts.block) if line.strip()):
        problem = Problem("frontmatter", parts.block_line, "a key needs a plain colon and a space after it")
        return parts._replace(fields=_plain_fields(parts.block), problem=problem)
    return None


def _unclosed(whole: Split, opening: str) -> Split:
    """All of it is body, but the keys still count: one of them may be `private`."""
    head = re.split(r"\n[ \t\r]*\n", whole.body[len(opening) :][:MAX_BYTES], maxsplit=1)[0]
    if not re.match(r"[a-z_]+: ", head):
        return whole
    problem = Problem("frontmatter", len(split_lines(opening)), "the frontmatter has no closing `---` line")
    return whole._replace(fields=_plain_fields(head), problem=problem)


def _starts_with_key(block: str) -> bool:
    first = next((line for line in split_lines(block) if line.strip() and not line.startswith("#")), "")
    found = _PLAIN_LINE.match(first)
    return found is not None and len(found[1].split()) <= 3


def _plain_fields(block: str) -> dict[str, Any]:
    """What can still be read of broken YAML: `key: value` lines and the list items under them."""
    fields: dict[str, Any] = {}
    key = ""
    for line in map(str.rstrip, split_lines(block)):
        if key and line.lstrip().startswith("- "):
            if not isinstance(fields[key], list):
                fields[key] = []
            fields[key].append(_plain_value(line.lstrip()[2:]))
        elif (found := _PLAIN_LINE.match(line)) and not (line[0].isspace() and found[1] in fields):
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


def _with_bare_tags(fields: dict[str, Any], block: str) -> dict[str, Any]:
    """To YAML, the value in `tags: #a #b` is a comment."""
    if "#" in block:
        for key, value in _plain_fields(block).items():
            if key.lower() in ("tags", "tag") and key in fields and not any(fields[key]):
                fields[key] = value if isinstance(value, list) or re.match(r"#\S", value) else fields[key]
    return fields


def _refuse_bombs(block: str) -> None:
    """Aliases can expand a few bytes to gigabytes, and deep nesting overflows the C parser's stack."""
    if "*" not in block and sum(map(block.count, ("[", "{", "- ", "? ", ": "))) <= _MAX_DEPTH:
        return
    depth = 0
    for event in yaml.parse(block, Loader=LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        mark: Any = event.start_mark
        if isinstance(event, yaml.AliasEvent):
            raise yaml.MarkedYAMLError(problem="aliases (`*name`) are not read", problem_mark=mark)
        if depth > _MAX_DEPTH:
            raise yaml.MarkedYAMLError(problem="it is nested too deeply", problem_mark=mark)
