"""Bytes to text and back, whatever editor saved them."""

import codecs
import re
from typing import NamedTuple

_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


class Decoded(NamedTuple):
    text: str  # with the file's own line ends
    encoding: str
    mark: bytes = b""

    def encode(self, text: str) -> bytes:
        """Other text, as this file would hold it."""
        return self.mark + text.encode(self.encoding)

    @property
    def lines(self) -> str:
        """The text with every line ended by a line feed."""
        return self.text.replace("\r\n", "\n").replace("\r", "\n")


def decode(data: bytes) -> Decoded:
    """Never fails: bytes that fit no encoding become U+FFFD, so check `encode` before writing the text back."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return Decoded(data[len(mark) :].decode(encoding, "replace"), encoding, mark)
    if encoding := _unmarked_utf16(data):
        return Decoded(data.decode(encoding, "replace"), encoding)
    try:
        return Decoded(data.decode(), "utf-8")
    except UnicodeDecodeError:
        encoding = _legacy_encoding(data)
        return Decoded(data.decode(encoding, "replace"), encoding)


def _unmarked_utf16(data: bytes) -> str:
    if b"\0" not in data or len(data) % 2:
        return ""
    even, odd = data[::2].count(0), data[1::2].count(0)
    if max(even, odd) < len(data) / 20 or min(even, odd) > max(even, odd) / 4:
        return ""
    return "utf-16-le" if odd > even else "utf-16-be"


def _legacy_encoding(data: bytes) -> str:
    lenient = data.decode("utf-8", "replace")
    damaged = lenient.count("\ufffd")
    intact = len(lenient) - len(lenient.encode("ascii", "ignore")) - damaged
    # Chinese in GB18030 comes as runs of high bytes; Western accents stand alone between ASCII letters.
    runs = re.findall(rb"[\x80-\xff]+", data)
    in_runs = sum(len(run) for run in runs if len(run) > 1) / sum(map(len, runs))
    if intact > damaged * 3:
        return "utf-8"
    if in_runs > 0.6 and data.decode("gb18030", "replace").count("\ufffd") <= len(runs) // 20:
        return "gb18030"
    return "utf-8" if intact >= damaged else "cp1252"
