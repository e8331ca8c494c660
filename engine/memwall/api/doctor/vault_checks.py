"""What the user owns: the notes, the config and the repository. Doctor never changes these."""

import os
import shutil
from collections.abc import Iterator

from memwall.api.doctor.check import FAILED, OK, WARNING, Check
from memwall.api.setup.config_text import TABLES
from memwall.api.setup.init import INTRODUCE, knows_the_user
from memwall.audit.inspection import audit_settings
from memwall.catalog import Catalog
from memwall.changes.uncommitted import Uncommitted, uncommitted
from memwall.promotion.groups.sizes import largest_group
from memwall.promotion.skills import SkillSettings
from memwall.recall.brief import BriefSettings
from memwall.recall.settings import recall_settings
from memwall.system import home
from memwall.system.errors import SANDBOX_CURE
from memwall.system.git import Repository
from memwall.text.strings import counted
from memwall.vault.config import user_config
from memwall.vault.globs import matches, with_all_meanings
from memwall.vault.records import Reason

_LOSSES = {
    Reason.UNREADABLE: "Make it readable.",
    Reason.TOO_LARGE: "Split it.",
    Reason.LARGE_FRONTMATTER: "Shorten the frontmatter.",
    Reason.BAD_NAME: "Rename it.",
    Reason.SECRET_NAME: "Rename it.",
    Reason.CONFLICT: "`memwall audit` shows how it differs from its original.",
}
_LOW_SPACE = 100 * 2**20


def notes(catalog: Catalog) -> Iterator[Check]:
    vault, found = catalog.vault, catalog.files()
    yield Check("vault", OK, f"{counted(len(found), 'note')} in {vault.root}")
    for folder in (vault.root, home.state_dir(), home.cache_dir()):
        if not os.access(folder, os.W_OK):
            yield Check(
                "vault", FAILED, f"{folder} cannot be written", f"Make it writable for this user. {SANDBOX_CURE}"
            )
        elif shutil.disk_usage(folder).free < _LOW_SPACE:
            yield Check("vault", WARNING, f"The disk of {folder} has under 100 MB free", "Free some space.")
    for reason, cure in _LOSSES.items():
        if lost := [skipped.path for skipped in catalog.whole.skipped if skipped.reason == reason]:
            yield Check("vault", WARNING, f"Not read ({reason}): {_some(catalog, lost)}", cure)
    if exposed := [note.path for note in catalog.whole.files() if note.secret]:
        cure = "Take it out; `memwall audit` gives the line. Until then the note is neither committed nor shared."
        yield Check("vault", WARNING, f"A secret is in {_some(catalog, exposed)}", cure)
    if vault.unfinished_step.exists():
        yield Check(
            "vault", FAILED, "An action was cut short", "Run `memwall status`, which finishes it or says why not."
        )


def config(catalog: Catalog) -> Iterator[Check]:
    """Most tables are read only by the command that needs them, so a mistake in one could lie unseen."""
    settings = catalog.vault.config
    audit_settings(catalog)
    settings.section("brief", BriefSettings)
    largest_group(settings)
    recall_settings(settings)
    settings.section("skills", SkillSettings)
    files = [str(file) for file in (settings.file, user_config().file) if file.is_file()]
    yield Check("config", OK, " and ".join(files) or "the defaults")
    paths = [*catalog.whole.digests(), *(skipped.path for skipped in catalog.whole.skipped)]
    for glob in settings.value("private", ()) if catalog.vault.by_person else ():
        forms = with_all_meanings([glob], catalog.vault.root)
        if not any(matches(path, forms) for path in paths):
            yield Check("config", WARNING, f"`private` lists {glob}, which hides no note", "Check its spelling.")
    for name, value in settings.table.items():
        if isinstance(value, dict) and name not in TABLES:
            yield Check("config", WARNING, f"The vault's `{name}` is not read", f"Its tables are {', '.join(TABLES)}.")


def git(catalog: Catalog) -> Iterator[Check]:
    repository = Repository.find(catalog.vault.root)
    if not shutil.which("git"):
        yield Check("git", WARNING, "git is not installed, so no history is kept", "Install git.")
    elif repository is None:
        yield Check("git", WARNING, "No repository, so no history is kept", "`memwall init DIR` starts one.")
    elif obstacle := repository.obstacle():
        yield Check("git", FAILED, obstacle.cause, obstacle.cure)
    elif not knows_the_user(repository):
        yield Check("git", FAILED, "git does not know who you are, so closeout cannot commit", INTRODUCE)
    elif any(event.data.get("failed") for event in catalog.events("closeout", limit=1)):
        yield Check("git", WARNING, "The last closeout could not commit", "Run `memwall closeout` to see why.")
    else:
        yield _commits(catalog, uncommitted(catalog, repository))


def _commits(catalog: Catalog, found: Uncommitted) -> Check:
    if blocked := sorted(found.blocked):
        cure = "`memwall closeout --dry-run` says what each needs."
        return Check("git", WARNING, f"Not committed, and closeout cannot do it: {_some(catalog, blocked)}", cure)
    if found.ignored and len(found.ignored) == len(catalog.whole.digests()):
        cure = "Stop ignoring them, or run `git init` in the vault."
        return Check("git", WARNING, "git ignores all the notes, so no history is kept", cure)
    told = [f"{counted(len(found.notes), 'note')} waiting for closeout"] if found.notes else []
    told += [f"{counted(len(found.ignored), 'note')} ignored by git, so not committed"] if found.ignored else []
    return Check("git", OK, "; ".join(told) or "every note is committed")


def _some(catalog: Catalog, paths: list[str]) -> str:
    if not catalog.names().knows(*paths):
        return counted(len(paths), "file")
    return ", ".join(paths[:3]) + (f" and {len(paths) - 3:,} more" if paths[3:] else "")
