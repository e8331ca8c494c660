"""One file's change, as the journal keeps it: only the bytes that differ, so a secret elsewhere in it is not copied."""

import base64
import hashlib
from bisect import bisect_left
from typing import NamedTuple

ABSENT = ""


class Patch(NamedTuple):
    path: str
    before: str  # the digest of the whole file, or ABSENT
    after: str
    offset: int
    removed: str  # base64
    inserted: str

    def reversed(self) -> "Patch":
        return Patch(self.path, self.after, self.before, self.offset, self.inserted, self.removed)

    def applied_to(self, data: bytes | None) -> bytes | None:
        if self.after == ABSENT:
            return None
        data = data or b""
        rest = self.offset + len(base64.b64decode(self.removed))
        return data[: self.offset] + base64.b64decode(self.inserted) + data[rest:]


def digest(data: bytes | None) -> str:
    return ABSENT if data is None else hashlib.blake2b(data, digest_size=16).hexdigest()


def patch_between(path: str, before: bytes | None, after: bytes | None) -> Patch:
    old, new = before or b"", after or b""
    start = _shared_start(old, new)
    tail = _shared_start(old[start:][::-1], new[start:][::-1])
    removed, inserted = (base64.b64encode(data[start : len(data) - tail]).decode() for data in (old, new))
    return Patch(path, digest(before), digest(after), start, removed, inserted)


def _shared_start(one: bytes, other: bytes) -> int:
    return bisect_left(range(min(len(one), len(other))), True, key=lambda place: one[: place + 1] != other[: place + 1])
