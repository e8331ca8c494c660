"""The open items of a note: unticked boxes, and the bullets under a heading such as "Open loops"."""

import re
from collections.abc import Iterator

from memwall.text import markdown
from memwall.text.terms import fold
from memwall.vault.kinds import plain_name

# Compared without accents, so that Vietnamese matches however it was typed.
_HEADING = re.compile(
    r"(?:open (?:loop|item|task|question|issue)s?|to ?dos?|follow ?ups?|next (?:step|action)s?|action items|unfinished"
    r"|outstanding|pending|viec (?:can lam|dang do|con lai|chua xong)|can lam|buoc tiep theo)(?: list| items| \d+)?$"
    r"|未闭环|未閉環|待办|待辦|未完成|下一步|遗留(?:问题|事项)"
)
_ITEM = re.compile(r"(?P<indent>[ \t]*)(?:> ?)*(?:[-*+]|\d{1,3}[.)])\s+(?:\[(?P<box>.)\](?!\())?\s*(?P<text>.*)")
_NOTHING = re.compile(
    r"(?:none|nothing|no(?: open)?(?: items| loops| tasks)?|n a|nil|tbd|(?:khong|chua)(?: co| con)?(?: gi| viec gi)?"
    r"|trong)(?: yet| open| for now| at the moment| right now| currently)?"
    r"|(?:暂|暫|目前|暂时)?(?:无|無|没有)(?:待办|事项)?|"
)
_DONE = re.compile(r"~~.*~~\W*$|[✅✔☑✓]|(?i:done|resolved|xong|đã xong)\s*[:：]|已(?:完成|解决|闭环)|.*(?:✅|\(done\))")


def open_items(body: str, boxes_anywhere: bool) -> Iterator[tuple[int, str]]:
    """Each open item's line and text. Unless `boxes_anywhere`, boxes elsewhere are a checklist, to be used again."""
    section = 0  # the level of the heading of open loops that we are under
    for number, line, in_fence in markdown.lines(markdown.prose(body)):
        if in_fence:
            continue
        if heading := markdown.heading(line):
            level, name = heading
            if not section or level <= section:
                section = level if _HEADING.match(fold(plain_name(name))) else 0
        elif (item := _ITEM.match(line)) and _says_something(item["text"]):
            is_open_box = item["box"] in (" ", "/") and bool(section or boxes_anywhere)
            if is_open_box or (section and not item["box"] and not item["indent"]):
                yield number, item["text"].strip()


def _says_something(text: str) -> bool:
    bare = " ".join(re.findall(r"\w+", fold(text[:80]))).strip("_")
    return not _NOTHING.fullmatch(bare) and not _DONE.match(text)
