"""A collection's cold file: where it is, its header, and keeping it as closed as its source."""

import os
import posixpath
import stat
from collections.abc import Callable
from contextlib import suppress
from itertools import count

from memwall.catalog import Catalog
from memwall.catalog.access import git_ignored
from memwall.changes.action import Action
from memwall.system.errors import MemwallError
from memwall.text.decode import decode
from memwall.vault import frontmatter, splice
from memwall.vault.fields import plain_key
from memwall.vault.globs import folder_glob
from memwall.vault.root import Vault
from memwall.vault.walk import why_not_a_note
from memwall.writing.trimming.pages import Page

SOURCE_KEY = "trimmed_from"
_INHERITED = {
    *("kind", "type", "memory_type", "metadata", "tier", "importance", "pinned", "archived", "status", "project"),
    *("project_id", "agent_scope", "sensitivity", "tags", "tag", "keywords", "repo", "review_after_days"),
}


def cold_files(catalog: Catalog) -> dict[str, str]:
    """Each cold file, with its source."""
    named = [note.path for note in catalog.files() if note.entries or "-cold" in note.path]  # an index has no entries
    sources = {path: details.fields.get(SOURCE_KEY) for path, details in catalog.details(named).items()}
    return {path: source for path, source in sources.items() if source}


def cold_page(catalog: Catalog, source: Page, read: Callable[[str], bytes | None]) -> Page:
    """The cold file with its header up to date, or as it would begin."""
    vault = catalog.vault
    known = (path for path, named in cold_files(catalog).items() if named == source.path)
    path = next(known, "") or _free_path(vault, source.path)
    fields = _header(source)
    if (data := read(path)) is None:
        return Page(path, frontmatter.compose(fields, "").replace("\n", source.line_end).encode(), vault.config)
    decoded = decode(data)
    written = frontmatter.split(decoded.text).fields
    changed = {key: value for key, value in fields.items() if written.get(key) != value}
    return Page(path, decoded.encode(splice.set_fields(decoded.text, changed)) if changed else data, vault.config)


def keep_out_of_git(vault: Vault, action: Action, source: str, cold: str) -> None:
    """What git ignores in the source must not be committed in the cold file."""
    if git_ignored(vault, [source, cold]) != {source}:
        return
    if os.path.lexists(vault.root / cold):
        cause = f"git ignores {source} but not {cold}, so what is moved there would be committed"
        raise MemwallError(cause, f"Have git ignore {cold} too.")
    folder, name = posixpath.split(cold)
    rules, line = posixpath.join(folder, ".gitignore"), folder_glob(name).removesuffix("/*")
    old = action.read(rules) or b"/.gitignore\n"  # a new one hides itself, so that nothing names the file in git
    action.put(rules, old + b"\n" * (not old.endswith(b"\n")) + f"{line}\n".encode())


def keep_permissions(vault: Vault, source: str, cold: str) -> None:
    """Whoever on this machine may not read the source may not read the cold file."""
    with suppress(OSError):  # some disks have no permissions
        file, allowed = vault.root / cold, (vault.root / source).stat().st_mode | stat.S_IRWXU
        file.chmod(stat.S_IMODE(file.stat().st_mode & allowed))


def _free_path(vault: Vault, source: str) -> str:
    """Where its host searches, if memwall reads that place as it does the source's; else beside the source."""
    loaded, config = vault.config.layout.loaded(source), vault.config
    for wanted in (*([loaded.cold] if loaded else []), f"{source[:-3]}-cold.md"):
        paths = (wanted if number == 1 else f"{wanted[:-3]}-{number}.md" for number in count(1))
        path = next(path for path in paths if not os.path.lexists(vault.root / path))
        is_real = os.path.realpath(vault.root / path) == os.path.normpath(vault.root / path)
        if is_real and not why_not_a_note(vault, path) and config.is_private(path) <= config.is_private(source):
            return path
    raise MemwallError(f"{path} would be left out, or private", "Change `ignore` or `private` in the config.")


def _header(source: Page) -> dict[str, object]:
    own = frontmatter.split(source.decoded.text).fields
    inherited = {key: value for key, value in own.items() if plain_key(key) in _INHERITED}
    return {SOURCE_KEY: source.path, **inherited, **({"private": True} if source.reading.private else {})}
