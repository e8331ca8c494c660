"""Footnotes and link definitions, which have to go along when the text that uses them moves to another file."""

import re

from memwall.vault import splice

_LABEL = r"\[[^\[\]\n]+\]"
_FOOTNOTE = r"(\[\^[^\[\]\n]+\]):[^\r\n]+(?:\r?\n(?:\t|  )[^\r\n]+)*"
_LINK = rf"""({_LABEL}):[ \t]*(?:<[^\r\n]*>|\S+)(?:\s+["'(][^\r\n]*)?[ \t]*(?=\r?$)"""
_DEFINITION = re.compile(f"^(?:{_FOOTNOTE}|{_LINK})", re.MULTILINE)


def definitions_in(text: str) -> dict[str, str]:
    """By their labels. Of two with one label, the first counts."""
    found = reversed(list(_DEFINITION.finditer(text))) if "]:" in text else ()
    return {(each[1] or each[2]).lower(): each[0] for each in found}


def is_only_definitions(text: str) -> bool:
    return text.startswith("[") and not _DEFINITION.sub("", text).strip()


def with_definitions(text: str, definitions: dict[str, str], ruled_off: bool = False) -> str:
    """Append the `definitions` that the text uses and lacks. A ruler keeps them out of a collection's last entry."""
    own = definitions_in(text)
    used = dict.fromkeys(re.findall(_LABEL, text.lower())) if definitions else ()
    missing = "\n".join(definitions[label] for label in used if label in definitions and label not in own)
    return splice.append(text, "---\n\n" * (ruled_off and not own) + missing) if missing else text
