"""A small table of facts for each tool. Paths in a table are regular expressions, from the tool's own top folder."""

from collections.abc import Mapping
from typing import NamedTuple


class Rule(NamedTuple):
    path: str
    kind: str
    part: str = ""  # what to call such files, where the layout's name does not say enough
    weak: bool = False  # a folder that is named for a kind, such as `decisions/`, counts for more


class Layout(NamedTuple):
    name: str
    # How its top folder is recognised.
    places: str = ""  # by how the folder's whole path ends
    needs: str = ""  # a name that must be in such a folder too
    marks: tuple[str, ...] = ()  # by all the names in any one of these, being in the folder
    top_marks: tuple[str, ...] = ()  # fewer will do where the folder is the vault itself
    within: str = ""  # only inside this other layout
    inner: str = ""  # folders of its own that may have been opened as the vault
    sealed: bool = False  # no layout is looked for inside it
    # What it says of its files.
    rules: tuple[Rule, ...] = ()  # the first that fits
    types: Mapping[str, str] = {}  # the kind for a header's `type`
    keys: tuple[str, ...] = ()  # header keys that show a note to be one of its own, wherever it lies
    names_project: bool = False  # the folder above it names the project
    starters: tuple[str, ...] = ()  # files that it makes with a starter text
    homes: Mapping[str, str] = {}  # where new notes of a kind go: `*` is any but `note`, and `{}` its usual folder
    backups: tuple[str, ...] = ()  # folders that hold no notes
    editor: bool = False  # `vault.editors` reads its settings: daily notes, templates and excluded files
    # What its host reads whole at each start.
    loaded: Mapping[str, Mapping[str, int]] = {}  # the limits for each file, by unit
    cold: str = ""  # where the entries trimmed from the file `{}.md` go


_DAY = r"(?<!\d)\d{4}-\d\d-\d\d"
_PROJECT_PAGES = "(?:README|CONTRIBUTING|CHANGELOG|LICENSE|TUTORIAL|ROADMAP)"
_BOOTSTRAP = {"characters": 20_000}

SKILL = Layout("installed skill", marks=("SKILL.md",), sealed=True, rules=(Rule(".*", "note"),))

CLAUDE_CODE = Layout(
    "Claude Code",
    places=r"(?:projects/[^/]+|(?:[A-Za-z]-)?-[^/]*|\.claude)/memory",
    rules=(
        Rule(r"user_[^/]*", "identity"),
        Rule(r"feedback_[^/]*", "rule"),
        Rule(r"project_[^/]*", "project"),
        Rule(r"(?:.*/)?\d{4}-\d\d-\d\d\.md", "daily"),
        Rule(".*", "workflow", weak=True),
    ),
    types={"feedback": "rule", "reference": "workflow"},
    names_project=True,
    homes={"*": ""},
    loaded={"MEMORY.md": {"lines": 200, "bytes": 25_000}},
    cold="{}-cold.md",
)

CLAUDE_CODE_HOME = Layout(
    "Claude Code's folder",
    places=r"\.claude",
    needs="projects",
    marks=("projects history.jsonl", "projects shell-snapshots"),
    homes={"*": "memory/{}"},
    rules=(Rule(r"(?:projects|plugins|skills|agents|commands|plans)/.*", "note"),),
)

OPENCLAW = Layout(
    "OpenClaw",
    marks=("SOUL.md memory", "SOUL.md MEMORY.md", "SOUL.md .openclaw", "SOUL.md .learnings"),
    places=r"workspace(?:-[^/]+)?",
    needs="SOUL.md",
    top_marks=("SOUL.md", "HEARTBEAT.md", "IDENTITY.md AGENTS.md", "MEMORY.md memory", "USER.md memory"),
    inner="memory .learnings",
    rules=(
        Rule(r"(?:SOUL|USER|IDENTITY)\.md", "identity"),
        Rule(r"(?:MEMORY|memory|TOOLS)\.md", "workflow"),
        Rule(r"(?:DREAMS|dreams)\.md|memory/dreaming/.*", "note", "dreaming"),
        Rule(r"skills/[^/]+/.*", "note", SKILL.name),
        Rule(rf"projects/(?:[^/]+/|{_PROJECT_PAGES}).*", "note", "code project"),
        Rule(rf"memory/.*{_DAY}[^/]*", "daily", weak=True),
        Rule(r"memory/.*", "workflow", weak=True),
        Rule(r".*/MEMORY\.md", "note"),
    ),
    starters=("SOUL.md", "USER.md", "IDENTITY.md", "TOOLS.md"),
    homes={"daily": "memory", "*": "memory/{}"},
    loaded={
        **dict.fromkeys(("MEMORY.md", "SOUL.md", "IDENTITY.md", "AGENTS.md"), _BOOTSTRAP),
        "USER.md": {"characters": 4_000},
    },
    cold="memory/{}-cold.md",
)

OPENCLAW_HOME = Layout("OpenClaw's folder", marks=("openclaw.json",), rules=(Rule(".*", "note"),))

LESSONS = Layout(
    "lessons",
    places=r"(?i:solutions|\.?learnings|lessons|lessons[-_ ]learned)",
    rules=(Rule(r"FEATURE_REQUESTS\.md", "loop"), Rule(".*", "case", weak=True)),
    keys=("root_cause", "problem_type", "symptoms"),
    homes={"case": ""},
)

CODE_PROJECT = Layout(
    "code project",
    marks=("README.md", ".git", "package.json", "pyproject.toml", "go.mod", "Cargo.toml"),
    within=OPENCLAW.name,
    rules=(Rule(".*", "note"),),
)

OBSIDIAN = Layout("Obsidian", marks=(".obsidian",), editor=True)

LOGSEQ = Layout(
    "Logseq",
    marks=("logseq pages", "logseq journals"),
    top_marks=("logseq",),
    backups=("logseq/bak", "logseq/version-files"),
    editor=True,
)

# Where several are found at one folder, the earlier has the first say.
LAYOUTS = (SKILL, CLAUDE_CODE, OPENCLAW, LESSONS, CLAUDE_CODE_HOME, OPENCLAW_HOME, CODE_PROJECT, OBSIDIAN, LOGSEQ)
