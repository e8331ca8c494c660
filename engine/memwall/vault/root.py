"""An open vault: where it is, its config, who is using it and what time it is."""

import hashlib
import os
import time
from contextlib import AbstractContextManager, suppress
from functools import cached_property
from pathlib import Path

from memwall.system import home
from memwall.system.disk_names import real_path
from memwall.system.errors import Held, MemwallError, NoVault, UsageError
from memwall.vault.config import CONFIG_PATH, Config, user_config

PERSON = ("cli", "wall")  # every other actor is an agent
_MARKERS = (".memwall", ".obsidian")


class Vault:
    def __init__(self, root: Path, as_at: float | None = None, actor: str = "cli", read_only: bool = False) -> None:
        self.root = root
        self.as_at = as_at
        self.actor = actor
        self.read_only = read_only
        self.place = _place(root)
        self.reload_config()

    @classmethod
    def open(
        cls,
        folder: str | os.PathLike[str] | None = None,
        now: float | str | None = None,
        actor: str = "cli",
        read_only: bool = False,
    ) -> "Vault":
        """Without arguments, MEMWALL_VAULT and MEMWALL_NOW decide, then the working directory, then the default."""
        moment = os.environ.get("MEMWALL_NOW") or None if now is None else now
        if isinstance(moment, str):
            from memwall.text.dates import parse_moment

            moment = parse_moment(moment)
        return cls(find_root(folder), moment, actor, read_only)

    def at(self, when: float | None) -> "Vault":
        """The same vault, looked at as at another time."""
        return Vault(self.root, when, self.actor, self.read_only)

    def reload_config(self) -> None:
        self.locate(CONFIG_PATH)  # refuses a link that leads out of the vault
        self.config = Config(self.root / CONFIG_PATH)

    @cached_property
    def cache(self) -> Path:
        return home.private_folder(cache_of(self.root))

    @cached_property
    def state(self) -> Path:
        return home.private_folder(home.state_dir() / "vaults" / self.place)

    @property
    def is_new(self) -> bool:
        """Whether memwall has never used this folder, here or on another machine. Ask before reading the catalog."""
        ours = (self.root / ".memwall", home.cache_dir() / "vaults" / self.place)
        state = home.state_dir() / "vaults" / self.place
        return not any(map(os.path.exists, (*ours, state / "seen", state / "journal")))

    @property
    def unfinished_step(self) -> Path:
        """Where the undo journal holds an action while it is being carried out."""
        return self.state / "journal" / "unfinished.json"

    def now(self) -> float:
        return time.time() if self.as_at is None else self.as_at

    @property
    def recording(self) -> bool:
        return self.as_at is None and not self.read_only

    @property
    def by_person(self) -> bool:
        return self.actor in PERSON

    def require_recording(self) -> None:
        if self.read_only:
            raise UsageError("The vault is open read-only", "Open it without --read-only to change it.")
        if self.as_at is not None:
            raise UsageError("Nothing can be changed while looking at another time", "Drop --now or MEMWALL_NOW.")

    def lock(self) -> AbstractContextManager[None]:
        """The one lock that every writer of notes takes."""
        from memwall.system.lock import locked

        return locked(self.root)

    def locate(self, path: str) -> Path:
        """Where a vault-relative path really is, links followed; never outside the vault or inside git's folder."""
        real = Path(os.path.realpath(self.root / path)) if "\0" not in path else None
        inside = real.relative_to(self.root).parts if real and real.is_relative_to(self.root) else None
        if real is None or inside is None or ".git" in map(str.lower, inside):
            raise MemwallError(f"{path} leads outside the vault", "Use a path, or a link, that stays inside it.")
        return real

    def relative(self, given: str) -> str:
        """A path as a user gives it (absolute, from the vault or from the working directory), from the vault."""
        if "\0" not in given:
            near, typed = os.path.expanduser(given), os.fspath(self.root / given)
            if not os.path.lexists(typed) and os.path.lexists(near) and real_path(near).is_relative_to(self.root):
                typed = near
            if (found := real_path(typed)).is_relative_to(self.root):
                # A file keeps the spelling that it was given: an error that put it right would betray a private note.
                parts = (found if os.path.isdir(found) else Path(os.path.realpath(typed))).parts
                given = os.path.join(self.root, *parts[len(self.root.parts) :])
        return self.locate(given).relative_to(self.root).as_posix()


def require_person(actor: str, doing: str, cure: str = "Ask the user to do it.") -> None:
    if actor not in PERSON:
        raise Held(f"Only a person {doing}", cure)


def find_root(folder: str | os.PathLike[str] | None) -> Path:
    chosen = folder or os.environ.get("MEMWALL_VAULT") or _enclosing() or user_config().value("vault", "")
    if not chosen:
        raise NoVault(
            "No vault here, and no default vault",
            "Name a folder of Markdown with --vault DIR, make one with `memwall init DIR`, or try `memwall demo`.",
        )
    root = real_path(as_typed := os.path.realpath(os.path.expanduser(chosen)))
    if not os.path.isdir(root):
        raise NoVault(f"{chosen} is not a folder", "Check the path, or make a vault there with `memwall init`.")
    if as_typed != str(root):
        _adopt_journal(Path(as_typed), root)
    return root


def cache_of(root: Path) -> Path:
    return home.cache_dir() / "vaults" / _place(root)


def _place(root: Path) -> str:
    return hashlib.blake2b(os.fsencode(root), digest_size=6).hexdigest()


def _adopt_journal(as_typed: Path, root: Path) -> None:
    """The first release kept an undo journal for each spelling of a vault's path."""
    old, new = (home.state_dir() / "vaults" / _place(folder) for folder in (as_typed, root))
    with suppress(OSError):  # there is none, or the vault has its own
        os.rename(old / "journal", home.private_folder(new) / "journal")


def _enclosing() -> Path | None:
    try:
        here = Path.cwd()
    except OSError:
        return None
    for folder in (here, *here.parents):
        if any(os.path.isdir(folder / marker) for marker in _MARKERS):
            return folder
    return None
