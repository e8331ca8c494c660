"""Every operation that a front end offers. Only what `memwall` itself exports is stable; the rest is internal.

`Memory` is an open vault. Each module here holds one area's further operations, as functions that take a `Memory`,
and exports that area's records. Those that only read answer as of the memory's last catch-up.
"""

from memwall.api.memory import Memory
from memwall.system.errors import Held, MemwallError, NoVault, UsageError, from_os_error

__all__ = ["Held", "Memory", "MemwallError", "NoVault", "UsageError", "from_os_error"]
