"""Bytes to text and back, whatever editor saved them. chardet names the encoding."""

from typing import NamedTuple

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# Given every encoding to choose from, chardet takes `price £5` for Greek, and damaged UTF-8 for Russian.
LEGACY = {
    "gb18030": "GB18030",
    "big5hkscs": "Big5",
    "cp932": "Shift JIS",
    "cp1252": "Windows-1252",
}
_ENCODINGS = ("ascii", *_UNICODE, *LEGACY)
_MARK = "\ufeff"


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
    import chardet  # with its models, a tenth of a second

    found = chardet.detect(
        data, include_encodings=_ENCODINGS, no_match_encoding="utf-8", compat_names=False, max_bytes=len(data) or 1
    )
    encoding = _for_writing(found["encoding"] or "utf-8", data)
    text = data.decode(encoding, "replace")
    return Decoded(text.removeprefix(_MARK), encoding, _MARK.encode(encoding) if text.startswith(_MARK) else b"")


def _for_writing(encoding: str, data: bytes) -> str:
    """The codec that reads the same text, and can write it back: with its byte order, and with more than ASCII."""
    if encoding in ("utf-16", "utf-32"):
        return encoding + ("-le" if data.startswith(b"\xff") else "-be")
    return "utf-8" if encoding in ("ascii", "utf-8-sig") or (encoding in LEGACY and data.isascii()) else encoding
