"""The kinds of note, and the words that stand for them."""

import re
from typing import NamedTuple

from memwall.text.strings import caseless


class Kind(NamedTuple):
    layer: str
    tier: str
    review_after_days: int | None


KINDS = {
    "identity": Kind("identity", "core", 365),
    "rule": Kind("procedural", "core", 365),
    "decision": Kind("procedural", "experience", 365),
    "workflow": Kind("procedural", "experience", 180),
    "skill": Kind("procedural", "experience", 30),
    "case": Kind("procedural", "case", None),
    "project": Kind("episodic", "experience", 90),
    "loop": Kind("episodic", "experience", 30),
    "daily": Kind("episodic", "daily", None),
    "note": Kind("library", "experience", None),
}
LAYERS = ("identity", "procedural", "episodic")  # those with a budget
TEACHING = ("rule", "decision", "workflow", "case")  # the kinds that have a lesson
LIBRARY = "library"
TIERS = ("core", "experience", "case", "daily")

MEMORY_TYPES = {
    "user_profile": "identity",
    "project": "project",
    "workflow": "workflow",
    "decision": "decision",
    "agent_case": "case",
    "agent_case_candidate": "case",
    "skill_candidate": "skill",
    "open_loop": "loop",
}
TYPES = {"user": "identity", "feedback": "case", "project": "project", "reference": "note"}

_FOLDER_NAMES = {
    "identity": "identity|identities|user memory|user memories|用户记忆|用户画像|身份|danh tính|hồ sơ người dùng",
    "rule": "rule|rules|meta rule|meta rules|规则|元规则|quy tắc",
    "decision": "decision|decisions|决策|决策记录|quyết định",
    "workflow": "workflow|workflows|工作流|quy trình",
    "skill": "skill|skills|skill candidates|技能|kỹ năng|kĩ năng",
    "case": "case|cases|case candidates|pitfall|pitfalls|案例|踩坑|trường hợp|tình huống",
    "project": "project|projects|项目|dự án",
    "loop": "loop|loops|open loop|open loops|未闭环|未闭环事项|待办|việc cần làm|việc dang dở",
    "daily": "daily|dailies|daily note|daily notes|journal|journals|diary|日记|每日笔记|nhật ký|nhật kí",
}
_FOLDERS = {name: kind for kind, names in _FOLDER_NAMES.items() for name in names.split("|")}


def plain_name(folder: str) -> str:
    """A folder's name without its numbering, ornament, case and separators: `03_Open-Loops` is `open loops`."""
    return " ".join(re.sub(r"^[\W\d_]+|[\W_]+", " ", caseless(folder)).split())


def kind_of_folder(name: str) -> str | None:
    return _FOLDERS.get(plain_name(name))
