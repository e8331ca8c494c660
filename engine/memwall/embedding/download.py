"""The child process that downloads a model into Hugging Face's own folder, going on from where the last one stopped.

The hub's `snapshot_download` throws a partial file away, and its Xet transfers go round a mirror.
"""

import hashlib
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path, PurePosixPath

import httpx2
from huggingface_hub import HfApi, RepoFile, get_session, hf_hub_url
from huggingface_hub.utils import build_hf_headers, hf_raise_for_status

from memwall.embedding import folders
from memwall.embedding.child import begin_as_child

_WANTED = (".json", ".txt", ".model", ".safetensors")
_SKIPPED = ("onnx/", "openvino/")
_FRUITLESS_TRIES = 3
_REPORT_EVERY = 1.0


def download(name: str, read_patience: float) -> None:
    """Prints how far it has got whenever that changes."""
    api, repository = HfApi(), folders.hub_repository(name)
    commit = api.model_info(name, revision="main").sha or ""
    files = [file for file in api.list_repo_tree(name, recursive=True, revision=commit) if _is_wanted(file)]
    if not re.fullmatch(r"[0-9a-f]{40}", commit) or not any(file.path.endswith(".safetensors") for file in files):
        sys.exit("it has no safetensors weights")
    total, done, reported = sum(file.size for file in files), 0, 0.0

    def report(size: int) -> None:
        nonlocal reported
        if time.monotonic() - reported > _REPORT_EVERY:
            reported = time.monotonic()
            print(f"{(done + size) / 1e6:.0f} of {total / 1e6:.0f} MB", flush=True)

    for file in sorted(files, key=lambda file: (file.path.endswith(".safetensors"), file.size)):
        target = repository / "snapshots" / commit / file.path
        if not target.is_file() or target.stat().st_size != file.size:
            _fetch(hf_hub_url(name, file.path, revision=commit), file, target, read_patience, report)
        done += file.size
    (repository / "refs").mkdir(exist_ok=True)
    (repository / "refs" / "main").write_text(commit, "ascii")


def _is_wanted(file: object) -> bool:
    if not isinstance(file, RepoFile) or (path := PurePosixPath(file.path)).is_absolute() or ".." in path.parts:
        return False
    return path.suffix in _WANTED and not file.path.startswith(_SKIPPED)


def _fetch(url: str, file: RepoFile, target: Path, patience: float, report: Callable[[int], None]) -> None:
    part = target.with_name(f"{target.name}.part")
    part.parent.mkdir(parents=True, exist_ok=True)
    part.touch()
    most, fruitless = part.stat().st_size, 0
    while part.stat().st_size < file.size:
        cause = "the server stopped sending"
        try:
            _go_on(url, part, patience, report)
        except httpx2.TransportError as error:
            cause = str(error) or type(error).__name__
        size = part.stat().st_size
        most, fruitless = max(most, size), 0 if size > most else fruitless + 1
        if fruitless == _FRUITLESS_TRIES:
            sys.exit(f"{file.path} was cut short at {size:,} of {file.size:,} bytes ({cause})")
        time.sleep(0.3 * fruitless)
    with part.open("rb") as stream:
        is_sound = not file.lfs or hashlib.file_digest(stream, "sha256").hexdigest() == file.lfs.sha256
    if not is_sound or part.stat().st_size != file.size:
        part.unlink()
        sys.exit(f"{file.path} arrived damaged")
    part.replace(target)


def _go_on(url: str, part: Path, patience: float, report: Callable[[int], None]) -> None:
    headers = build_hf_headers()
    if size := part.stat().st_size:
        headers |= {"Range": f"bytes={size}-", "Accept-Encoding": "identity"}
    with get_session().stream("GET", url, headers=headers, timeout=patience) as response:
        hf_raise_for_status(response)
        with part.open("ab" if response.status_code == 206 else "wb") as stream:  # a mirror may ignore the range
            for chunk in response.iter_bytes():
                stream.write(chunk)
                report(stream.tell())


if __name__ == "__main__":
    begin_as_child()
    download(sys.argv[1], float(sys.argv[2]))
