"""What reading a vault yields, apart from the notes themselves."""

from typing import NamedTuple

COLD_STATUSES = {"archived", "superseded", "deprecated", "outdated"}
ANY_AGENT_WORDS = {"shared", "all", "any", "global", "*"}
SECRET_SENSITIVITIES = {"secret", "credential"}
NOTHING = {"", "null", "~", "none", "n/a"}
YES = {"true", "yes", "y", "on", "1", "是", "có"}
NO = {"false", "no", "n", "off", "0", "否", "không"}
MOST_ENTRIES = 20_000  # in one file
TOO_MANY_ENTRIES = f"has over {MOST_ENTRIES:,} entries, so it is read as one note; move some to another file"
REFLECTION_KEY = "reflection_days"  # in the frontmatter of a saved reflection


class Link(NamedTuple):
    target: str  # without its heading and label
    line: int


class SecretAt(NamedTuple):
    rule: str
    line: int


class Problem(NamedTuple):
    """Something in a note that could not be read as meant."""

    # "frontmatter" (damaged or out of place), "value" (makes no sense), "date" (ambiguous), "merge" (markers),
    # "entries" (too many), "encoding" (a character is lost)
    # or "legacy" (the encoding, which is the message, is no Unicode)
    kind: str
    line: int
    message: str


class Details(NamedTuple):
    """What few callers need to know of a note. Lines count from the top of the file."""

    tags: tuple[str, ...]
    aliases: tuple[str, ...]
    links: tuple[Link, ...]  # in the frontmatter and the body
    sources: tuple[str, ...]  # these three as written: a Resolver turns them into paths
    promoted_to: str
    superseded_by: str
    verified: float | None
    review_after_days: int | None
    repo: str
    focus: tuple[str, ...]
    problems: tuple[Problem, ...]
    secrets: tuple[SecretAt, ...]
    fields: dict[str, str]  # all of the frontmatter, as text, under snake_case keys
    why: tuple[str, str] = ("", "")  # what gave it its kind, and the key, glob, label or heading that did
    headings: tuple[str, ...] = ()  # those above an entry, outermost first
    taught: tuple[str, ...] = ()  # the parts that are marked as its lesson

    @property
    def is_reflection(self) -> bool:
        return REFLECTION_KEY in self.fields


class Skipped(NamedTuple):
    """A file or folder that is not read as a note."""

    path: str
    reason: str


class Reason:
    """Why a file is left out."""

    INSTRUCTIONS = "agent instructions"
    HIDDEN = "hidden"
    DEPENDENCIES = "node_modules"
    INSTALLED = "installed packages"
    BACKUP = "backup"
    DRAWING = "drawing"
    CONFLICT = "sync conflict"
    IGNORED = "ignored"
    TEMPLATE = "template"
    LINK = "symbolic link"
    SPECIAL = "not a regular file"
    BAD_NAME = "name is not UTF-8"
    SECRET_NAME = "a secret in its name"
    BINARY = "not text"
    TOO_LARGE = "over 5 MB"
    LARGE_FRONTMATTER = "frontmatter over 64 KB"
    UNREADABLE = "unreadable"

    # These are no news to the file's owner.
    EXPECTED = (INSTRUCTIONS, HIDDEN, DEPENDENCIES, INSTALLED, BACKUP, DRAWING, IGNORED, TEMPLATE)
