import gc
import io
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from agent_fixtures import hook, logged, repository, stop  # noqa: F401
from memwall.catalog import Catalog
from memwall.promotion.drafts.drafter import choice
from memwall.system.cores import core_count
from memwall.vault.root import Vault
from memwall_tui.cli.main import main
from memwall_tui.wall.launch import OBJECTS_BETWEEN_COLLECTIONS
from stand_in import real_model, real_model_folder, real_network, resident, stand_in, stand_in_folder  # noqa: F401

MEMWALL = str(Path(sys.executable).with_name("memwall"))
REAL_HOME = Path.home()
PERSONAL = ("MEMWALL_", "XDG_", "SSH_", "GIT_", "CLAUDE", "CODEX_", "OPENCLAW_", "TMUX", "NO_COLOR", "VISUAL", "LC_")

settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.register_profile("long", settings.get_profile("quick"), derandomize=False, max_examples=20_000)
settings.load_profile("quick")
# Models are the one thing that tests share with the real home: they are large, and only ever added to.
os.environ.setdefault("HF_HOME", str(Path(os.environ.get("XDG_CACHE_HOME", REAL_HOME / ".cache"), "huggingface")))


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores: tests spend a good part of their time waiting for git, a resident or the disk."""
    return core_count() + 1


def pytest_collection_finish():
    """As the commands do. Else the collector walks all the imported modules again and again."""
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Every test has a home of its own, no model, no resident, and no drafter but those in its `bin`."""
    folder = tmp_path_factory.mktemp("home")
    for name in list(os.environ):
        if name.startswith(PERSONAL) and name != "GIT_PYTHON_REFRESH":
            monkeypatch.delenv(name)
    environment = {"HOME": folder, "MEMWALL_HOME": folder / "memwall", "MEMWALL_MODEL": "none", "MEMWALL_RESIDENT": 0}
    for name, value in (environment | {"GIT_CONFIG_NOSYSTEM": 1, "LANG": "C.UTF-8"}).items():
        monkeypatch.setenv(name, str(value))
    (folder / ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n")
    monkeypatch.setenv("PATH", str(folder / "bin"), prepend=os.pathsep)
    monkeypatch.setattr(choice, "which", lambda name: shutil.which(name, path=folder / "bin"))
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def root(tmp_path, home, monkeypatch):
    """An empty vault, which MEMWALL_VAULT names."""
    folder = tmp_path.resolve() / "vault"
    folder.mkdir()
    monkeypatch.setenv("MEMWALL_VAULT", str(folder))
    return folder


@pytest.fixture
def write(root):
    def write(path, text, days_old=None):
        file = root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
        if days_old is not None:
            os.utime(file, (time.time() - days_old * 86_400,) * 2)
        return file

    return write


@pytest.fixture
def catalog(root):
    """It reads the vault at its first use; after that, call `catch_up()`."""
    catalog = Catalog(Vault.open(root))
    yield catalog
    catalog.close()


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs a command in this process."""

    def cli(*args, stdin=""):
        capsys.readouterr()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), encoding="utf-8"))
        code = main([str(arg) for arg in args])
        return Result(code, *capsys.readouterr())

    return cli


@pytest.fixture
def spawn():
    """Runs a command in a process of its own."""

    def spawn(*args, stdin="", env=None, **options):
        command = [MEMWALL, *map(str, args)]
        done = subprocess.run(
            command, input=stdin.encode(), env=os.environ | (env or {}), capture_output=True, timeout=300, **options
        )
        return Result(done.returncode, done.stdout.decode(), done.stderr.decode())

    return spawn


@pytest.fixture
def git(root):
    """Runs git in the vault; begin with `git("init")`."""

    def git(*args, cwd=root, days_old=None, check=True):
        date = {} if days_old is None else {"GIT_AUTHOR_DATE": f"{int(time.time() - days_old * 86_400)} +0000"}
        done = subprocess.run(["git", *map(str, args)], cwd=cwd, env=os.environ | date, capture_output=True, text=True)
        assert done.returncode == 0 or not check, done.stderr
        return done.stdout.strip()

    return git
