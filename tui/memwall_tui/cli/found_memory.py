"""What a command says when it has no vault, but the machine has memory that it could open."""

import shlex

from memwall.api import NoVault
from memwall.api.discovery import discover
from memwall.text.strings import counted
from memwall_tui.cli.pages import Table


def with_found_memory(error: NoVault) -> NoVault:
    """The same error, with the folders that the wall's welcome screen would offer."""
    rows = [
        (f"--vault {shlex.quote(str(found.folder))}", f"{found.tool}, {counted(found.notes, 'note')}")
        for found in discover()
        if found.notes
    ]
    return NoVault(error.cause, f"{error.cure}\nMemory found on this machine:\n{Table(rows)}") if rows else error
