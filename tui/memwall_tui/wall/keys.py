"""Key bindings, from which the footer, the help, the palette and remapping all follow."""

from typing import Any, NamedTuple

from textual.binding import Binding
from textual.dom import DOMNode
from textual.keys import key_to_character
from textual.screen import Screen

from memwall_tui.wall.language import Phrase

WRITES = Binding.Group("writes")
NAMES = {"escape": "esc", "pageup": "pgup", "pagedown": "pgdn", "up": "↑", "down": "↓", "left": "←", "right": "→"}
NAMES |= {"slash": "/", "plus": "+", "minus": "-", "backslash": "\\", "at": "@", "underscore": "_"}
NAMED = {"enter", "space", "tab", "backspace", "delete", "escape"}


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
    group = WRITES if writes else None
    label, about = (text if isinstance(text, Phrase) else Phrase(text) for text in (label, about or label))
    return Binding(keys, action, label, show, None, priority, about, id or action, group=group)


class Shortcut(NamedTuple):
    """An action that works now, and the keys that run it."""

    id: str
    keys: tuple[str, ...]
    label: str
    about: str
    action: str
    owner: DOMNode
    in_footer: bool


def shortcuts(screen: Screen[Any], writable: bool) -> list[Shortcut]:
    """What can be done on `screen` now, from the focused widget outwards."""
    found: dict[str, Shortcut] = {}
    for owner, binding, enabled, about in screen.active_bindings.values():
        label, id = binding.description, binding.id
        if not (enabled and id and isinstance(label, Phrase)) or (binding.group == WRITES and not writable):
            continue
        if _is_typed(screen, binding.key):
            continue
        told = about() if isinstance(about, Phrase) else label()
        first = found.get(id) or Shortcut(id, (), label(), told, binding.action, owner, binding.show)
        found[id] = first._replace(keys=(*first.keys, key_name(binding.key)))
    # Textual moves a remapped key to the end, so the order in which they were declared is restored.
    declared = [(node, binding.id) for node in _outwards(screen) for _, binding in node._bindings]
    return sorted(found.values(), key=lambda shortcut: declared.index((shortcut.owner, shortcut.id)))


def _is_typed(screen: Screen[Any], key: str) -> bool:
    name = key_name(key)
    return bool(screen.focused and len(name) == 1 and name.isascii() and screen.focused.check_consume_key(key, name))


def _outwards(screen: Screen[Any]) -> list[DOMNode]:
    return (screen.focused or screen).ancestors_with_self


def key_name(key: str) -> str:
    """A key as people write it: `?` for `question_mark`, `^p` for `ctrl+p`."""
    if key.startswith("ctrl+"):
        return "^" + key_name(key.removeprefix("ctrl+"))
    return NAMES.get(key) or (key if key in NAMED else key_to_character(key) or key)
