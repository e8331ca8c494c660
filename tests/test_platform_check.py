import os
import platform
import runpy
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
CHECK = runpy.run_path(str(ROOT / "check_platform.py"))


@pytest.mark.parametrize(
    ("system", "machine", "version", "python", "said"),
    [
        ("Darwin", "arm64", "14.0", (3, 14), None),
        ("Darwin", "arm64", "26.1", (3, 11), None),
        ("Linux", "aarch64", "2.28", (3, 12), None),
        ("Darwin", "x86_64", "15.2", (3, 12), "Intel Mac"),
        ("Darwin", "arm64", "13.6.9", (3, 12), "macOS 14 or newer"),
        ("Linux", "x86_64", "2.36", (3, 15), "3.11 to 3.14, and this is 3.15"),
        ("Darwin", "arm64", "15.2", (3, 9), "3.11 to 3.14, and this is 3.9"),
        ("Linux", "x86_64", "2.17", (3, 12), "glibc 2.28"),
        ("Linux", "x86_64", "", (3, 12), "Alpine"),
        ("Linux", "armv7l", "2.36", (3, 12), "armv7l"),
        ("Windows", "AMD64", "", (3, 12), "WSL"),
    ],
)
def test_each_system_that_cannot_install_it_is_named(system, machine, version, python, said):
    with pytest.MonkeyPatch.context() as patch:
        facts = {"system": system, "machine": machine, "mac_ver": (version,), "libc_ver": ("glibc", version)}
        for name, fact in facts.items():
            patch.setattr(platform, name, lambda fact=fact: fact)
        patch.setattr(sys, "version_info", python)
        found = CHECK["obstacle"]()
    assert found is None if said is None else said in found


def test_pyproject_allows_the_same_pythons():
    (_, oldest), (_, newest) = CHECK["PYTHONS"]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert project["requires-python"] == f">=3.{oldest},<3.{newest + 1}"


def test_make_says_so_before_it_makes_or_downloads_anything(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import platform\nplatform.system = lambda: 'Plan 9'")
    command = ["make", "install", f"PYTHON={sys.executable}", f"PREFIX={tmp_path / 'prefix'}"]
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "PIP_NO_INDEX": "1"}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode and "this is Plan 9" in done.stderr and not (tmp_path / "prefix").exists()
