"""Adding to a folder whatever it lacks of a vault. No note is touched, and nothing is replaced."""

import os
import shutil
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from memwall.api.setup.config_text import config_text
from memwall.api.user import default_vault
from memwall.catalog import Catalog
from memwall.closeout import index_page
from memwall.closeout.commit import commit
from memwall.system import shared_files
from memwall.system.disk_names import real_path
from memwall.system.errors import MemwallError, UsageError, from_os_error
from memwall.system.files import read_if_there
from memwall.system.git import UNTRACKED, Repository
from memwall.text.decode import decode
from memwall.vault import splice
from memwall.vault.config import CONFIG_PATH, save_setting, user_config
from memwall.vault.root import Vault, require_person
from memwall.writing.filing import FOLDERS, folder_for

LANGUAGES = tuple(FOLDERS)
CONSTITUTION = "AGENTS.md"
INTRODUCE = "Run `git config --global user.name NAME`, and the same for user.email."
_ATTRIBUTES = ".gitattributes"
_TEMPLATE_NAMES = {"en": "_template.md", "zh": "_模板.md", "vi": "_mẫu.md"}
_TEMPLATES = Path(__file__).with_name("templates")


class InitReport(NamedTuple):
    vault: Path
    language: str
    notes: int  # that were there already
    created: list[str]
    extended: list[str]  # files that were there, and got a few lines at their end
    committed: list[str]
    repository: bool  # whether one was started
    default: bool  # whether it is now the user's default vault
    notices: list[str]


def init(
    folder: str | os.PathLike[str],
    language: str | None = None,
    git: bool = True,
    default: bool = False,
    actor: str = "cli",
) -> InitReport:
    """The first vault becomes the user's default; a later one only if `default` is set. An agent's never does."""
    if default:
        require_person(actor, "chooses the default vault")
    if language not in (None, *FOLDERS):
        raise UsageError(f"There are no templates in `{language}`", f"Choose from {', '.join(FOLDERS)}.")
    settings = user_config()
    root = real_path(os.path.expanduser(folder))
    try:
        root.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise MemwallError(f"{folder} is a file", "Name a folder.") from None
    except OSError as error:
        raise from_os_error(error, f"make {root}") from error

    catalog = Catalog(Vault(root, actor=actor))
    try:
        with catalog.vault.lock():
            setup = _Initialiser(catalog)
            setup.add_starter_files(language)
            started = git and setup.keep_history()
    finally:
        catalog.close()

    present = default_vault()
    if default or (catalog.vault.by_person and not os.path.isdir(present)):
        save_setting(settings.file, ("vault",), present := str(root))
    is_default = real_path(present) == root
    done = (setup.created, setup.extended, setup.committed, started, is_default, setup.notices)
    return InitReport(root, catalog.vault.config.language, len(setup.notes), *done)


def add_starter_files(catalog: Catalog, language: str | None = None) -> list[str]:
    """Only the files: no repository and no default. Returns those that it made."""
    setup = _Initialiser(catalog)
    setup.add_starter_files(language)
    return setup.created


def knows_the_user(repository: Repository) -> bool:
    return bool(repository.run("var", "GIT_COMMITTER_IDENT", ok=[128]).strip())


class _Initialiser:
    def __init__(self, catalog: Catalog) -> None:
        self._vault = catalog.vault
        self.notes = catalog.files()
        self.created: list[str] = []
        self.extended: list[str] = []
        self.committed: list[str] = []
        self.notices: list[str] = []
        self._texts: dict[str, str] = {}  # of each file that a vault starts with

    def add_starter_files(self, language: str | None) -> None:
        if self._create(CONFIG_PATH, config_text(language or self._vault.config.language)):
            self._vault.reload_config()
        elif language not in (None, self._vault.config.language):
            self.notices.append(f"This vault has its language already; to change it, edit `language` in {CONFIG_PATH}.")
        language = self._vault.config.language
        texts = tomllib.loads((_TEMPLATES / f"{language}.toml").read_text("utf-8"))

        folders = {kind: folder_for(self._vault, kind, self.notes) for kind in texts["notes"]}
        for kind, folder in folders.items():
            path = f"{folder}/{_TEMPLATE_NAMES[language]}"
            self._texts[path] = _template(kind, texts["notes"][kind])
            is_a_hosts = any(site.layout.homes.get("*") is not None for site in self._vault.config.layout.over(path))
            if not os.path.lexists(self._vault.root / folder) and not is_a_hosts:  # a host would take it for memory
                self._create(path, self._texts[path])  # it also keeps its folder in git, which holds no empty ones
        rules = texts["constitution"].replace("{folders}", "\n".join(_folder_table(texts, folders)))
        if not self._create(CONSTITUTION, rules) and "memwall" not in self._text(CONSTITUTION):
            self.notices.append(f"{CONSTITUTION} is yours, and was kept. `memwall connect` teaches agents the basics.")
        if not self._create(index_page.PAGE, f"{texts['index']}\n{index_page.EMPTY_BLOCK}"):
            self._extend(index_page.PAGE, index_page.EMPTY_BLOCK, index_page.has_block(self._text(index_page.PAGE)))
        if not self._create(_ATTRIBUTES, f"{index_page.ATTRIBUTE}\n"):
            self._extend(_ATTRIBUTES, index_page.ATTRIBUTE, index_page.ATTRIBUTE in self._text(_ATTRIBUTES))

    def keep_history(self) -> bool:
        """Whether it started a repository."""
        root = self._vault.root
        if not shutil.which("git"):
            self.notices.append("git is not installed, so no history is kept. Install it, then run init again.")
            return False
        started = Repository.find(root) is None
        if not started and not os.path.lexists(root / ".git"):
            self.notices.append("Closeout will commit to the repository around it; `git init` here gives it its own.")
            return False
        repository = Repository(root)
        if started:
            repository.run("init", "--quiet")
        try:
            self._commit_own_files(repository)
        except MemwallError as error:
            why = error.cause if knows_the_user(repository) else f"git does not know who you are. {INTRODUCE}"
            self.notices.append(f"Nothing is committed yet: {why.rstrip('.')}. Then run init again.")
        return started

    def _commit_own_files(self, repository: Repository) -> None:
        """Only those that are still as init writes them: all else waits for closeout, which scans for secrets."""

        new = [path for path, state in repository.changed().items() if state == UNTRACKED and path in self._texts]
        paths = [path for path in new if read_if_there(self._vault.root / path) == self._texts[path].encode()]
        if paths and repository.head():  # its history is the user's
            self.notices.append(f"{CONSTITUTION} and the templates are no notes, so commit them yourself with git.")
        elif paths:
            commit(repository, paths, dict.fromkeys(paths, UNTRACKED), "Start a memwall vault")
            self.committed = paths

    def _create(self, path: str, text: str) -> bool:
        """False if the name is taken, even in another case: the two would be one file in a clone on macOS."""
        file, self._texts[path] = self._vault.root / path, text
        if os.path.lexists(file):
            return False
        siblings = os.listdir(file.parent) if file.parent.is_dir() else []
        if twin := next((name for name in siblings if name.lower() == file.name.lower()), None):
            self.notices.append(f"{path} was not made, since many disks cannot tell it from your {twin}.")
            return False
        shared_files.update(self._vault.locate(path), None, text.encode())
        self.created.append(path)
        return True

    def _extend(self, path: str, lines: str, has_them: bool) -> None:
        if has_them or not self._is_own_file(path):
            return
        data = read_if_there(self._vault.root / path)
        old = decode(data or b"")
        if "\ufffd" in old.text:
            self.notices.append(f"{path} is not in an encoding that can be kept, so add this to it by hand:\n{lines}")
        else:
            shared_files.update(self._vault.root / path, data, old.encode(splice.append(old.text, lines)))
            self.extended.append(path)

    def _text(self, path: str) -> str:
        return decode(read_if_there(self._vault.root / path) or b"").lines if self._is_own_file(path) else ""

    def _is_own_file(self, path: str) -> bool:
        file = self._vault.root / path
        return path in os.listdir(self._vault.root) and file.is_file() and not file.is_symlink()


def _template(kind: str, body: str) -> str:
    keys = {"identity": (), "daily": (), "project": ("project", "repo")}.get(kind, ("project",))
    fields = "".join(f"{key}:\n" for key in (*keys, "tags", "created"))
    return f"---\nkind: {kind}\nimportance: 3\n{fields}---\n\n{body}\n"


def _folder_table(texts: dict[str, Any], folders: dict[str, str]) -> Iterator[str]:
    yield texts["table"]
    yield "|---|---|---|"
    yield from (f"| `{kind}` | `{folder or '.'}/` | {texts['holds'][kind]} |" for kind, folder in folders.items())
