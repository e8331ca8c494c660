"""A TOML settings file: typed reading, and writing that keeps the user's comments."""

import hashlib
import json
import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from memwall.system import home
from memwall.system.errors import MemwallError, from_os_error, newer_format
from memwall.system.files import write_atomically
from memwall.text.decode import decode
from memwall.text.strings import digest

FORMAT = 1
_MAX_BYTES = 1_000_000
_EXPECTED = {bool: "true or false", int: "a whole number", float: "a number", str: "text in quotes", dict: "a table"}

Section = TypeVar("Section", bound=tuple[Any, ...])


class Settings:
    def __init__(self, file: Path) -> None:
        self.file = file
        self.table = _read(file)
        version = self.value("format", FORMAT)
        if version > FORMAT:
            raise newer_format(file, version)

    def section(self, name: str, shape: type[Section]) -> Section:
        """The table `name` (the top level if empty) laid over the defaults of a NamedTuple."""
        defaults: dict[str, Any] = shape._field_defaults  # type: ignore[attr-defined]
        return shape(**self.over(name, defaults))

    def over(self, name: str, defaults: Mapping[str, Any]) -> dict[str, Any]:
        table = _plain_keys(self.value(name, {})) if name else self.table
        prefix = f"{name}." if name else ""
        for key in table.keys() - defaults.keys():
            if name or not isinstance(table[key], dict):
                self._refuse_typo(prefix, key, list(defaults))
        return {key: self._typed(prefix + key, table.get(key, value), value) for key, value in defaults.items()}

    def value(self, key: str, default: Any) -> Any:
        return self._typed(key, self.table.get(key, default), default)

    def wrong(self, key: str, value: object, expected: str) -> MemwallError:
        return MemwallError(f"{self.file}: `{key}` is {value!r}, but must be {expected}", "Correct it, or remove it.")

    def _typed(self, key: str, value: Any, default: Any) -> Any:
        if default is None or value is default:
            return value
        if isinstance(default, tuple):
            items = [value] if isinstance(value, str) else value
            if isinstance(items, list) and all(isinstance(item, str) for item in items):
                return tuple(items)
            raise self.wrong(key, value, "a list of texts in quotes")
        expected = dict if isinstance(default, Mapping) else type(default)
        if expected in (int, float) and type(value) in (int, float):
            if 0 <= value < math.inf and (expected is float or value == int(value)):
                return expected(value)
            raise self.wrong(key, value, f"{_EXPECTED[expected]}, zero or more")
        if type(value) is not expected:
            raise self.wrong(key, value, _EXPECTED[expected])
        return value

    def _refuse_typo(self, prefix: str, key: str, known: list[str]) -> None:
        """Other unknown keys pass, since a newer memwall on another clone may have written them."""
        if not prefix and key in ("format", "vault"):
            return
        import difflib

        if close := difflib.get_close_matches(key, known, 1, 0.82):
            raise MemwallError(f"{self.file}: there is no setting `{prefix}{key}`", f"Did you mean `{close[0]}`?")


def user_config() -> Settings:
    """The user's own settings: the only place from which memwall takes a command to run."""
    return Settings(home.config_dir() / "config.toml")


def with_setting(text: str, keys: Sequence[str], value: object) -> str:
    """TOML text with one value set."""
    import tomlkit

    document = tomlkit.parse(text or f"format = {FORMAT}\n")
    table: Any = document
    for key in keys[:-1]:
        table = table.setdefault(key, tomlkit.table())
    table[keys[-1]] = value
    return tomlkit.dumps(document)


def save_setting(file: Path, keys: Sequence[str], value: object) -> None:
    Settings(file)  # refuses a broken or newer file
    text = decode(file.read_bytes()).text if file.exists() else ""
    write_atomically(file.resolve(), with_setting(text, keys, value).encode())


def _read(file: Path) -> dict[str, Any]:
    """Loading chardet and tomllib takes longer than a whole hook, so the file's latest parse is kept in the cache."""
    kept = home.cache_dir() / "settings" / f"{digest(file)}.json"
    try:
        if not file.is_file():
            with suppress(OSError):
                kept.unlink()
            return {}
        if file.stat().st_size > _MAX_BYTES:
            raise MemwallError(f"{file} is over 1 MB, too large for settings", "Move it away, or shorten it.")
        data = file.read_bytes()
    except OSError as error:
        raise from_os_error(error, f"read {file}") from error
    content = hashlib.blake2b(data).hexdigest()
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        return _plain_keys(json.loads(kept.read_bytes())[content])
    table = _parse(file, data)
    with suppress(OSError, MemwallError, TypeError):  # no room, no right, or a date, which no setting takes
        write_atomically(home.private_folder(kept.parent) / kept.name, json.dumps({content: table}).encode())
    return _plain_keys(table)


def _parse(file: Path, data: bytes) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(decode(data).lines)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise MemwallError(f"{file} is not valid TOML: {error}", "Correct that line, or remove it.") from error


def _plain_keys(table: Mapping[str, Any]) -> dict[str, Any]:
    """`Half-Lives` is `half_lives`. Two spellings of one list add up, so that neither is lost."""
    plain: dict[str, Any] = {}
    for written, value in table.items():
        earlier = plain.get(key := written.lower().replace("-", "_"))
        plain[key] = earlier + value if isinstance(earlier, list) and isinstance(value, list) else value
    return plain
