"""A disk that ignores case and Unicode form but keeps the spelling that a file was given, as a Mac's does."""

import builtins
import io
import os
import unicodedata
from contextlib import suppress

_CALLS = ("stat", "lstat", "open", "listdir", "scandir", "mkdir", "unlink", "access", "utime", "chmod", "readlink")


def ignore_spelling(monkeypatch, top):
    """In this process, for all that lies under `top`."""
    listdir = os.listdir

    def key(name):
        return unicodedata.normalize("NFD", name).casefold()

    def on_disk(path):
        if isinstance(path, int | bytes) or not os.fspath(path).startswith(f"{top}/"):
            return path
        found = str(top)
        for name in os.fspath(path).removeprefix(f"{top}/").split("/"):
            with suppress(OSError):
                name = next((there for there in listdir(found) if key(there) == key(name)), name)
            found = f"{found}/{name}"
        return found

    for module, name in [(builtins, "open"), (io, "open"), *((os, name) for name in _CALLS)]:
        call = getattr(module, name)
        monkeypatch.setattr(module, name, lambda path, *rest, call=call, **how: call(on_disk(path), *rest, **how))
    for name in ("rename", "replace"):
        call = getattr(os, name)
        monkeypatch.setattr(os, name, lambda old, new, call=call: call(on_disk(old), on_disk(new)))
