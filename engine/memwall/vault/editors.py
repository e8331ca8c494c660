"""What Obsidian and Logseq have been told about a vault: its daily notes, its templates and its excluded files."""

import re
from pathlib import Path
from typing import NamedTuple

from memwall.system.errors import MemwallError
from memwall.system.files import read_if_there
from memwall.text.strings import caseless, nfc
from memwall.vault.tool_settings import parse_settings, read_settings

_LOGSEQ_TOKENS = {
    "yyyy": "YYYY",
    "yy": "YY",
    "dd": "DD",
    "do": "Do",
    "d": "D",
    "EEEE": "dddd",
    "EEE": "ddd",
    "E": "ddd",
}


class Journal(NamedTuple):
    """Daily notes are `folder`/NAME.md, where NAME spells the day in `format`, and may have folders in it."""

    folder: str
    format: str

    def name_in(self, path: str) -> str | None:
        prefix = f"{self.folder}/" if self.folder else ""
        return nfc(path)[len(prefix) : -3] if caseless(path).startswith(caseless(prefix)) else None


class Editors(NamedTuple):
    journals: tuple[Journal, ...] = ()  # the one to write in first
    templates: frozenset[str] = frozenset()  # caseless paths of folders and files
    excluded: tuple[str, ...] = ()  # regular expressions for paths

    def excludes(self, path: str) -> bool:
        return any(re.search(pattern, nfc(path), re.IGNORECASE) for pattern in self.excluded)


def read_editors(root: Path) -> Editors:
    one = _obsidian(root / ".obsidian") if (root / ".obsidian").is_dir() else Editors()
    logseq = read_if_there(root / "logseq/config.edn")
    other = _logseq(logseq.decode("utf-8", "replace")) if logseq else Editors()
    return Editors(one.journals + other.journals, one.templates, one.excluded + other.excluded)


def _obsidian(folder: Path) -> Editors:
    periodic = read_settings(folder / "plugins/periodic-notes/data.json").get("daily")
    dailies = [periodic] if isinstance(periodic, dict) and periodic.get("enabled") else []
    dailies = [each for each in (*dailies, read_settings(folder / "daily-notes.json")) if each]
    journals = [Journal(_path(each.get("folder")), _path(each.get("format")) or "YYYY-MM-DD") for each in dailies]
    journals = [journal for journal in journals if "D" in journal.format]  # `LL` depends on Obsidian's language
    templates = [
        _path(read_settings(folder / "templates.json").get("folder")),
        _path(read_settings(folder / "plugins/templater-obsidian/data.json").get("templates_folder")),
        *(_path(each.get("template")).removesuffix(".md") + ".md" for each in dailies),
    ]
    return Editors(tuple(journals), frozenset(map(caseless, templates)), _excluded_files(folder / "app.json"))


def _excluded_files(file: Path) -> tuple[str, ...]:
    """Each filter is the start of a path, or a /regular expression/. None may be passed over."""
    data = read_if_there(file) or b""
    if b"userIgnoreFilters" not in data.replace(b"\0", b""):
        return ()
    try:
        filters = parse_settings(data).get("userIgnoreFilters") or []
        filters = [nfc(each).strip() for each in ([filters] if isinstance(filters, str) else filters)]
        patterns = (each[1:-1] if re.fullmatch("/.+/", each) else _starting(each) for each in filters if each)
        return tuple(re.compile(re.sub(r"\(\?<(?=\w)", "(?P<", pattern)).pattern for pattern in patterns)
    except (ValueError, TypeError, AttributeError, RecursionError, re.error) as error:
        cure = "Mend the file, or the list under Settings, Files and links, Excluded files."
        raise MemwallError(f"The excluded files in {file} cannot be read: {error}", cure) from error


def _logseq(config: str) -> Editors:
    config = re.sub(r'("(?:[^"\\]|\\.)*+"?)|;.*', r"\1", config)
    settings = dict(re.findall(r':([\w/-]++)[\s,]*"([^"]*)"', config))
    written = settings.get("journal/file-name-format", "yyyy_MM_dd")
    form = re.sub(r"y+|do|d+|E+", lambda token: _LOGSEQ_TOKENS.get(token[0], token[0]), written)
    hidden = re.findall(r'"([^"]+)"', "".join(re.findall(r':hidden[\s,]*\[((?:"[^"]*"|[^\]"])*+)', config)))
    journal = Journal(_path(settings.get("journals-directory", "journals")), form)
    return Editors((journal,), excluded=tuple(map(_starting, hidden)))


def _path(value: object) -> str:
    return nfc(value).strip().removeprefix("./").strip("/") if isinstance(value, str) else ""


def _starting(path: str) -> str:
    return "^" + re.escape(nfc(path).removeprefix("./").lstrip("/"))
