"""Bytes to text and back, whatever editor saved them. chardet names any encoding but plain UTF-8."""

import json
import re
from itertools import islice
from typing import Any, NamedTuple

_UNICODE = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# Given every encoding to choose from, chardet takes `price £5` for Greek. These are by the names that people know.
LEGACY = {
    "gb18030": "GB18030",
    "big5hkscs": "Big5",
    "cp932": "Shift JIS",
    "cp1252": "Windows-1252",
    "cp1251": "Windows-1251",
}
_MARK = "\ufeff"
_TELLING_WORD = re.compile(rb"(?:[!-~]{0,8}[\x80-\xff])++[!-~]{0,8}")
_ADJACENT = re.compile(rb"[\x80-\xff]{2}")
_ASCII = bytes(range(128))
_SAMPLE_BYTES = 128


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
    encoding = _encoding(sample) if (sample := _sample(data)) else "utf-8"
    if encoding in ("utf-16", "utf-32"):  # Python would write these back in this machine's byte order
        encoding += "-le" if data.startswith(b"\xff") else "-be"
    text = data.decode(encoding, "replace")
    return Decoded(text.removeprefix(_MARK), encoding, _MARK.encode(encoding) if text.startswith(_MARK) else b"")


def load_json(data: bytes) -> Any:
    return json.loads(decode(data).text)


def _encoding(sample: bytes) -> str:
    import chardet  # with its models, a tenth of a second

    choices = (*_UNICODE, *LEGACY)
    found = chardet.detect(sample, include_encodings=choices, no_match_encoding="utf-8", compat_names=False)
    return found["encoding"] or "utf-8"


def _sample(data: bytes) -> bytes:
    """What to show chardet: the first words that are not ASCII, or all of UTF-16 and UTF-32. Nothing, for UTF-8.

    Shown everything, it takes a line of Chinese in an English note for accents, and rules out UTF-8 for one stray
    byte. Loading it for a note that is UTF-8 would nearly double the time of the hook that follows an edit.
    """
    if b"\0" in data or data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return data
    words = () if data.isascii() else islice(_TELLING_WORD.finditer(data), _SAMPLE_BYTES // 2)
    sample = b" ".join(word[0] for word in words)[:_SAMPLE_BYTES]
    if sample and not _ADJACENT.search(sample):  # accents that stand alone are told by the language around them
        return data + b" "  # the space keeps a last `é` from passing for the start of a UTF-8 character
    stray = len(sample) - len(sample.decode("utf-8", "ignore").encode())
    return sample if stray > 1 + len(sample.translate(None, _ASCII)) // 12 else b""
