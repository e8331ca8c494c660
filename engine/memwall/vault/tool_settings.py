"""Reading another tool's settings file, in JSON or in JSON5, which allows comments and trailing commas."""

import json
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from memwall.system.errors import MemwallError
from memwall.system.files import read_if_there
from memwall.text.decode import decode


def read_settings(file: Path) -> dict[str, Any]:
    """Another tool's file is not ours to find fault with, so one that cannot be read is empty."""
    with suppress(MemwallError, ValueError, RecursionError):
        if isinstance(found := parse_settings(read_if_there(file) or b"{}"), dict):
            return found
    return {}


@lru_cache(maxsize=8)
def parse_settings(data: bytes) -> Any:
    """Raises ValueError or RecursionError. The result is shared, so do not change it."""
    try:
        return json.loads(data)
    except ValueError:
        import json5  # hundreds of times slower

        return json5.loads(decode(data).text)
