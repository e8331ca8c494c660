"""Models for tests: a stand-in that loads in milliseconds, and the real default one."""

import json
import os
from functools import cache
from pathlib import Path

import pytest

BUCKETS = 4093
GRAM = 4


def make_stand_in(folder: Path, width: int = 96, seed: int = 0) -> Path:
    """A model folder in memwall's converted form. Its vector is a sum of random ones, one for every four bytes of
    the text, so texts are near when they share spellings: it knows no synonyms and no other language.
    """
    import numpy as np
    import onnx
    from onnx import TensorProto, helper, numpy_helper
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

    from memwall.embedding.folders import EXPORT_FORMAT, MANIFEST

    folder.mkdir(parents=True, exist_ok=True)
    alphabet = {letter: number for number, letter in enumerate(sorted(pre_tokenizers.ByteLevel.alphabet()))}
    tokenizer = Tokenizer(models.BPE(alphabet, []))
    tokenizer.normalizer = normalizers.Lowercase()
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False)
    tokenizer.post_processor = processors.TemplateProcessing("Ġ Ġ $A Ġ Ġ", special_tokens=[("Ġ", alphabet["Ġ"])])
    tokenizer.save(str(folder / "tokenizer.json"))

    table = np.random.default_rng(seed).standard_normal((BUCKETS, width), np.float32)
    constants = {"table": table, "axis": np.array([1]), "buckets": np.array(BUCKETS), "base": np.array(257)}
    constants["hash0"] = np.array(0)
    nodes = []
    for at in range(GRAM):
        constants |= {f"from{at}": np.array([at]), f"to{at}": np.array([at + 1 - GRAM or 2**31])}
        nodes += [
            helper.make_node("Slice", ["input_ids", f"from{at}", f"to{at}", "axis"], [f"byte{at}"]),
            helper.make_node("Mul", [f"hash{at}", "base"], [f"shifted{at}"]),
            helper.make_node("Add", [f"shifted{at}", f"byte{at}"], [f"hash{at + 1}"]),
        ]
    nodes += [
        helper.make_node("Mod", [f"hash{GRAM}", "buckets"], ["bucket"]),
        helper.make_node("Gather", ["table", "bucket"], ["grams"]),
        helper.make_node("ReduceSum", ["grams", "axis"], ["vector"], keepdims=0),
    ]
    graph = helper.make_graph(
        nodes,
        "stand-in",
        [helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, "tokens"])],
        [helper.make_tensor_value_info("vector", TensorProto.FLOAT, [1, width])],
        [numpy_helper.from_array(value, name) for name, value in constants.items()],
    )
    onnx.save(
        helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=9), folder / "model.onnx"
    )
    sizes = {name: (folder / name).stat().st_size for name in ("model.onnx", "tokenizer.json")}
    about = {"format": EXPORT_FORMAT, "id": f"stand_in_{width}_{seed}", "longest_input": 2048, "prompts": {}}
    (folder / MANIFEST).write_text(json.dumps(about | {"files": sizes}))
    return folder


@pytest.fixture(scope="session")
def stand_in_folder(tmp_path_factory):
    return make_stand_in(tmp_path_factory.mktemp("stand-in"))


@pytest.fixture
def stand_in(stand_in_folder, home, monkeypatch):
    """MEMWALL_MODEL names the stand-in, for this process and those it starts."""
    monkeypatch.setenv("MEMWALL_MODEL", str(stand_in_folder))
    return stand_in_folder


@pytest.fixture(scope="session")
def real_model_folder(request):
    """The default model, downloaded and converted by memwall itself, once: pytest's cache keeps the result."""
    from memwall.embedding import prepare
    from memwall.vault.config import DEFAULT_MODEL

    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(os.environ, "MEMWALL_HOME", str(request.config.cache.mkdir("memwall-home")))
        return prepare.convert(prepare.download(DEFAULT_MODEL, print), "embed", print)


@pytest.fixture(scope="session")
def real_network(real_model_folder):
    """Loads it once for all the tests of this process, and runs it once for each text."""
    from memwall.embedding.network import Network

    @cache
    def load(folder):
        assert folder == real_model_folder
        network = Network(folder)
        network.run = cache(network.run)
        return network

    return load


@pytest.fixture
def real_model(real_model_folder, real_network, home, monkeypatch):
    """MEMWALL_MODEL names the default model."""
    monkeypatch.setattr("memwall.embedding.embedder.Network", real_network)
    monkeypatch.setenv("MEMWALL_MODEL", str(real_model_folder))
    return real_model_folder


@pytest.fixture
def resident(root, monkeypatch):
    """Lets commands start a resident for the vault, and stops it afterwards."""
    from memwall.search.resident.client import Client
    from memwall.vault.root import Vault

    monkeypatch.delenv("MEMWALL_RESIDENT")
    client = Client(Vault.open(root))
    yield client
    client.stop()
