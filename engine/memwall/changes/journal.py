"""The undo journal. A step is written down before it is carried out, so a kill halfway can always be put right."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from memwall.changes.patch import Patch
from memwall.changes.patching import apply, complete, require_applicable, take_back, tidy_up
from memwall.heat.events import from_line
from memwall.heat.ledger import Ledger
from memwall.system.errors import MemwallError, newer_format
from memwall.system.files import read_if_there, remove_leftovers, sync_folder, write_atomically
from memwall.vault.root import PERSON, Vault

FORMAT = 1


class Step(NamedTuple):
    id: str
    time: float
    actor: str
    label: str
    paths: tuple[str, ...]  # the notes concerned, whether or not their files changed
    patches: tuple[Patch, ...]
    events: tuple[str, ...]  # ledger lines
    undoes: str = ""  # the id of the step that this one takes back, or passes over

    @property
    def by_person(self) -> bool:
        return self.actor in PERSON


def steps(vault: Vault) -> Iterator[Step]:
    """Newest first. A damaged file is passed over: it costs only its own undo."""
    for file in reversed(_step_files(vault)):
        if step := _load(file):
            yield step


def carry_out(vault: Vault, step: Step) -> None:
    """All of a step or none of it. Call it under the vault's lock."""
    for patch in step.patches:
        require_applicable(vault, patch)
    write_atomically(vault.unfinished_step, _stored(step))
    try:
        for patch in step.patches:
            apply(vault, patch)
        _finish(vault, step)
    except BaseException:
        _roll_back(vault, step)
        raise


def finish_interrupted(vault: Vault) -> str:
    """Finish the step of a process that was killed, or take it back if its notes have changed since. Says which."""
    with vault.lock():
        file = vault.unfinished_step
        if not file.exists():
            return ""  # it was only slow
        step = _load(file)
        if step is None:
            file.rename(file.with_suffix(".damaged"))
            return "An interrupted action could not be read back; `git status` shows how far it got."
        kept = ""
        try:
            for folder in {vault.locate(patch.path).parent for patch in step.patches}:
                remove_leftovers(folder)
            kept = "".join(tidy_up(vault, patch) for patch in step.patches)
            for patch in step.patches:
                complete(vault, patch)
            _finish(vault, step)
        except (MemwallError, OSError) as error:
            done = "was taken back" if _roll_back(vault, step) else "is still half done"
            told = f" ({step.label}) {done}: {error}{kept}" if vault.by_person else f" {done}."
            return f"An interrupted action{told}"
        return f"Finished an interrupted action{f': {step.label}.{kept}' if vault.by_person else '.'}"


def require_whole(vault: Vault) -> None:
    """Before writing or committing, under the vault's lock: no step may be half done."""
    if vault.unfinished_step.exists():
        outcome = finish_interrupted(vault)
        if vault.unfinished_step.exists():
            raise MemwallError(outcome)


def _finish(vault: Vault, step: Step) -> None:
    Ledger(vault).append(filter(None, map(from_line, step.events)))
    files = _step_files(vault)
    number = int(files[-1].stem) + 1 if files else 1
    vault.unfinished_step.rename(vault.unfinished_step.with_name(f"{number:08}.json"))
    sync_folder(vault.unfinished_step.parent)


def _roll_back(vault: Vault, step: Step) -> bool:
    """Where even this fails, as on a full disk, its file stays for the next start."""
    if not vault.unfinished_step.exists():
        return False  # interrupted just after it had finished
    try:
        for patch in reversed(step.patches):
            take_back(vault, patch)
        vault.unfinished_step.unlink()
    except (MemwallError, OSError):
        return False
    return True


def _step_files(vault: Vault) -> list[Path]:
    folder = vault.unfinished_step.parent
    with suppress(FileNotFoundError):
        return [folder / name for name in sorted(os.listdir(folder)) if name[:8].isdecimal() and name[8:] == ".json"]
    return []


def _stored(step: Step) -> bytes:
    """The sizes have a key of their own, which a reader of the first journals passes over."""
    patches = {"patches": [patch[:-1] for patch in step.patches], "sizes": [patch.size for patch in step.patches]}
    return json.dumps({"format": FORMAT, **step._asdict(), **patches}).encode()


def _load(file: Path) -> Step | None:
    try:
        found = json.loads(read_if_there(file) or b"")
        if (version := found.pop("format")) > FORMAT:
            raise newer_format(file, version)
        step = Step(**{name: found[name] for name in Step._fields})
        sizes = found.get("sizes") or [-1] * len(step.patches)
        patches = tuple(Patch._make([*patch, int(size)]) for patch, size in zip(step.patches, sizes, strict=True))
        return step._replace(paths=tuple(step.paths), patches=patches, events=tuple(step.events))
    except (ValueError, TypeError, KeyError, AttributeError):
        return None
