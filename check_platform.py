"""Says why memwall cannot be installed here, before `make` downloads anything. Any Python 3 can run it."""

import platform
import sys

PYTHONS = ((3, 11), (3, 14))
OLDEST_MACOS = 14
OLDEST_GLIBC = (2, 28)


def numbers(version):
    return tuple(int(part) for part in version.split(".")[:2] if part.isdigit())


def obstacle():
    system, machine = platform.system(), platform.machine()
    if system == "Darwin":
        if machine != "arm64":
            return (
                "memwall cannot be installed on an Intel Mac: LanceDB and torch have no build for it. On Apple Silicon,"
                " this Python is an Intel one under Rosetta; name an arm64 one: make PYTHON=/opt/homebrew/bin/python3"
            )
        version = platform.mac_ver()[0]
        if (0,) < numbers(version) < (OLDEST_MACOS,):
            return f"memwall needs macOS {OLDEST_MACOS} or newer, as ONNX Runtime does, and this is macOS {version}."
    elif system != "Linux" or machine not in ("x86_64", "aarch64"):
        return (
            "memwall needs Linux (x86-64 or arm64; on Windows, WSL) or an Apple Silicon Mac,"
            f" and this is {system} on {machine}."
        )
    elif numbers(platform.libc_ver()[1]) < OLDEST_GLIBC:
        return "memwall needs a Linux with glibc {}.{} or newer, as torch does; Alpine has none.".format(*OLDEST_GLIBC)
    if not PYTHONS[0] <= tuple(sys.version_info[:2]) <= PYTHONS[1]:
        versions = (*PYTHONS[0], *PYTHONS[1], *sys.version_info[:2])
        return "memwall needs Python {}.{} to {}.{}, and this is {}.{}. Name another: make PYTHON=python3.13".format(
            *versions
        )
    return None


if __name__ == "__main__":
    sys.exit(obstacle())
