"""The open items of a note: unticked boxes, and the bullets under a heading such as "Open loops"."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from memwall.catalog import Note
from memwall.text import markdown
from memwall.text.blocks import parse
from memwall.text.markers import MARKER
from memwall.text.terms import fold
from memwall.text.words import find_words
from memwall.vault.kinds import plain_name

# Compared without accents, so that Vietnamese matches however it was typed.
_HEADING = re.compile(
    r"(?:open (?:loop|item|task|question|issue)s?|to ?dos?|follow ?ups?|next (?:step|action)s?|action items|unfinished"
    r"|outstanding|pending|viec (?:can lam|dang do|con lai|chua xong)|can lam|buoc tiep theo)(?: list| items| \d+)?$"
    r"|未闭环|未閉環|待办|待辦|未完成|下一步|遗留(?:问题|事项)"
)
_NOTHING = re.compile(
    r"(?:none|nothing|no(?: open)?(?: items| loops| tasks)?|n[ .]a|nil|tbd|(?:khong|chua)(?: co| con)?(?: gi| viec gi)?"
    r"|trong)(?: yet| open| for now| at the moment| right now| currently)?"
    r"|(?:暂|暫|目前|暂时)?(?:无|無|没有)(?:待办|事项)?|"
)
_DONE = re.compile(r"~~.*~~\W*$|[✅✔☑✓]|(?i:done|resolved|xong|đã xong)\s*[:：]|已(?:完成|解决|闭环)|.*(?:✅|\(done\))")
_ALL_DONE = re.compile(
    r"(?i)^(?:~~[^~]*~~\W*$|[✅✔☑✓]|(?:done|resolved|xong|đã xong)\s*[:：]|已(?:完成|解决|闭环))"
    r"|(?:[✅✔☑✓]|(?:[(（✅]|[-–—] ) ?(?:done|resolved|(?:đã )?xong|已完成|已解决)[)）]?)[.。\ufe0f ]*$"
)
_BOX = re.compile(rf"(?m)^[ \t]*{MARKER}[^\S\n]*\[(.)\][^\S\n]")


def items_of(note: Note, body: str, headings: Sequence[str]) -> list[tuple[int, str]]:
    """The line and text of each open item of a memory, which stands under `headings` if it is an entry.

    A log's plain bullets are that day's plan: nobody goes back to tick them, so only its boxes count.
    """
    is_listed = any(map(_lists_items, headings))
    if note.entry and note.kind == "loop" and not _BOX.search(body):  # the entry is the item, and has lost its bullet
        lines = enumerate(markdown.prose(body).split("\n"), 1)
        number, first = next(((number, line) for number, line in lines if line.strip()), (1, ""))
        if not (found := list(_open_items(body, True, first.startswith("#")))):
            found = [(number, first.lstrip("# "))] * _says_something(first)
        return found
    has_bullets = note.kind != "daily" and not note.entry
    return list(_open_items(body, is_listed or note.layer == "episodic", has_bullets))


def is_left_unticked(line: str) -> bool:
    """Whether a to-do's box is empty though its words say that it is done."""
    box = _BOX.match(line)
    return box is not None and box[1] == " " and _ALL_DONE.search(line[box.end() :].strip()) is not None


def _open_items(body: str, boxes_anywhere: bool, bullets: bool) -> Iterator[tuple[int, str]]:
    for section in parse(markdown.prose(body)).sections():
        is_listed = any(_lists_items(heading.text) for heading in section.trail)
        for item in (block for outer in section.blocks for block in outer.walk() if block.kind == "item"):
            is_open = item.box in (" ", "/") if item.box else bullets and is_listed and not item.depth
            text = item.text.partition("\n")[0]
            if is_open and (is_listed or boxes_anywhere) and _says_something(text, bool(item.box)):
                yield item.line, text


@lru_cache(maxsize=1024)
def _lists_items(heading: str) -> bool:
    return _HEADING.match(fold(plain_name(heading))) is not None


def _says_something(text: str, has_box: bool = False) -> bool:
    """A tick in the middle of an unticked item is about a part of it."""
    bare = " ".join(word[0] for word in find_words(fold(text[:80])) if word[0][0].isalnum())
    return not _NOTHING.fullmatch(bare) and not (_ALL_DONE.search(text) if has_box else _DONE.match(text))
