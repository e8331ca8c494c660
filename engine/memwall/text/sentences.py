"""Where sentences end, in any script."""

import re
from itertools import pairwise

# Not after an initial or a short form such as "e.g." and "Dr.". A small letter alone is a word: `ngoại ô.`
_SHORT_FORM = r"(?<!\b[A-ZĐ]\.)(?<!\.[a-z]\.)(?<!\b(?:Mr|Ms|Dr|St|Mt|Jr|Sr|No|Co|vs)\.)"
_END = re.compile(rf"([。！？；][”’」』）]*|[.!?;](?=\s){_SHORT_FORM})\s*")


def sentence_ends(text: str) -> list[int]:
    """The place after each mark that ends a sentence. A semicolon counts, since what it parts can stand alone."""
    return [found.end(1) for found in _END.finditer(text)]


def sentences(text: str) -> list[str]:
    """Each sentence with the space after it, so that together they are the text."""
    starts = [found.end() for found in _END.finditer(text)]
    return [text[start:end] for start, end in pairwise([0, *starts, len(text)]) if start < end]
