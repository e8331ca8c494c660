"""What brings a memory up before an act: the files that it names, and its `when` globs."""

import re
from collections.abc import Iterator

from memwall.text import markdown
from memwall.text.blocks import parse
from memwall.text.strings import caseless
from memwall.vault.note import Reading
from memwall.vault.trigger_file import GLOB, split_globs

_READ = 100_000  # characters
_MOST_FILES = 100
_PATH = re.compile(r"[a-zA-Z0-9_@~./\\\[\]$+:-]{4,300}")
_FILE = re.compile(
    r"[^:]*[\w\]]\.[a-z][a-z0-9]{0,9}|\.[a-z][\w.-]+|(?:docker|make|just|gem|rake|proc|caddy|jenkins)file"
)
_AFTER_A_PATH = re.compile(r"(?::\d+(?:-\d+)?)*[.:\]]*$")  # its line, and punctuation
_ANY_START = re.compile(r"^(?:.*\.\.\./|(?:\.{1,2}/|~/|@/|\$\w+/)+)")
_FILE_KEYS = ("file", "files", "path", "paths", "related_files", "module", "component", "description", "summary")
_WHEN = re.compile(r"(?im)^[^\w\n]*(?:when|何时|khi)(?:\*\*)?[:：](?:\*\*(?= ))?(.{1,1000}?)(?:-->)?[ \t]*+$")
_SPAN = re.compile(r"`([^`]{1,300})`")
# A file of such a name could be anywhere, so a memory that means one has to say in which folder.
_ANY_STEM = frozenset(
    """readme changelog license contributing agents claude skill memory todo notes plan index main mod lib app init
    __init__ __main__ util utils helper helpers common type types constants config settings test tests conftest page
    layout route routes model models views urls base core style styles package tsconfig pyproject setup cargo go
    application node next server client api foo bar example file""".split()  # noqa: SIM905
)
_ANY_FOLDER = frozenset(("src", "lib", "app", "test", "tests", "docs", "dist", "config"))


def triggers(reading: Reading, is_entry: bool) -> Iterator[tuple[str, str]]:
    """Each glob under the name `GLOB`, and each file under its name, as the memory spells its path."""
    written = [*reading.when, *(_stated_globs(reading.body) if is_entry else ())]
    yield from ((GLOB, glob) for glob in split_globs(written))
    if is_entry or reading.kind not in ("note", "daily"):  # an entry's kind may be changed without a new reading
        paths = [path for path in dict.fromkeys(_paths(reading)) if _is_telling(path)]
        yield from ((path.rpartition("/")[2], path) for path in paths[:_MOST_FILES])


def _stated_globs(body: str) -> Iterator[str]:
    """`When:` mostly begins a sentence. It gives globs where it holds only code, or a few words with a wildcard."""
    for value in _WHEN.findall(body):
        if spans := _SPAN.findall(value):
            yield from spans if not re.search(r"\w", re.sub(r"`[^`]+`|\bor\b", "", value)) else ()
        elif all("*" in glob and len(glob.split()) <= 4 for glob in split_globs([value])):
            yield from [] if re.search(r"(?<!\S)\*\*\w.*\w\*\*|\s\*\w+\*", value.strip()) else [value]  # emphasis


def _paths(reading: Reading) -> Iterator[str]:
    """Not those in a block of code: it names what it imports or runs, and seldom what the memory is about."""
    blocks = parse(markdown.prose(reading.body[:_READ])).blocks
    header = (reading.details.fields.get(key, "") for key in _FILE_KEYS)
    prose = (block.text for block in blocks if block.kind != "code")
    text = "\n".join([reading.title, *header, *reading.symptoms, *prose])
    accented = [span for span in _SPAN.findall(text) if not span.isascii() and len(span.split()) == 1]
    for word in (*_PATH.findall(text), *accented):
        if ("." in word or word.rstrip(":").endswith("file")) and "://" not in word:
            path = re.sub(_AFTER_A_PATH, "", caseless(word).replace("\\", "/")).rpartition(":")[2]
            path = re.sub(_ANY_START, "", path if "]" in path else path.lstrip("["))
            yield from [path] if _FILE.fullmatch(path.rpartition("/")[2]) else []


def _is_telling(path: str) -> bool:
    *folders, name = path.split("/")
    return name.rpartition(".")[0] not in _ANY_STEM or not _ANY_FOLDER.issuperset(folders)
