"""Getting a model ready. Downloading can stall and converting takes a gigabyte, so child processes do them, once."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path

from memwall.embedding import folders
from memwall.embedding.child import run_child
from memwall.embedding.names import ROUTE_VARIABLES, download_route
from memwall.system.errors import MemwallError
from memwall.system.home import cache_dir
from memwall.system.lock import locked

OnStep = Callable[[str], None]
"""Hears a step's name, which some words on its progress may follow: `downloading (80 of 220 MB)`."""

READ_PATIENCE = 8.0  # seconds without a byte before a download connects again, unless HF_HUB_DOWNLOAD_TIMEOUT says
LONGEST_WORK = 900.0  # seconds for a conversion, or for another process that is at the same work


def download(name: str, on_step: OnStep, route: Mapping[str, str] | None = None) -> Path:
    """The folder of the model called `name`, fetched first if need be, by this process's `route` or the given one."""
    if (folder := folders.find(name)) is not None:
        return folder
    on_step("downloading")
    (repository := folders.hub_repository(name)).mkdir(parents=True, exist_ok=True)
    with locked(repository, LONGEST_WORK):
        failure = "" if folders.find(name) else _fetch(name, download_route() if route is None else route, on_step)
    if (folder := folders.find(name)) is None:
        raise MemwallError(
            f"The model {name} could not be downloaded: {failure or 'it lacks files that a model needs'}.",
            "Run `memwall index` when online, and it goes on from there. Where Hugging Face is out of reach, set"
            " HF_ENDPOINT to a mirror, or https_proxy or all_proxy to a proxy."
            " Or set `model` to a folder that holds it, or to `none`.",
        )
    return folder


def _fetch(name: str, route: Mapping[str, str], on_step: OnStep) -> str:
    environment = {key: value for key, value in os.environ.items() if key not in ROUTE_VARIABLES}
    # Desktop settings write `socks://`, which the hub's client does not know.
    environment |= {key: value.replace("socks://", "socks5://", 1) for key, value in route.items()}
    if mirror := environment.get("HF_ENDPOINT"):
        environment["HF_ENDPOINT"] = (mirror if "://" in mirror else f"https://{mirror}").strip().rstrip("/")
    chosen = route.get("HF_HUB_DOWNLOAD_TIMEOUT", "")
    patience = int(chosen) if chosen.isdecimal() and int(chosen) else READ_PATIENCE

    def hear(line: str) -> None:
        on_step(f"downloading ({line})" if line else "downloading")

    arguments = folders.hub_name(name), str(patience)
    return run_child("memwall.embedding.download", arguments, environment, 2.5 * patience, hear)


def export_folder(folder: Path) -> Path:
    """Where the ONNX form of the model in `folder` is, or will be."""
    if (folder / folders.MANIFEST).exists():
        return folder
    return cache_dir() / "models" / folders.identify(folder)


def is_converted(folder: Path) -> bool:
    return folders.manifest(export_folder(folder)) is not None


def convert(folder: Path, task: str, on_step: OnStep) -> Path:
    """The ONNX form of the model in `folder`, for the `task` "embed", or "rerank" for any that reads pairs."""
    identity, target = folders.identify(folder), export_folder(folder)
    if folders.manifest(target):
        return target
    folders.vet(folder)
    on_step("converting")
    target.parent.mkdir(mode=0o700, exist_ok=True)
    arguments, offline = (task, str(folder), str(target), identity), os.environ | {"HF_HUB_OFFLINE": "1"}
    failure = ""
    with locked(target.parent, LONGEST_WORK):
        if not folders.manifest(target):
            failure = run_child("memwall.embedding.export", arguments, offline, LONGEST_WORK, lambda line: None)
    if not folders.manifest(target):
        raise MemwallError(f"The model in {folder} could not be converted: {failure}.", folders.CURE)
    return target
