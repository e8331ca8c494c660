"""Stepping back through the journal."""

from collections.abc import Iterator
from itertools import takewhile

from memwall.catalog import Catalog
from memwall.changes import journal
from memwall.changes.action import Action
from memwall.changes.journal import Step
from memwall.changes.patch import ABSENT, Patch, digest
from memwall.heat.events import from_line
from memwall.system.errors import Held, MemwallError

TRIM_EVENT = "trim"


def undoable(catalog: Catalog) -> Iterator[Step]:
    """The steps that still stand, by anyone, newest first."""
    undone, names = set(), catalog.names()
    for step in journal.steps(catalog.vault):
        if step.undoes:
            undone.add(step.undoes)
        elif step.id not in undone and names.knows(*step.paths):
            yield step


def next_step(catalog: Catalog) -> Step | None:
    """What `undo` would take back: the person's own latest step, or for an agent, its own."""
    vault = catalog.vault
    return next((s for s in undoable(catalog) if (s.by_person if vault.by_person else s.actor == vault.actor)), None)


def undo(catalog: Catalog, step_id: str | None = None, skip: bool = False) -> Step:
    """Take back one whole step and return it. With `skip`, leave it standing so that the next undo goes past it."""
    catalog.vault.require_recording()
    with catalog.vault.lock():
        journal.require_whole(catalog.vault)
        catalog.catch_up()
        step = _chosen(catalog, step_id)
        events = [] if skip else list(filter(None, map(from_line, step.events)))
        is_trim = any(event.type == TRIM_EVENT for event in events)
        with Action(catalog, f"{'keep' if skip else 'undo'}: {step.label}", undoes=step.id) as action:
            for patch in () if skip else step.patches:
                path = catalog.path_now(patch.path, step.time)
                data = action.read(path)
                if is_trim and (earlier := _with_later_lines(patch, data)):
                    action.put(path, earlier)
                elif digest(data) not in (patch.after, patch.before):
                    raise MemwallError(
                        f"Undoing “{step.label}” would overwrite a later change to {path}",
                        f"{_way_back(catalog, step, path)}, or pass over this step with `memwall undo --skip`.",
                    )
                elif digest(data) == patch.after:
                    action.put(path, patch.reversed().applied_to(data))
            action.concerns(step.paths)
            action.record("retract", ids=[event.id for event in events if event.type != "action"])
            for line in (event.data.get("line", "") for event in events if event.type == "retract"):
                if retracted := from_line(line):
                    action.record_again(retracted)
    return step


def _with_later_lines(patch: Patch, data: bytes | None) -> bytes | None:
    """The file as it was, with what has been appended since; None if anything else has changed. Agents append daily."""
    if not data or patch.before == ABSENT or not (added := patch.reversed().appended_since(data)):
        return None
    earlier = patch.taken_out_of(data) or b""
    if earlier == data:
        return None
    earlier, trimmed = earlier[: -len(added)], data[: -len(added)]
    lacks_end = trimmed.endswith(b"\n") and not earlier.endswith(b"\n")  # the last entry had none
    return earlier + (b"\r\n" if trimmed.endswith(b"\r\n") else b"\n") * lacks_end + added


def _way_back(catalog: Catalog, step: Step, path: str) -> str:
    later = takewhile(lambda other: other.id != step.id, undoable(catalog))
    if cause := next((other for other in later if any(patch.path == path for patch in other.patches)), None):
        return f"First run `memwall undo {cause.id}` ({cause.actor}: {cause.label})"
    return "Take that change back first"


def _chosen(catalog: Catalog, step_id: str | None) -> Step:
    if step_id is None:
        if step := next_step(catalog):
            return step
        raise MemwallError("There is nothing to undo", "An agent's action is undone by its id in `memwall history`.")
    step = next((step for step in undoable(catalog) if step.id == step_id), None)
    if step is None:
        raise MemwallError(f"There is no step {step_id} to undo", "`memwall history` lists those made on this machine.")
    if not catalog.vault.by_person and step.actor != catalog.vault.actor:
        raise Held("An agent undoes only its own actions", "Ask the user to undo this one.")
    return step
