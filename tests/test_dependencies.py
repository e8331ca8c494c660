"""What the source imports is declared, and does not merely come along with something else."""

import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parent.parent
IMPORT = re.compile(r"^ *(?:import (\w+)[\w.]*(?: as \w+)?(?: +#.*)?$|from (\w+)[\w.]* import )", re.M)


def names(requirements):
    return {re.sub(r"[-_.]+", "-", re.match(r"[\w.-]*", line)[0]).lower() for line in requirements}


def declared():
    return names(tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])


def test_every_imported_package_is_declared():
    files = [file for folder in ("engine", "tui") for file in (ROOT / folder).rglob("*.py")]
    imported = {"".join(found) for file in files for found in IMPORT.findall(file.read_text("utf-8"))}
    foreign = imported - sys.stdlib_module_names - {"memwall", "memwall_tui"}
    assert {"textual", "torch"} <= foreign  # one imported at the top of a file, one inside a function
    providers, wanted = packages_distributions(), declared()
    assert {module for module in foreign if wanted.isdisjoint(names(providers.get(module, [module])))} == set()


def test_every_declared_package_has_a_tested_version():
    assert declared() - names((ROOT / "constraints.txt").read_text().splitlines()) == set()
