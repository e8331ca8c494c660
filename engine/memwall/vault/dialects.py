"""The ways in which people write a note's header, each as a handler for python-frontmatter.

Every value is loaded as text, or as lists and tables of text: `no` is not False, and `010` is not 8.
"""

import json
import re
import tomllib
from typing import Any

import yaml
from frontmatter.default_handlers import BaseHandler, JSONHandler, YAMLHandler

LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_PROPERTY = r"[\w.-]{1,60}(?: [\w.-]{1,60}){0,2}::(?![^ \t\r\n])"

PLACEHOLDER = r"\{\{[^{}\r\n]{1,80}\}\}"  # what a template leaves where nobody filled it in
_STAND_INS = {ord(mark): 0xE000 + ord(mark) for mark in "{}:#,"}  # characters of private use

_MAX_DEPTH = 32
_END = r"[ \t\xa0\u3000]*(?:\r\n|\r|\n)"
_KEY = r"[ \t]*[\"']?(\w[\w .-]{0,60}?)[\"']?[ \t]*"


class Dialect(BaseHandler):
    """`opening` and `closing` are patterns for what stands around the header. Either may match nothing at all."""

    name: str
    FM_BOUNDARY: re.Pattern[str]
    key_line = re.compile(_KEY + r"(?::(?!//)|：)[ \t]*(.*)")  # what can still be read when the whole cannot

    def __init__(self, opening: str, closing: str) -> None:
        super().__init__(re.compile(rf"\A(?:{_END})*+(?:{opening})|{closing}"))

    def opening_of(self, text: str) -> str:
        return found[0] if (found := self.FM_BOUNDARY.match(text)) else ""


class Yaml(Dialect, YAMLHandler):
    name = "YAML"

    def load(self, fm: str, **kwargs: object) -> Any:
        plain = with_plain_placeholders(fm)
        _refuse_bombs(plain)
        loaded = super().load(plain, Loader=LOADER)
        return loaded if plain == fm else _restored(loaded)


class Toml(Dialect):
    """python-frontmatter's own handler wants the `toml` package, which predates TOML 1.0."""

    name = "TOML"
    key_line = re.compile(_KEY + r"[=:][ \t]*(.*)")

    def load(self, fm: str) -> Any:
        return _as_text(tomllib.loads(re.sub(r"\r\n?", "\n", fm)))


class Json(Dialect, JSONHandler):
    name = "JSON"
    key_line = re.compile(_KEY + r":[ \t]*(.*[^,]|)")

    def split(self, text: str) -> tuple[str, str]:
        return BaseHandler.split(self, text)  # JSONHandler's adds braces, and the block must stay as it was written

    def load(self, fm: str, **kwargs: object) -> Any:
        return _as_text(super().load(fm if fm.lstrip().startswith("{") else f"{{{fm}}}", parse_float=str))


class Properties(Dialect):
    """Logseq's `key:: value` lines, at the top of a page or as its first bullet."""

    name = "Logseq"
    key_line = re.compile(r" *(.+?)::[ \t]*(.*)")

    def load(self, fm: str) -> Any:
        return {found[1]: found[2].strip() for line in re.split(r"[\r\n]", fm) if (found := self.key_line.match(line))}


def with_plain_placeholders(block: str) -> str:
    """The block, of the same length, with each `{{NAME}}` made text: to YAML it is a table that cannot be."""
    return re.sub(PLACEHOLDER, lambda found: found[0].translate(_STAND_INS), block) if "{{" in block else block


def _restored(value: Any) -> Any:
    if isinstance(value, dict):
        return {_restored(key): _restored(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(_restored, value))
    return value.translate({new: old for old, new in _STAND_INS.items()}) if isinstance(value, str) else value


def _fence(pattern: str) -> str:
    return rf"(?<=[\r\n])(?:{pattern})(?:{_END}|[ \t]*\Z)"


def _first_line_without(start: str) -> str:
    return rf"(?<=\n)(?!{start})|(?<=\r)(?!\n|{start})|(?<=.)\Z"


DIALECTS = (
    Yaml(rf"---(?: ?(?i:ya?ml))?(?:[ \t]+#[^\r\n]*)?{_END}", _fence(r"---|\.\.\.")),
    Yaml(rf"-{{4,}}+{_END}(?=[a-z_]+:)", _fence(r"-{3,}|\.\.\.")),  # around other words, these are rules in prose
    Yaml(rf"= yaml ={_END}", _fence(r"= yaml =|---|\.\.\.")),
    Toml(rf"(?:\+{{3,}}|--- ?(?i:toml)){_END}", _fence(r"\+{3,}|---")),
    Json(rf"(?:;;;|--- ?(?i:json)){_END}", _fence(";;;|---")),
    Json(rf"(?=\{{{_END})", rf"(?<=[\r\n]\}}){_END}(?=\s*+\S)"),  # with nothing after it, the JSON is the note
    Properties(rf"- (?={_PROPERTY})", _first_line_without(f"  {_PROPERTY}")),
    Properties(rf"(?={_PROPERTY})", _first_line_without(_PROPERTY)),
)


def _as_text(value: object, depth: int = 0) -> Any:
    if depth > _MAX_DEPTH:
        raise ValueError("it is nested too deeply")
    if isinstance(value, dict):
        return {_as_text(key): _as_text(inner, depth + 1) for key, inner in value.items()}
    if isinstance(value, list):
        return [_as_text(inner, depth + 1) for inner in value]
    text = json.dumps(value) if value is None or isinstance(value, bool) else str(value)
    return text.encode("utf-8", "replace").decode()  # JSON can spell half of a character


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
