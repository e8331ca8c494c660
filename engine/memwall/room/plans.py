"""The plan for any gauge, and taking one of its steps."""

from memwall.catalog import Catalog
from memwall.changes.action import Action
from memwall.promotion.plans import carry_out
from memwall.room.files import file_plan
from memwall.room.layers import layer_plan
from memwall.room.records import RoomPlan, Step
from memwall.text.strings import counted
from memwall.vault.config import CONFIG_PATH
from memwall.vault.globs import folder_glob
from memwall.vault.kinds import LAYERS
from memwall.vault.root import require_person
from memwall.vault.settings import with_setting
from memwall.writing import edits
from memwall.writing.trimming.trim import trim


def plan_for(catalog: Catalog, gauge: str, drafts: bool = True) -> RoomPlan:
    """It changes nothing."""
    return layer_plan(catalog, gauge, drafts) if gauge in LAYERS else file_plan(catalog, gauge)


def take(catalog: Catalog, gauge: str, step: Step) -> None:
    """Carry a step out, as one step to undo. `edit` is the front end's to do."""
    require_person(catalog.vault.actor, "makes room in a gauge")
    match step.action:
        case "promote":
            with Action(catalog, f"promote {counted(len(step.paths), 'case')} to {counted(len(step.rules), 'rule')}"):
                for rule in step.rules:
                    carry_out(catalog, rule)
        case "trim" | "fit":
            trim(catalog, gauge, step.paths)
        case "archive":
            edits.archive(catalog, step.paths)
        case "kind":
            edits.set_folder_kind(catalog, step.target, "note")
        case "ignore":
            with Action(catalog, f"leave out {step.target}/") as action:
                _configure(action, ("ignore",), [*catalog.vault.config.ignore, folder_glob(step.target)])
        case "capacity":
            with Action(catalog, f"raise the {gauge} capacity to {step.number:,}") as action:
                _configure(action, ("capacity", gauge), step.number)


def _configure(action: Action, keys: tuple[str, ...], value: object) -> None:
    if action.read(CONFIG_PATH) is None:
        action.create(CONFIG_PATH, "")
    action.rewrite(CONFIG_PATH, lambda text: with_setting(text, keys, value))
