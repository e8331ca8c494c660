"""Getting a model ready. Downloading and converting need torch and a gigabyte, so a child process does them, once."""

import fcntl
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from memwall.embedding import folders
from memwall.system.errors import MemwallError
from memwall.system.home import cache_dir

OnStep = Callable[[str], None]


def download(name: str, on_step: OnStep) -> Path:
    """The folder of the model called `name`, fetched first if need be."""
    if (folder := folders.find(name)) is not None:
        return folder
    on_step("downloading")
    failure = _run_child("download", folders.hub_name(name))
    if (folder := folders.find(name)) is None:
        raise MemwallError(
            f"The model {name} could not be downloaded: {failure or 'it has no safetensors weights'}.",
            "Run `memwall index` when online, or set `model` to a folder that holds it, or to `none`.",
        )
    return folder


def export_folder(folder: Path) -> Path:
    """Where the ONNX form of the model in `folder` is, or will be."""
    if (folder / folders.MANIFEST).exists():
        return folder
    return cache_dir() / "models" / folders.identify(folder)


def is_converted(folder: Path) -> bool:
    return folders.manifest(export_folder(folder)) is not None


def convert(folder: Path, task: str, on_step: OnStep) -> Path:
    """The ONNX form of the model in `folder`, for the `task` "embed" or "rerank"."""
    identity, target = folders.identify(folder), export_folder(folder)
    if folders.manifest(target):
        return target
    folders.vet(folder)
    on_step("converting")
    target.parent.mkdir(mode=0o700, exist_ok=True)
    with target.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        failure = "" if folders.manifest(target) else _run_child(task, str(folder), str(target), identity)
    if not folders.manifest(target):
        raise MemwallError(f"The model in {folder} could not be converted: {failure}.", folders.CURE)
    return target


def _run_child(*arguments: str) -> str:
    """Returns the child's last words if it failed."""
    quiet = {"HF_HUB_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_PROGRESS_BARS": "1", "TOKENIZERS_PARALLELISM": "false"}
    quiet |= {"ORT_DISABLE_TELEMETRY": "1"}
    offline = {} if arguments[0] == "download" else {"HF_HUB_OFFLINE": "1"}
    # -P: the working directory may be a vault, whose files must never be importable.
    command = [sys.executable, "-P", "-m", "memwall.embedding.export", *arguments]
    pipes = subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipes, stdout=subprocess.DEVNULL, stderr=pipes, env=os.environ | quiet | offline, cwd="/"
    ) as child:
        assert child.stderr is not None
        said = child.stderr.read().decode(errors="replace").strip().splitlines()
        status = child.wait()
    if status == 0:
        return ""
    return said[-1].rstrip(".")[:300] if said and status > 0 else f"its process ended with status {status}"
