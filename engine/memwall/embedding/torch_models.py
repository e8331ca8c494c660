"""Models run by sentence-transformers: on a GPU, and as the source of an ONNX export."""

import os
from pathlib import Path
from typing import Any

from memwall.embedding import folders
from memwall.embedding.network import LONGEST_INPUT


def find_gpu() -> str | None:
    """The torch device to use, if not the CPU. MEMWALL_DEVICE overrides the choice, and alone picks Apple's GPU."""
    if chosen := os.environ.get("MEMWALL_DEVICE", "").strip().lower():
        return None if chosen == "cpu" else chosen
    # Importing torch costs seconds and much memory, so ask it only where there are signs of a GPU that it could use.
    if not any(map(os.path.exists, ("/dev/nvidiactl", "/dev/kfd", "/dev/dxg"))):
        return None
    from importlib.metadata import version

    if version("torch").endswith("+cpu"):
        return None
    import torch

    return "cuda" if torch.cuda.is_available() else None


def load_torch_model(task: str, folder: Path, device: str, attention: str | None = None) -> Any:
    folders.vet(folder)
    import torch
    from sentence_transformers import CrossEncoder, SentenceTransformer
    from transformers.utils import logging

    logging.disable_progress_bar()
    # Weights stored as bfloat16 run several times slower on most processors.
    options = {"dtype": torch.float32, "use_safetensors": True}
    if attention:
        options["attn_implementation"] = attention
    kind = SentenceTransformer if task == "embed" else CrossEncoder
    model = kind(str(folder), device=device, local_files_only=True, trust_remote_code=False, model_kwargs=options)
    model.max_seq_length = min(model.max_seq_length or LONGEST_INPUT, LONGEST_INPUT)
    return model
