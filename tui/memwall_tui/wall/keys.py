"""Key bindings, from which the footer, the help, the palette and remapping all follow."""

import itertools
from typing import Any, NamedTuple

from textual.binding import Binding
from textual.dom import DOMNode
from textual.keys import key_to_character
from textual.screen import Screen

from memwall_tui.wall.language import Phrase

NAMES = {"escape": "esc", "pageup": "pgup", "pagedown": "pgdn", "up": "↑", "down": "↓", "left": "←", "right": "→"}
NAMES |= {"slash": "/", "plus": "+", "minus": "-", "backslash": "\\", "at": "@", "underscore": "_"}
NAMED = {"enter", "space", "tab", "backspace", "delete", "escape"}
_declared = itertools.count()


class KeyLabel(Phrase):
    """A binding's description, which also carries what Textual's `Binding` has no field for."""

    about: Phrase
    writes: bool
    order: int  # Textual moves a remapped key to the end


def key(
    keys: str,
    action: str,
    label: str,
    *,
    about: str = "",
    id: str = "",
    show: bool = True,
    writes: bool = False,
    priority: bool = False,
) -> Binding:
    """Bind `keys` (comma-separated) to `action_<action>`.

    Users remap it by `id`, which is the action unless given. `show` puts its `label` in the footer; the help and the
    palette have room for `about`. A key that `writes` is hidden, and refused with the reason, while the wall is
    read-only or travelling in time. One with `priority` works even while a text field has the focus.
    """
    description = KeyLabel(str(label), context=getattr(label, "context", ""))
    description.about = Phrase(about) if about else description
    description.writes, description.order = writes, next(_declared)
    return Binding(keys, action, description, show, priority=priority, id=id or action)


def writes(binding: Binding) -> bool:
    return isinstance(binding.description, KeyLabel) and binding.description.writes


class Shortcut(NamedTuple):
    """An action that works now, and the keys that run it."""

    binding: Binding
    owner: DOMNode
    label: str
    about: str
    keys: tuple[str, ...] = ()


def shortcuts(screen: Screen[Any], writable: bool) -> list[Shortcut]:
    """What can be done on `screen` now, from the focused widget outwards."""
    found: dict[str, Shortcut] = {}
    outwards = (screen.focused or screen).ancestors_with_self
    ours = [
        (owner, binding, binding.description)
        for owner, binding, enabled, _ in screen.active_bindings.values()
        if enabled and isinstance(binding.description, KeyLabel)
    ]
    for owner, binding, label in sorted(ours, key=lambda each: (outwards.index(each[0]), each[2].order)):
        if binding.id and (writable or not label.writes) and not _is_typed(screen, binding.key):
            first = found.get(binding.id) or Shortcut(binding, owner, label(), label.about())
            found[binding.id] = first._replace(keys=(*first.keys, key_name(binding.key)))
    return list(found.values())


def _is_typed(screen: Screen[Any], key: str) -> bool:
    name = key_name(key)
    return bool(screen.focused and len(name) == 1 and name.isascii() and screen.focused.check_consume_key(key, name))


def key_name(key: str) -> str:
    """A key as people write it: `?` for `question_mark`, `^p` for `ctrl+p`."""
    if key.startswith("ctrl+"):
        return "^" + key_name(key.removeprefix("ctrl+"))
    return NAMES.get(key) or (key if key in NAMED else key_to_character(key) or key)
