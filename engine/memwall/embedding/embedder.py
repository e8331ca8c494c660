"""Texts to unit vectors, by whichever runtime suits this machine."""

import os
import shutil
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Protocol

import numpy as np

from memwall.embedding import folders, prepare
from memwall.embedding.network import Network, Vectors, unit
from memwall.embedding.torch_models import find_gpu, load_torch_model
from memwall.system.cores import core_count
from memwall.system.errors import MemwallError
from memwall.system.waiting import announced


class Embedder(Protocol):
    batch: int  # how many passages keep it busy for about a second

    def query(self, text: str) -> Vectors: ...

    def passages(self, texts: Sequence[str], background: bool = False) -> Vectors: ...


def load_embedder(folder: Path, on_step: prepare.OnStep, on_fallback: Callable[[str], None]) -> Embedder:
    """`on_fallback` is told, now or later, why a GPU was given up."""
    if (folder / folders.MANIFEST).exists():
        return OnnxEmbedder(load_network(folder, "embed", on_step))
    folders.vet(folder)
    try:
        if device := find_gpu():
            on_step("loading")
            return GpuEmbedder(TorchEmbedder(folder, device), lambda: _on_cpu(folder, on_step), on_fallback)
    except Exception as error:  # noqa: BLE001 - drivers and torch raise anything, AssertionError included
        on_fallback(_gave_up(error))
    return _on_cpu(folder, on_step)


def _on_cpu(folder: Path, on_step: prepare.OnStep) -> Embedder:
    try:
        return OnnxEmbedder(load_network(folder, "embed", on_step))
    except MemwallError:
        on_step("loading")
        return TorchEmbedder(folder, "cpu")  # not every architecture can be traced


def load_network(folder: Path, task: str, on_step: prepare.OnStep) -> Network:
    converted = prepare.convert(folder, task, on_step)
    on_step("loading")
    try:
        return Network(converted)
    except MemwallError:
        if converted == folder:
            raise
        shutil.rmtree(converted)  # our own copy is damaged: make it again
        return Network(prepare.convert(folder, task, on_step))


class OnnxEmbedder:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._query_prompt, self._passage_prompt = _prompts(network.prompts)
        self._urgent = ThreadPoolExecutor(core_count(), "embed")
        self._patient = ThreadPoolExecutor(core_count(), "embed-background", _lower_priority)
        self.batch = 16 * core_count()

    def query(self, text: str) -> Vectors:
        return unit(self._network.run(self._query_prompt + text))

    def passages(self, texts: Sequence[str], background: bool = False) -> Vectors:
        pool = self._patient if background else self._urgent
        return unit(np.array(list(pool.map(self._network.run, [self._passage_prompt + text for text in texts]))))


class TorchEmbedder:
    def __init__(self, folder: Path, device: str) -> None:
        try:
            self._model = load_torch_model("embed", folder, device)
        except (OSError, ValueError, RuntimeError, KeyError, TypeError, ImportError) as error:
            cause = f"The model in {folder} cannot be loaded on {device}: {_first_line(error)}"
            raise MemwallError(cause, folders.CURE) from error
        self._query_prompt, self._passage_prompt = _prompts(folders.prompts(folder, self._model.prompts))
        self._turn = threading.Lock()  # its tokenizer is not safe to share between threads
        self.batch = 8 if device == "cpu" else 256

    def query(self, text: str) -> Vectors:
        return np.asarray(self._encode([text], self._query_prompt)[0])

    def passages(self, texts: Sequence[str], background: bool = False) -> Vectors:
        return self._encode(texts, self._passage_prompt)

    def _encode(self, texts: Sequence[str], prompt: str) -> Vectors:
        with self._turn:
            return unit(self._model.encode(list(texts), prompt=prompt, show_progress_bar=False))


class GpuEmbedder:
    """From the GPU's first failure on, the processor does its work. Their vectors agree, so none is made again."""

    def __init__(self, gpu: Embedder, on_cpu: Callable[[], Embedder], on_fallback: Callable[[str], None]) -> None:
        self._gpu: Embedder | None = gpu
        self._cpu: Embedder | None = None
        self._on_cpu, self._on_fallback = on_cpu, on_fallback
        self._turn = threading.Lock()
        self.batch = gpu.batch

    def query(self, text: str) -> Vectors:
        return self._run(lambda embedder: embedder.query(text))

    def passages(self, texts: Sequence[str], background: bool = False) -> Vectors:
        return self._run(lambda embedder: embedder.passages(texts, background))

    def _run(self, work: Callable[[Embedder], Vectors]) -> Vectors:
        try:
            if self._gpu:
                return np.asarray_chkfinite(work(self._gpu))
        except Exception as error:  # noqa: BLE001 - as in `load_embedder`
            self._gpu = None
            self._on_fallback(_gave_up(error))
        with self._turn, announced("The GPU failed, so the model is being set up for the processor."):
            self._cpu = self._cpu or self._on_cpu()
            self.batch = self._cpu.batch
        return work(self._cpu)


def _gave_up(error: Exception) -> str:
    cause = _first_line(error.__cause__ or error).rstrip(".")
    return f"The GPU failed ({cause}), so the processor does its work. MEMWALL_DEVICE=cpu leaves the GPU alone."


def _first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0][:200] or type(error).__name__


def _prompts(prompts: Mapping[str, str]) -> tuple[str, str]:
    return prompts.get("query") or "", prompts.get("document") or prompts.get("passage") or ""


def _lower_priority() -> None:
    if sys.platform == "linux":  # elsewhere a priority belongs to the whole process
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), max(10, os.nice(0)))
