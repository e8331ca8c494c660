"""The open items of a note: unticked boxes, and the bullets under a heading such as "Open loops"."""

import re
from collections.abc import Iterator

from memwall.text import markdown
from memwall.text.blocks import parse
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


def open_items(body: str, boxes_anywhere: bool) -> Iterator[tuple[int, str]]:
    """The line and text of each open item. Boxes outside such a heading count only with `boxes_anywhere`."""
    for section in parse(markdown.prose(body)).sections():
        is_listed = any(_HEADING.match(fold(plain_name(heading.text))) for heading in section.trail)
        for item in (block for outer in section.blocks for block in outer.walk() if block.kind == "item"):
            is_open = item.box in (" ", "/") if item.box else is_listed and not item.depth
            text = item.text.partition("\n")[0]
            if is_open and (is_listed or boxes_anywhere) and _says_something(text):
                yield item.line, text


def _says_something(text: str) -> bool:
    bare = " ".join(word[0] for word in find_words(fold(text[:80])) if word[0][0].isalnum())
    return not _NOTHING.fullmatch(bare) and not _DONE.match(text)
