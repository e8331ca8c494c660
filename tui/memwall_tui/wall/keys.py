"""Key bindings, from which the footer, the help, the palette and remapping all follow."""

from typing import Any, NamedTuple

from textual.binding import Binding
from textual.dom import DOMNode
from textual.keys import key_to_character
from textual.screen import Screen

from memwall_tui.wall.phrase import Phrase

WRITES = Binding.Group("writes")
NAMES = {"escape": "esc", "pageup": "pgup", "pagedown": "pgdn", "up": "↑", "down": "↓", "left": "←", "right": "→"}
NAMES |= {"slash": "/", "plus": "+", "minus": "-", "backslash": "\\", "at": "@", "underscore": "_"}
NAMED = {"enter", "space", "tab", "backspace", "delete", "escape"}


def key(
    keys: str,
    action: str,
    label: Phrase,
    *,
    id: str = "",
    show: bool = True,
    writes: bool = False,
    priority: bool = False,
) -> Binding:
    """Bind `keys` (comma-separated) to `action_<action>`.

    Users remap it by `id`, which is the action unless given. `show` puts it in the footer. A key that `writes` is
    hidden, and refused with the reason, while the wall is read-only or travelling in time. One with `priority` works
    even while a text field has the focus.
    """
    return Binding(keys, action, label, show=show, id=id or action, group=WRITES if writes else None, priority=priority)


class Shortcut(NamedTuple):
    """An action that works now, and the keys that run it."""

    id: str
    keys: tuple[str, ...]
    label: str
    action: str
    owner: DOMNode
    in_footer: bool


def shortcuts(screen: Screen[Any], writable: bool) -> list[Shortcut]:
    """What can be done on `screen` now, from the focused widget outwards."""
    found: dict[str, Shortcut] = {}
    for owner, binding, enabled, _ in screen.active_bindings.values():
        label, id = binding.description, binding.id
        if not (enabled and id and isinstance(label, Phrase)) or (binding.group == WRITES and not writable):
            continue
        first = found.get(id) or Shortcut(id, (), label(), binding.action, owner, binding.show)
        found[id] = first._replace(keys=(*first.keys, key_name(binding.key)))
    return list(found.values())


def key_name(key: str) -> str:
    """A key as people write it: `?` for `question_mark`, `^p` for `ctrl+p`."""
    if key.startswith("ctrl+"):
        return "^" + key_name(key.removeprefix("ctrl+"))
    return NAMES.get(key) or (key if key in NAMED else key_to_character(key) or key)
