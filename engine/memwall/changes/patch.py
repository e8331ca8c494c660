"""One file's change, as the journal keeps it: only the bytes that differ, so a secret elsewhere in it is not copied."""

import hashlib
from base64 import b64decode, b64encode
from bisect import bisect_left
from typing import NamedTuple

ABSENT = ""


class Patch(NamedTuple):
    """Others may append to a file at any time, so a version of it is known by how it begins."""

    path: str
    before: str  # the digest of the whole file, or ABSENT
    after: str
    offset: int
    removed: str  # base64
    inserted: str
    size: int = -1  # of the file before; the first journals do not have it

    def reversed(self) -> "Patch":
        size = self.size + len(b64decode(self.inserted)) - len(b64decode(self.removed)) if self.size >= 0 else -1
        return Patch(self.path, self.after, self.before, self.offset, self.inserted, self.removed, size)

    def applied_to(self, data: bytes | None) -> bytes | None:
        if self.after == ABSENT:
            return None
        data = data or b""
        return data[: self.offset] + b64decode(self.inserted) + data[self.offset + len(b64decode(self.removed)) :]

    def appended_since(self, data: bytes | None) -> bytes | None:
        """What `data` has beyond the version before; None if it is another version."""
        if digest(data) == self.before:
            return b""
        return data[self.size :] if data and self.size > 0 and digest(data[: self.size]) == self.before else None

    def taken_out_of(self, data: bytes | None) -> bytes | None:
        """`data` without this patch, and with what others have appended; `data` itself if the patch is not in it."""
        since_before, since_after = self.appended_since(data), self.reversed().appended_since(data)
        if data and since_before and self.addition:  # others' lines may have come first
            return data[: self.size] + since_before.replace(self.addition, b"", 1)
        if since_after is None or (since_before is not None and len(since_before) < len(since_after)):
            return data
        return since_after if since_after and self.before == ABSENT else self.reversed().applied_to(data)

    @property
    def addition(self) -> bytes:
        """The new end of the file, if that is the whole change."""
        return b64decode(self.inserted) if self.before != ABSENT and self.offset == self.size else b""


def digest(data: bytes | None) -> str:
    return ABSENT if data is None else hashlib.blake2b(data, digest_size=16).hexdigest()


def patch_between(path: str, before: bytes | None, after: bytes | None) -> Patch:
    old, new = before or b"", after or b""
    start = _shared_start(old, new)
    tail = _shared_start(old[start:][::-1], new[start:][::-1])
    removed, inserted = (b64encode(data[start : len(data) - tail]).decode() for data in (old, new))
    return Patch(path, digest(before), digest(after), start, removed, inserted, len(old))


def _shared_start(one: bytes, other: bytes) -> int:
    return bisect_left(range(min(len(one), len(other))), True, key=lambda place: one[: place + 1] != other[: place + 1])
