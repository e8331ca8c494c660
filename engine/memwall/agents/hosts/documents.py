"""A host's settings file, read into tables and written back in its owner's style."""

import json
import re
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit

from memwall.api import MemwallError
from memwall.api.hosts import parse_settings
from memwall.api.user import read_if_there
from memwall.text.decode import decode
from memwall.text.strings import line_end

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
            text = self._old.lines
            self.top: Any = tomllib.loads(text) if self._is_toml else json.loads(text.rstrip() or "{}")
        except (ValueError, RecursionError) as error:
            form = "TOML" if self._is_toml else "JSON (which has no comments or trailing commas)"
            raise Unreadable(f"{file} is not valid {form}: {error}", _CURE) from error
        self.expect(self.top, dict, "the top level")

    @classmethod
    def holding(cls, file: Path, top: dict[str, Any]) -> "Document":
        """One to look at and try changes on, which is never written."""
        return cls(file, json.dumps(top).encode())

    @classmethod
    def in_json5(cls, file: Path) -> "Document":
        """The same for a file that may have comments, which writing it would lose."""
        try:
            return cls.holding(file, parse_settings(read_if_there(file) or b"{}"))
        except (ValueError, RecursionError) as error:
            why = str(error).replace("<string>:", "line ")
            raise Unreadable(f"{file} is not valid JSON5: {why}", _CURE) from error

    def table(self, keys: tuple[str, ...], make: bool = False) -> Any:
        """The table under `keys`. One that is missing is empty, and joins the document only if `make` is set."""
        table = self.top
        for key in keys:
            if table.get(key) is None:
                if not make:
                    return {}
                table[key] = {}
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

    def data(self, changed: tuple[str, ...]) -> bytes:
        """`changed` are the keys of the one table that may differ. The result is read back before it is trusted."""
        text = self._toml(changed) if self._is_toml else self._json()
        data = self._old.mark + text.replace("\n", line_end(self._old.text)).encode(
            self._old.encoding, "backslashreplace"
        )
        with suppress(Unreadable):
            written = Document(self.file, data)
            written.drop_if_empty(changed)
            if written.top == self.top:
                return data
        cause = f"{self.file} is written in a way that memwall cannot change safely, so it was left as it is"
        raise Unreadable(cause, f"Give each entry of `{changed[0]}` a table of its own, then try again.")

    def _toml(self, changed: tuple[str, ...]) -> str:
        """Only that table's lines are touched: tomlkit, given the whole file, can move other keys under its header."""
        name = r"\s*\.\s*".join(f"[\"']?{key}[\"']?" for key in changed)
        kept: list[str] = []
        place, inside = None, False
        for line in self._old.lines.removesuffix("\n").split("\n") if self._old.lines else ():
            if line.lstrip().startswith("[") and (inside := bool(re.match(rf"\s*\[+\s*{name}\s*[.\]]", line))):
                kept = kept[:-1] if kept[-1:] == [""] else kept
                place = len(kept) if place is None else place
            if not inside or not line.strip() or line.lstrip().startswith("#"):
                kept.append(line)
        if table := self.table(changed):
            for key in reversed(changed):
                table = {key: table}
            place = len(kept) if place is None else place
            kept[place:place] = [*([""] if place else []), tomlkit.dumps(table).strip()]
        return "".join(f"{line}\n" for line in kept)

    def _json(self) -> str:
        indent = re.search(r'\n([ \t]+)"', self._old.lines)
        ending = "" if self._old.lines.endswith("}") else "\n"
        return json.dumps(self.top, indent=indent[1] if indent else 2, ensure_ascii=False) + ending
