"""A title for a text that was given none."""

import re

from memwall.text import markdown
from memwall.text.scripts import count_wide
from memwall.text.strings import one_line

TITLE_LENGTH = 72


def title_from(text: str) -> str:
    """The text's own heading, else how it begins."""
    opening = markdown.prose(text[:4000])
    title = markdown.title_of(opening) or markdown.first_sentence(opening) or opening
    plain = one_line(markdown.plain_text(title).replace("`", ""))
    wide = count_wide(plain[:TITLE_LENGTH]) > TITLE_LENGTH // 4
    room = TITLE_LENGTH // 2 if wide else TITLE_LENGTH
    clauses = [found.start() for found in re.finditer(r"[,;:] |[，；：]", plain[:room]) if found.start() > room / 3]
    return one_line(plain[: clauses[-1]] if len(plain) > room and clauses else plain, room).rstrip(".。 ") or "Note"
