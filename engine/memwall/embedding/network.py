"""A converted model, run by ONNX Runtime."""

import os
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from memwall.embedding import folders
from memwall.system.errors import MemwallError
from memwall.system.heap import trim_heap

GRAPH = "model.onnx"
TOKENIZER = "tokenizer.json"
LONGEST_INPUT = 512

Vectors = NDArray[np.float32]


class Network:
    """Runs one text at a time on the calling thread.

    So nothing is padded, no thread spins while idle, and each caller's priority is the one that counts.
    """

    def __init__(self, folder: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it starts with the import, so only this is early enough
        import onnxruntime
        from tokenizers import Tokenizer

        about = folders.manifest(folder) or {}
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False  # it would keep a plan for every length of input
        options.log_severity_level = 4
        onnxruntime.disable_telemetry_events()
        try:
            self._session = onnxruntime.InferenceSession(folder / GRAPH, options, providers=["CPUExecutionProvider"])
            self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
            self._tokenizer.no_padding()
            self._tokenizer.enable_truncation(about["longest_input"])
            self._inputs = [entry.name for entry in self._session.get_inputs()]
            self.prompts: dict[str, str] = dict(about["prompts"])
            self.labels: list[str] = list(about.get("labels", ()))  # a classifier's, in the order of its output
            self.width = len(self.run("ready"))
        except Exception as error:  # both libraries raise bare Exception, or direct subclasses of it
            cure = "Copy or download the model again, then run `memwall index`."
            raise MemwallError(f"The model in {folder} cannot be loaded: {str(error)[:200]}", cure) from error
        trim_heap()

    def run(self, text: str, second: str | None = None) -> Vectors:
        encoded = self._tokenizer.encode(text, second)
        feed = {"input_ids": encoded.ids, "token_type_ids": encoded.type_ids}
        output = self._session.run(None, {name: np.array([feed[name]], np.int64) for name in self._inputs})
        return np.asarray(output[0][0], np.float32)


def unit(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6), np.float32)
