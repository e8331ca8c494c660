"""Which runtime embeds, and with which prompts. A GPU is imitated by the stand-in model, which then fails."""

import os
import platform
import sys

import numpy as np
import pytest

from hub_mirror import safetensors
from memwall.embedding import embedder, folders, prepare
from memwall.embedding.network import Network
from memwall.embedding.torch_models import find_gpu


def model_folder(folder):
    folder.mkdir(parents=True)
    (folder / "model.safetensors").write_bytes(safetensors(64))
    return folder


def test_apple_silicon_runs_onnx_unless_its_gpu_is_asked_for(monkeypatch):
    monkeypatch.setattr(platform, "system", lambda: "Darwin")
    monkeypatch.setattr(platform, "machine", lambda: "arm64")
    monkeypatch.setattr(os.path, "exists", lambda path: False)
    monkeypatch.setattr("importlib.metadata.version", lambda name: "2.13.0")
    monkeypatch.setitem(sys.modules, "torch", None)  # importing it fails
    assert find_gpu() is None
    monkeypatch.setenv("MEMWALL_DEVICE", "mps")
    assert find_gpu() == "mps"


@pytest.mark.parametrize("fault", ["loading", "second batch", "query", "no numbers"])
def test_a_gpu_that_fails_gives_way_to_the_processor_and_says_so(
    fault, write, cli, tmp_path, stand_in_folder, monkeypatch
):
    class Gpu(embedder.OnnxEmbedder):
        batches = 0

        def __init__(self, folder, device):
            assert fault != "loading", "Torch not compiled with CUDA enabled"
            super().__init__(Network(stand_in_folder))

        def query(self, text):
            if fault == "query":
                raise RuntimeError("CUDA error: device-side assert triggered")
            return super().query(text)

        def passages(self, texts, background=False):
            self.batches += 1
            if fault == "second batch" and self.batches > 1:
                raise RuntimeError("CUDA out of memory")
            return super().passages(texts) * (np.nan if fault == "no numbers" else 1)

    monkeypatch.setattr(embedder, "TorchEmbedder", Gpu)
    monkeypatch.setattr(prepare, "export_folder", lambda folder: stand_in_folder)
    monkeypatch.setenv("MEMWALL_MODEL", str(model_folder(tmp_path / "model")))
    monkeypatch.setenv("MEMWALL_DEVICE", "cuda")
    write("a.md", "Marigolds")
    write("b.md", "The pump")

    indexed = cli("index", "--json")
    found = cli("search", "xmarigoldsx", "--json")

    assert (indexed.json["embedded"], found.json["mode"], found.json["hits"][0]["path"]) == (2, "hybrid", "a.md")
    assert "The GPU failed" in (found if fault == "query" else indexed).err


@pytest.mark.parametrize(
    ("place", "query", "passage"),
    [
        ("models--intfloat--e5-small-v2/snapshots/abc", "query: ", "passage: "),
        ("models--intfloat--multilingual-e5-base/snapshots/abc", "query: ", "passage: "),
        ("copies/E5-large-unsupervised", "query: ", "passage: "),
        ("copies/multilingual-e5-large-instruct", "\nQuery: ", None),
        ("e5-small/phrase5-base", None, None),
    ],
)
def test_the_e5_family_gets_its_prompts_and_vectors_of_its_own(tmp_path, place, query, passage):
    folder, plain = model_folder(tmp_path / place), model_folder(tmp_path / "plain")
    prompts = folders.prompts(folder, {"query": "", "document": ""})
    assert prompts.get("passage") == passage and (prompts["query"].endswith(query) if query else not prompts)
    assert (folders.identify(folder) != folders.identify(plain)) == bool(query)
    assert folders.prompts(folder, {"query": "own: "}) == {"query": "own: "}
