"""The errors that memwall raises on purpose."""

SANDBOX_CURE = "Inside an agent's sandbox, use memwall's MCP tools, which run outside it."


class MemwallError(Exception):
    """Something could not be done: `cause` says why, and `cure` what to do about it."""

    def __init__(self, cause: str, cure: str = "") -> None:
        super().__init__(cause, cure)
        self.cause = cause
        self.cure = cure

    def __str__(self) -> str:
        stop = "" if self.cause.endswith((".", "?")) else "."
        return f"{self.cause}{stop} {self.cure}" if self.cure else self.cause


class UsageError(MemwallError):
    """The request itself is wrong."""


class Held(MemwallError):
    """Nothing was done, because a person has to decide first."""


class NoVault(MemwallError):
    """There is no vault to open."""


class ChangedMeanwhile(MemwallError):
    """Another program wrote a file between our reading it and our changing it. Its version stands."""


def changed_meanwhile(file: object) -> ChangedMeanwhile:
    return ChangedMeanwhile(f"{file} has changed in the meantime", "It was left as it is; look, and try again.")


def newer_format(what: object, found: object) -> MemwallError:
    return MemwallError(
        f"{what} has format {found}, which a newer memwall wrote", "Upgrade memwall; the file was left as it is."
    )


def from_os_error(error: OSError, doing: str) -> MemwallError:
    """Word a failed system call as a cause and a cure."""
    import errno

    cures: dict[int | None, str] = {
        errno.ENOSPC: "Free some disk space and try again.",
        errno.EDQUOT: "Free some disk space and try again.",
        errno.EROFS: f"Make it writable and try again. {SANDBOX_CURE}",
        errno.EPERM: f"Check that you have permission, then try again. {SANDBOX_CURE}",
        errno.ENAMETOOLONG: "Use a shorter name.",
    }
    cure = cures.get(error.errno, "Check that it is there and that you have permission, then try again.")
    return MemwallError(f"Could not {doing}: {error.strerror or error}", cure)
