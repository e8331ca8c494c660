"""Texts to unit vectors, by whichever runtime suits this machine."""

import os
import shutil
import sys
import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Protocol

import numpy as np

from memwall.embedding import folders, prepare
from memwall.embedding.network import Network, Vectors, unit
from memwall.embedding.torch_models import find_gpu, load_torch_model
from memwall.system.errors import MemwallError

MOST_THREADS = 8


class Embedder(Protocol):
    batch: int  # how many passages keep it busy for about a second

    def query(self, text: str) -> Vectors: ...

    def passages(self, texts: Sequence[str], background: bool = False) -> Vectors: ...


def load_embedder(folder: Path, on_step: prepare.OnStep) -> Embedder:
    if (folder / folders.MANIFEST).exists():
        return OnnxEmbedder(load_network(folder, "embed", on_step))
    folders.vet(folder)
    if device := find_gpu():
        on_step("loading")
        return TorchEmbedder(folder, device)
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


def core_count() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_THREADS)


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
            reason = str(error).strip().partition("\n")[0]
            raise MemwallError(f"The model in {folder} cannot be loaded on {device}: {reason}", folders.CURE) from error
        self._query_prompt, self._passage_prompt = _prompts(self._model.prompts)
        self._turn = threading.Lock()  # its tokenizer is not safe to share between threads
        self.batch = 8 if device == "cpu" else 256

    def query(self, text: str) -> Vectors:
        return np.asarray(self._encode([text], self._query_prompt)[0])

    def passages(self, texts: Sequence[str], background: bool = False) -> Vectors:
        return self._encode(texts, self._passage_prompt)

    def _encode(self, texts: Sequence[str], prompt: str) -> Vectors:
        with self._turn:
            return unit(self._model.encode(list(texts), prompt=prompt, show_progress_bar=False))


def _prompts(prompts: Mapping[str, str]) -> tuple[str, str]:
    return prompts.get("query") or "", prompts.get("document") or prompts.get("passage") or ""


def _lower_priority() -> None:
    if sys.platform == "linux":  # elsewhere a priority belongs to the whole process
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), max(10, os.nice(0)))
