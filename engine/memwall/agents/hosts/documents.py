"""A host's settings file, read into tables and written back in its owner's style."""

import json
import re
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from memwall.errors import MemwallError
from memwall.vault.decode import decode
from memwall.vault.text import line_end

_CURE = "Mend it, then try again; it was left as it is."


class Unreadable(MemwallError):
    """The file is not what its host expects, so memwall will not rewrite it."""


class Document:
    def __init__(self, file: Path, data: bytes | None) -> None:
        self.file = file
        self._old = decode(data or b"")
        self._is_toml = file.suffix == ".toml"
        if "\ufffd" in self._old.text and self._old.encode(self._old.text) != data:
            raise Unreadable(f"{file} is not valid UTF-8", _CURE)
        try:
            self.top: Any = (
                tomlkit.parse(self._old.lines)
                if self._is_toml
                else json.loads((self._old.text.strip() and self._old.text) or "{}")
            )
        except (ValueError, TOMLKitError, RecursionError) as error:
            raise Unreadable(f"{file} is not valid {'TOML' if self._is_toml else 'JSON'}: {error}", _CURE) from error
        self.expect(self.top, dict, "the top level")

    def table(self, keys: tuple[str, ...], make: bool = False) -> Any:
        """The table under `keys`. One that is missing is empty, and joins the document only if `make` is set."""
        table = self.top
        for key in keys:
            if table.get(key) is None:
                if not make:
                    return {}
                table[key] = tomlkit.table(is_super_table=key == keys[0]) if self._is_toml else {}
            table = self.expect(table[key], dict, f"`{key}`")
        return table

    def drop_if_empty(self, keys: tuple[str, ...]) -> None:
        for depth in range(len(keys), 0, -1):
            if not self.table(keys[:depth]):
                self.table(keys[: depth - 1]).pop(keys[depth - 1], None)

    def expect(self, value: Any, shape: type, what: str) -> Any:
        if not isinstance(value, shape):
            raise Unreadable(f"{self.file}: {what} is not {'a list' if shape is list else 'a table'}", _CURE)
        return value

    def data(self) -> bytes:
        text = self._toml() if self._is_toml else self._json()
        return self._old.mark + text.replace("\n", line_end(self._old.text)).encode(
            self._old.encoding, "backslashreplace"
        )

    def _toml(self) -> str:
        """To tomlkit, the comment above a table ends the table before it, and would be removed along with ours."""
        old, text = self._old.lines.split("\n"), tomlkit.dumps(self.top)
        new = text.split("\n")
        for change, start, stop, place, _ in reversed(SequenceMatcher(None, old, new, False).get_opcodes()):
            if change == "delete":
                new[place:place] = [line for line in old[start:stop] if line.lstrip().startswith("#")]
        return "\n".join(new)

    def _json(self) -> str:
        indent = re.search(r'\n([ \t]+)"', self._old.lines)
        ending = "" if self._old.lines.endswith("}") else "\n"
        return json.dumps(self.top, indent=indent[1] if indent else 2, ensure_ascii=False) + ending
