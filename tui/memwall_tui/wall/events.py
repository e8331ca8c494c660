"""The ledger's events in words."""

import time

from memwall.heat.events import Event
from memwall.vault.root import PERSON
from memwall_tui.wall import words
from memwall_tui.wall.phrase import Phrase

_WOKE = Phrase("woke", "唤醒", "thức dậy")
_RECALLED = Phrase("recalled", "想起", "nhớ lại")
_READ = Phrase("read", "阅读", "đọc")
_USES = {
    "search": _RECALLED,
    "hook": _RECALLED,
    "show": _READ,
    "read": _READ,
    "wake": Phrase("warmed", "加热", "làm nóng"),
    "edit": Phrase("edited", "编辑", "sửa"),
    "duplicate": Phrase("repeated", "重申", "nhắc lại"),
}
_TYPES = {
    "create": (Phrase("wrote", "写入", "viết"), "ok"),
    "move": (Phrase("moved", "移动", "chuyển"), "muted"),
    "closeout": (words.CLOSEOUT, "accent"),
    "audit": (words.AUDIT, "muted"),
    "brief": (words.BRIEF, "accent"),
    "action": (Phrase("did", "操作", "làm"), "warning"),
    "promote": (Phrase("promoted", "提炼", "đúc kết"), "core"),
    "proposal": (Phrase("proposed", "提议", "đề xuất"), "warning"),
    "skill": (words.KINDS["skill"], "core"),
    "reflect": (words.REFLECT, "muted"),
}
OPEN = Phrase("{n} open", "{n} 项待办", "{n} đang mở")
# Bookkeeping, or told by the event beside it.
UNSHOWN = ("seen", "retract", "proposal_note", "answer", "import", "wrote")


def verb(event: Event) -> tuple[str, str]:
    """What happened, and its role."""
    if event.type == "use":
        woke = event.data.get("woke") is True
        return (_WOKE(), "hot bold") if woke else (_USES.get(str(event.data.get("how")), _READ)(), "cooling")
    phrase, role = _TYPES.get(event.type, (None, "muted"))
    return phrase() if phrase else event.type, role


def agent_of(event: Event) -> str:
    return "" if event.actor in PERSON else event.actor


def moment(when: float, now: float) -> str:
    """Five cells: the time if it is today, else the day."""
    then = time.localtime(when)
    return time.strftime("%H:%M" if then[:3] == time.localtime(now)[:3] else "%m-%d", then)


def particulars(event: Event) -> str:
    """What to say of an event, if not the title of its note."""
    data = event.data
    notes = [words.NOTES(n=data["notes"])] if isinstance(data.get("notes"), int) else []
    if event.type == "audit":
        return OPEN(n=data.get("open", 0))
    if event.type == "reflect" and isinstance(themes := data.get("themes"), list):
        return " · ".join(str(theme[0]) for theme in themes if isinstance(theme, list) and theme)
    told = [str(data.get("commit", ""))[:7], *(str(data.get(key, "")) for key in ("label", "message", "title"))]
    return ", ".join([*notes, *filter(None, told)])
