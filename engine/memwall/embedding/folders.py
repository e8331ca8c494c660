"""Where a named model is on disk, whether it is whole and safe to load, and what identifies it."""

import hashlib
import json
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from memwall.system.errors import MemwallError

MANIFEST = "memwall-model.json"
EXPORT_FORMAT = 1
CURE = "Set `model` in the config (or MEMWALL_MODEL) to a sentence-transformers name or folder, or to `none`."

_ID = r"[a-z0-9_]{1,64}"  # it names a column, and LanceDB cannot compact the index of one with a hyphen
_PLAIN_MODULES = {"Transformer", "Pooling", "Normalize", "Dense"}
_CODE_KEYS = {"auto_map", "trust_remote_code", "custom_pipelines", "quantization_config", "transformers_weights"}
_CODE_KEYS |= {"attn_implementation", "_attn_implementation", "experts_implementation", "_experts_implementation"}
_CODE_KEYS |= {"_attn_implementation_internal", "_experts_implementation_internal"}
_VOCABULARIES = {"tokenizer.json", "vocab.json"}
# The e5 models were trained with prompts, and ship none.
_E5 = re.compile(r"(?<![a-z0-9])e5[-_](small|base|large|mistral)(?![a-z])", re.I)
_E5_PROMPTS = {"query": "query: ", "passage": "passage: "}
_E5_INSTRUCT_PROMPTS = {"query": "Instruct: Given a question, find the notes that answer it\nQuery: "}


def hub_cache() -> Path:
    """Hugging Face's own download folder, found without the cost of importing its client."""
    if folder := os.environ.get("HF_HUB_CACHE"):
        return Path(folder).expanduser()
    caches = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache")
    return Path(os.environ.get("HF_HOME") or caches / "huggingface").expanduser() / "hub"


def hub_repository(name: str) -> Path:
    return hub_cache() / f"models--{hub_name(name).replace('/', '--')}"


def find(name: str) -> Path | None:
    """The folder that holds `name`, or None for a hub model that has yet to be downloaded whole."""
    if Path(name).is_absolute():
        if not os.path.isdir(name):
            raise MemwallError(f"The model folder {name} does not exist.", CURE)
        return Path(name)
    if not re.fullmatch(r"\w[\w.-]{0,95}(/\w[\w.-]{0,95})?", name, re.ASCII):
        raise MemwallError(f"{name!r} is neither a model's name nor a folder.", CURE)
    repository = hub_repository(name)
    try:
        folder = repository / "snapshots" / (repository / "refs" / "main").read_text("ascii").strip()
    except (OSError, ValueError):
        return None
    return folder if _is_whole(folder) else None


def hub_name(name: str) -> str:
    return name if "/" in name else f"sentence-transformers/{name}"


def manifest(folder: Path) -> dict[str, Any] | None:
    """What a finished ONNX export says about itself; None if `folder` holds no whole one."""
    try:
        found = json.loads((folder / MANIFEST).read_bytes())
        if found["format"] != EXPORT_FORMAT or not re.fullmatch(_ID, found["id"]):
            return None
        whole = all((folder / name).stat().st_size == size for name, size in found["files"].items())
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return None
    return dict(found) if whole else None


def identify(folder: Path) -> str:
    """A name for these weights and settings, wherever they lie: vectors are cached under it."""
    if (folder / MANIFEST).exists():
        if exported := manifest(folder):
            return str(exported["id"])
        raise _damaged(folder, f"{MANIFEST} does not match the files beside it")
    digest = hashlib.sha256()
    try:
        for file in sorted(folder.glob("*.safetensors")):
            digest.update(_sample_weights(file))
        for file in _settings(folder):
            if file.name in ("config.json", "modules.json", "config_sentence_transformers.json"):
                digest.update(file.read_bytes())
    except OSError as error:
        raise _damaged(folder, error.strerror or str(error)) from error
    digest.update("".join(prompts(folder, None).values()).encode())
    return digest.hexdigest()[:16]


def prompts(folder: Path, shipped: Mapping[str, str] | None) -> dict[str, str]:
    """What goes before a query and a passage: as the model's own files say, or else as its name implies."""
    if shipped and any(shipped.values()):
        return dict(shipped)
    name = folder.parents[1].name if folder.parent.name == "snapshots" else folder.name
    if not _E5.search(name):
        return {}
    return _E5_INSTRUCT_PROMPTS if "instruct" in name.lower() else _E5_PROMPTS


def vet(folder: Path) -> None:
    """Refuse a model that would have code imported or unpickled: its name may come from someone else's vault."""
    if not any(folder.glob("*.safetensors")):
        raise MemwallError(f"The model in {folder} has no safetensors weights, the only kind memwall loads.", CURE)
    for file in _settings(folder):
        try:
            settings = json.loads(file.read_bytes())
            reason = next(_calls_for_code(settings), None)
            if file.name == "modules.json":
                reason = reason or next(_foreign_modules(folder, settings), None)
        except (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
            raise _damaged(folder, f"{file.name} cannot be read") from error
        if reason:
            raise MemwallError(f"The model in {folder} asks to run code of its own ({reason} in {file.name}).", CURE)


def _is_whole(folder: Path) -> bool:
    """Whether a download has all that its own files call for. Another program's may have stopped at any point."""
    try:
        weights, needed = list(folder.glob("*.safetensors")), ["config.json"]
        if (shards := folder / "model.safetensors.index.json").exists() or any("-of-" in w.name for w in weights):
            needed += json.loads(shards.read_bytes())["weight_map"].values()
        if (listed := folder / "modules.json").exists():
            modules = json.loads(listed.read_bytes())
            needed += [f"{one['path']}/config.json" for one in modules if one["type"].endswith(("Pooling", "Dense"))]
            needed += [f"{one['path']}/model.safetensors" for one in modules if one["type"].endswith("Dense")]
        for file in weights:
            _sample_weights(file)
    except (OSError, ValueError, TypeError, KeyError, AttributeError, MemwallError):
        return False
    has_vocabulary = any(any(folder.glob(name)) for name in ("tokenizer.json", "vocab.*", "*.model"))
    return bool(weights) and has_vocabulary and all((folder / name).is_file() for name in needed)


def _settings(folder: Path) -> list[Path]:
    files = [*folder.glob("*.json"), *folder.glob("*/*.json")]
    return sorted(file for file in files if file.name not in _VOCABULARIES and file.is_file())


def _calls_for_code(settings: object) -> Iterator[str]:
    if isinstance(settings, list):
        for item in settings:
            yield from _calls_for_code(item)
    elif isinstance(settings, dict):
        for key, value in settings.items():
            if key in _CODE_KEYS and value and value not in ("eager", "sdpa"):
                yield key
            if key.endswith(("activation_function", "activation_fn")) and "." in str(value):
                yield from () if re.fullmatch(r"torch\.nn\.modules\.(activation|linear)\.\w+", str(value)) else [key]
            if key.endswith("_name_or_path") and key != "_name_or_path" and value:  # a second model, not vetted
                yield key
            yield from _calls_for_code(value)


def _foreign_modules(folder: Path, modules: list[dict[str, str]]) -> Iterator[str]:
    for module in modules:
        kind, place = module["type"], module["path"]
        if not kind.startswith("sentence_transformers.") or kind.rpartition(".")[2] not in _PLAIN_MODULES:
            yield kind
        elif not re.fullmatch(r"[\w-]*", place):
            yield place
        elif kind.endswith("Dense") and not (folder / place / "model.safetensors").is_file():
            yield "pickled weights"


def _sample_weights(file: Path) -> bytes:
    """The header and a few slices of the weights, after checking that the file is as long as it says."""
    size = file.stat().st_size
    if not file.is_file():
        raise _damaged(file.parent, f"{file.name} is not a file")
    with file.open("rb") as stream:
        header = stream.read(min(int.from_bytes(stream.read(8), "little"), 1 << 24))
        try:
            end = max(entry["data_offsets"][1] for entry in json.loads(header).values() if "data_offsets" in entry)
        except (ValueError, TypeError, AttributeError, IndexError):
            end = size
        if 8 + len(header) + end != size:
            raise _damaged(file.parent, f"{file.name} is cut short")
        return header + b"".join(os.pread(stream.fileno(), 4096, size * part // 16) for part in range(1, 16))


def _damaged(folder: Path, how: str) -> MemwallError:
    if folder.is_relative_to(hub_cache()):
        cure = f"Delete {folder.parents[1]} and run `memwall index` to download it again."
    else:
        cure = "Copy or download the model again, then run `memwall index`."
    return MemwallError(f"The model in {folder} is damaged: {how}.", cure)
