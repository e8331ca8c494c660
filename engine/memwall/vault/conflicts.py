"""The copies that sync tools leave when two machines change one file."""

import re


def conflict_original(path: str) -> str | None:
    """The file of which this is a sync tool's conflict copy."""
    if "conflict" not in (name := path.lower()) and "冲突副本" not in name and "xung" not in name:
        return None  # without compiling the pattern, which every walk would pay for
    worded = r" ?[(（][^()（）/]*(?:conflicted copy|冲突副本|bản sao xung đột)[^()（）/]*[)）]"
    original, marks = re.subn(rf"(?:\.sync-conflict-\d{{8}}-\d{{6}}[-\w]*|{worded})(?=\.\w+$)", "", path, flags=re.I)
    return original if marks else None
