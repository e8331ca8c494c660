"""Telling OpenClaw's untouched starter files, which say nothing yet of their owner or their agent."""

import hashlib
import re

# The digest of each line of its SOUL.md, USER.md, IDENTITY.md and TOOLS.md, in several releases of 2026.
_LINES = """
    054558 06a1cd 076d89 0994c5 0a0f78 0b3612 114169 146022 14a37d 18e026 1c50cf 1c906e 1cea27 276ba4 2b113e 2c50c6
    2e1797 2e6a5a 2f7ee8 2f87b8 32d7b2 3f418c 46647f 46ab94 49bcb0 4ab6f4 4cc91e 4d7660 515fab 59f460 5a0c17 5a516e
    5ad30b 5e0462 5e1986 61b6e3 61cda6 62243e 64453f 644548 64d70c 6c1432 6c6391 6f6158 74ab56 76dce3 76de74 8077a0
    82fce4 836c66 8441a7 85af53 86a189 8d00e7 90debe 934308 9507fc 977848 980066 98dc88 9914cd 9c027e a0fb33 a27d03
    a3b133 a6be78 a8233e aa9f56 aadf11 ab6191 abc511 b2bf5a b3fff9 b83521 bb0e87 bb0fc6 bf77d7 ca553b cbda9d ccb1be
    ccbc73 d435af d6c8e6 db67e5 db79da e52685 e5abec e9ded9 ea2a90 eccbfa ef9313 f4ca03 f4ea19 f839ca fa82e3 faf99a
    fb09c4 fbbb92 ff72b7
"""
_FEWEST = 6  # lines: a file that has been cut down to fewer holds what its owner chose to keep


def is_starter(body: str) -> bool:
    lines = [line for line in body.split("\n") if any(map(str.isalnum, line))]
    return len(lines) >= _FEWEST and all(map(is_starter_line, lines))


def is_starter_line(line: str) -> bool:
    letters = re.sub(r"[\W_]+", "", line.casefold())
    return hashlib.blake2b(letters.encode(errors="replace"), digest_size=3).hexdigest() in _LINES
