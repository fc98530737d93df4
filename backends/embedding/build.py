"""Rebuild the bundled encoder: `python -m framekit_backends.embedding.build [FOLDER]`."""

import sys
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from framekit.errors import needs_extra

from . import BUNDLED

SOURCE = "Xenova/all-MiniLM-L6-v2"


def build(folder: Path = BUNDLED) -> None:
    """Fetch the model, fuse its layers and store each matrix as int8 with a scale a channel.

    Activations stay in floating point. Quantising them too would tie a text's result to its
    batch, and moves each token's vector to a cosine of 0.985 from the original.
    """
    with needs_extra("transformers"):
        from huggingface_hub import hf_hub_download
        from onnx import TensorProto, helper, numpy_helper
        from onnxruntime.transformers.optimizer import optimize_model

    fused = optimize_model(hf_hub_download(SOURCE, "onnx/model.onnx"), "bert", opt_level=0)
    graph = fused.model.graph
    for matrix in [tensor for tensor in graph.initializer if len(tensor.dims) == 2]:
        name, weights = matrix.name, numpy_helper.to_array(matrix)
        scale = np.abs(weights).max(axis=int("embeddings" in name), keepdims=True) / 127
        graph.initializer.remove(matrix)
        graph.initializer.extend(
            [
                numpy_helper.from_array(np.rint(weights / scale).astype(np.int8), f"{name}.int8"),
                numpy_helper.from_array(scale, f"{name}.scale"),
            ]
        )
        # ONNX Runtime folds these two nodes into a constant when it loads the model.
        graph.node.extend(
            [
                helper.make_node("Cast", [f"{name}.int8"], [f"{name}.float"], to=TensorProto.FLOAT),
                helper.make_node("Mul", [f"{name}.float", f"{name}.scale"], [name]),
            ]
        )
    folder.mkdir(parents=True, exist_ok=True)
    fused.save_model_to_file(str(folder / "model.onnx"))
    tokenizer = Tokenizer.from_file(hf_hub_download(SOURCE, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)


if __name__ == "__main__":
    build(*map(Path, sys.argv[1:2]))
