"""The child process that converts a model to ONNX with 8-bit weights."""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np

from memwall.embedding import folders
from memwall.embedding.child import begin_as_child
from memwall.embedding.network import GRAPH, LONGEST_INPUT, TOKENIZER, Network
from memwall.system.errors import MemwallError

# Activations are quantised in blocks too, so an outlier spoils its own block only. One scale for a whole tensor,
# as in ordinary dynamic quantisation, moves the default model's vectors to a cosine of 0.93; this keeps 0.999.
BLOCK = 128
PROBES = (
    "Restart the worker after the queue drains.",
    "重启服务之前先导出缓存快照，否则会丢失数据。",
    "Quyết định: đăng nhập bằng mã một lần.",
    "Run `git rebase --onto main feature~3` to move the last commits; then check the log and push with a lease. " * 9,
)


def export(task: str, source: Path, target: Path, identity: str) -> None:
    from memwall.embedding.torch_models import load_torch_model

    draft = target.with_suffix(".draft")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    model = load_torch_model(task, source, "cpu", attention="eager")
    model.tokenizer.backend_tokenizer.save(str(draft / TOKENIZER), pretty=False)
    probes: list[Any] = list(PROBES) if task == "embed" else [(PROBES[0], probe) for probe in PROBES]
    expected = _outputs(task, model, probes)
    _trace(task, model, draft / "traced.onnx")
    about = {
        "format": folders.EXPORT_FORMAT,
        "id": identity,
        "longest_input": min(model.max_seq_length or LONGEST_INPUT, LONGEST_INPUT),
        "prompts": folders.prompts(source, model.prompts),
        "labels": [] if task == "embed" else [name for _, name in sorted(model.model.config.id2label.items())],
    }
    for quantised in (True, False):
        _save(draft, quantised, about)
        if _agrees(task, draft, probes, expected):
            (draft / "traced.onnx").unlink()
            shutil.rmtree(target, ignore_errors=True)
            draft.rename(target)
            return
    shutil.rmtree(draft)
    sys.exit("its ONNX form gives other results than the original")


def _outputs(task: str, model: Any, probes: list[Any]) -> Any:
    import torch

    if task == "embed":
        return model.encode(probes, prompt="", normalize_embeddings=True)
    return model.predict(probes, activation_fn=torch.nn.Identity())


def _agrees(task: str, draft: Path, probes: list[Any], expected: Any) -> bool:
    try:
        network = Network(draft)
    except MemwallError:  # this processor may have no kernel for 8 bits
        return False
    if task == "embed":
        found = np.array([network.run(probe) for probe in probes])
        return bool(((found * expected).sum(axis=1) / np.linalg.norm(found, axis=1)).min() > 0.998)
    found = np.array([network.run(*pair) for pair in probes])
    return bool(np.allclose(found.ravel(), np.ravel(expected), atol=0.3))


def _trace(task: str, model: Any, file: Path) -> None:
    import torch

    class OneText(torch.nn.Module):  # type: ignore[misc]
        def __init__(self) -> None:
            super().__init__()
            self.model = model

        def forward(self, ids: Any, types: Any) -> Any:
            features = {"input_ids": ids, "attention_mask": torch.ones_like(ids)}
            if "token_type_ids" in model.tokenizer.model_input_names:
                features["token_type_ids"] = types
            if task == "embed":
                return self.model(features)["sentence_embedding"]
            return self.model.model(**features).logits

    ids = torch.tensor([model.tokenizer(PROBES[0])["input_ids"]])
    names = ["input_ids", "token_type_ids"]
    axes = {name: {1: "tokens"} for name in names}
    inputs = (ids, torch.zeros_like(ids))
    torch.onnx.export(OneText().eval(), inputs, file, input_names=names, dynamic_axes=axes, dynamo=False)


def _save(draft: Path, quantised: bool, about: dict[str, Any]) -> None:
    import onnx
    from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer

    model = onnx.load(draft / "traced.onnx")
    if quantised:
        # Accuracy level 4 is what quantises the activations, so that the products are made in 8 bits.
        MatMulNBitsQuantizer(model, bits=8, block_size=BLOCK, is_symmetric=True, accuracy_level=4).process()
    # Weights in a file of their own are mapped, not read: only the rows of the vocabulary in use take memory.
    weights = draft / "model.data"
    weights.unlink(missing_ok=True)
    onnx.save(model, draft / GRAPH, save_as_external_data=True, location=weights.name)
    sizes = {file.name: file.stat().st_size for file in (draft / GRAPH, draft / TOKENIZER, weights) if file.exists()}
    (draft / folders.MANIFEST).write_text(json.dumps(about | {"files": sizes}), "utf-8")


if __name__ == "__main__":
    begin_as_child()
    export(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]), sys.argv[4])
