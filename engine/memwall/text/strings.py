"""Users' text, made safe to show and easy to compare."""

import hashlib
import re
import unicodedata

_UNPRINTABLE = dict.fromkeys(
    [*range(0x09), *range(0x0B, 0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A)]
)


def printable(text: str) -> str:
    """Drop control characters and direction overrides; tabs and line feeds stay."""
    if text.replace("\n", "").isprintable():
        return text
    return text.translate(_UNPRINTABLE).encode("utf-8", "replace").decode()


def one_line(text: str, limit: int | None = None) -> str:
    """Printable text on one line, cut to `limit` characters at a word's end where there is one."""
    line = " ".join(printable(text.replace("\r", " ")).split())
    if limit is None or len(line) <= limit:
        return line
    cut = line[: limit - 1]
    space = cut.rfind(" ")
    return (cut[:space] if space > limit * 0.7 else cut).rstrip(" ,;:") + "…"


def nfc(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def caseless(text: str) -> str:
    return nfc(text).casefold()


def split_lines(text: str) -> list[str]:
    """Lines with their ends. Unlike `str.splitlines`, it ends lines only where editors do."""
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text)


def line_end(text: str) -> str:
    found = re.search(r"\r\n|\r|\n", text)
    return found[0] if found else "\n"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def digest(*parts: object) -> str:
    """A short name that is the same whenever the parts are."""
    return hashlib.blake2b("\0".join(map(str, parts)).encode(errors="replace"), digest_size=4).hexdigest()
