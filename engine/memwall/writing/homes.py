"""What a vault's layouts say about where a new note may go."""

import posixpath

from memwall.catalog import Note
from memwall.text.strings import caseless
from memwall.vault.classify import by_place
from memwall.vault.layouts import Site
from memwall.vault.layouts.projects import project_of
from memwall.vault.root import Vault


def layout_homes(vault: Vault, kind: str, notes: list[Note], usual: str) -> list[tuple[Site, str]]:
    """Each layout's folder for this kind, the uppermost first. `usual` is our own name for such a folder."""
    folders = {"", *(posixpath.join(posixpath.dirname(note.file), "") for note in notes)}
    sites = {(site.top, site.layout.name): site for folder in folders for site in vault.config.layout.over(folder)}
    homes = []
    for site in sorted(sites.values(), key=lambda site: (site.top.count("/"), site.top, site.layout.name)):
        home = site.layout.homes.get(kind, None if kind == "note" else site.layout.homes.get("*"))
        if home is not None and (folder := site.in_vault(posixpath.join(home.format(usual), ""))) is not None:
            homes.append((site, folder.rstrip("/")))
    return homes


def is_anothers(vault: Vault, path: str, project: str) -> bool:
    """Whether a place belongs to installed skills, a code project, a host's own files or another project's memory."""
    kind, (why, _) = by_place(path, vault.config)
    if why == "config":
        return False
    parent = posixpath.dirname(path)
    is_for_skills = posixpath.basename(parent) == "skills" and any((vault.root / parent).glob("*/SKILL.md"))
    if (kind, why) == ("note", "layout") or is_for_skills:
        return True
    tops = (site.top for site in vault.config.layout.over(path) if site.layout.names_project and site.top)
    owners = [project_of(vault.root / top) for top in tops if top != ".claude/memory/"]
    return any(owner and caseless(owner) != caseless(project) for owner in owners)
