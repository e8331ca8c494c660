"""Before an act: the memories whose `when` globs match it, and those that name a file which is about to change."""

from collections.abc import Callable, Iterable

from memwall.catalog import Catalog, Note
from memwall.recall.conversation import Conversation
from memwall.recall.handover import Handover, Offer, hand_over, recallable
from memwall.recall.settings import recall_settings
from memwall.text.strings import caseless
from memwall.vault.trigger_file import Act, Trigger

_COMMON = 8  # memories; a file that more of them name is a fixture of the project
_MOST_FOR_A_FILE = 2


def recall_before(catalog: Catalog, conversation: Conversation, act: Act, fits: Callable[[str], bool]) -> Handover:
    if not recall_settings(catalog.vault.config).before:
        return Handover()
    found = catalog.triggered(act)
    notes = {note.path: note for note in recallable(catalog, {each.path for each in found}, conversation.folder)}
    found = [each for each in found if each.path in notes]
    asked = sorted(
        {notes[each.path] for each in found if not each.file}, key=lambda n: (-n.importance, -n.heat, n.path)
    )
    chosen, vault = [note.path for note in asked], caseless(f"{catalog.vault.root}/")
    for file in dict.fromkeys(each.file for each in found if each.file):
        if not (file.startswith(vault) and file.endswith(".md")):  # a link to a note is no lesson about it
            chosen += _about(file, (each for each in found if each.file == file), notes)
    shown = conversation.shown
    fresh = [path for path in dict.fromkeys(chosen) if path not in shown]
    return hand_over(catalog, conversation, "before", [_offer(catalog, path, found) for path in fresh], fits)


def _about(file: str, triggers: Iterable[Trigger], notes: dict[str, Note]) -> list[str]:
    """The best of those that name a file: first where the title or the lesson does, then by the fullest path."""
    depths = {each.path: each.written.count("/") for each in sorted(triggers, key=lambda each: len(each.written))}
    naming = [notes[path] for path in depths if notes[path].kind not in ("daily", "note")]
    name = file.rpartition("/")[2]
    central = [note for note in naming if name in caseless(f"{note.title} {note.lesson}")]
    placed = [note for note in naming if depths[note.path]]
    few = next((some for some in (naming, placed, central) if 0 < len(some) <= _COMMON), [])
    few.sort(key=lambda note: (note not in central, -min(depths[note.path], 2), -note.importance, -note.heat))
    return [note.path for note in few[:_MOST_FOR_A_FILE]]


def _offer(catalog: Catalog, path: str, triggers: list[Trigger]) -> Offer:
    """With the line that names the file."""
    names = [each.file.rpartition("/")[2] for each in triggers if each.path == path and each.file]
    for text in catalog.texts([path]).values():
        for number, line in enumerate(text.body.split("\n"), text.line):
            if any(name in caseless(line) for name in names):
                return Offer(path, line, number)
    return Offer(path)
