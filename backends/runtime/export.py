"""From torch to 8-bit ONNX and back.

Weights keep their torch names in the file, so that one file serves both runtimes.
"""

import io
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from framekit.errors import needs_extra

with needs_extra("transformers"):
    import onnx
    import torch
    from onnx import helper, numpy_helper

_SMALL = 20_000  # matrices with fewer weights stay in float32
# Signed weights take a processor's fastest integer product. Without VNNI, that adds pairs of
# products in 16 bits, so a wider range would saturate there.
_PRODUCT_LEVELS = 64


def export(
    module: torch.nn.Module,
    example: Mapping[str, torch.Tensor],
    outputs: Sequence[str],
    path: Path,
    in_float: Sequence[str] = (),
) -> None:
    """Trace a module with every axis of its inputs left open, and write it with 8-bit weights.

    Linear layers whose names hold one of `in_float` are stored in 8 bits but compute in float32.
    """
    traced = io.BytesIO()
    axes = {
        name: {axis: f"{name}_{axis}" for axis in range(tensor.ndim)}
        for name, tensor in example.items()
    }
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        torch.onnx.export(
            module.eval(),
            tuple(example.values()),
            traced,  # type: ignore[arg-type]
            input_names=list(example),
            output_names=list(outputs),
            dynamic_axes=axes,
            do_constant_folding=False,
            opset_version=17,
            dynamo=False,
        )
    model = onnx.load_from_string(traced.getvalue())
    _quantise(model.graph, in_float)
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    path.write_bytes(model.SerializeToString())


def exported_weights(path: Path) -> dict[str, torch.Tensor]:
    """Read the state that `export` wrote, in float32."""
    graph = onnx.load(path, load_external_data=False).graph
    stored = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    weights = {name: array for name, array in stored.items() if ":" not in name}
    for entry, array in stored.items():
        name, _, layout = entry.partition(":")
        if layout == "rows":
            weights[name] = array * stored[f"{name}:scale"]
        elif layout == "columns":
            weights[name] = (array * stored[f"{name}:scale"]).T
    # The exporter stores equal tensors once, and names the others through Identity nodes.
    for node in graph.node:
        if node.op_type == "Identity" and node.input[0] in weights:
            weights[node.output[0]] = weights[node.input[0]]
    return {name: torch.tensor(array) for name, array in weights.items()}


def _quantise(graph: onnx.GraphProto, in_float: Sequence[str]) -> None:
    large = {
        tensor.name: numpy_helper.to_array(tensor)
        for tensor in graph.initializer
        if len(tensor.dims) == 2
        and tensor.data_type == onnx.TensorProto.FLOAT
        and np.prod(tensor.dims) >= _SMALL
    }
    transposed = {
        node.output[0]: node.input[0]
        for node in graph.node
        if node.op_type == "Transpose" and node.input[0] in large
    }
    stored: dict[str, NDArray[Any]] = {}
    varying = {entry.name for entry in graph.input}
    nodes = []
    for node in graph.node:
        if not varying.isdisjoint(node.input):
            varying.update(node.output)
        if node.op_type == "MatMul" and (name := transposed.get(node.input[1])):
            values, scale = _rounded(large[name], _PRODUCT_LEVELS)
            stored[f"{name}:columns"] = values.T
            stored[f"{name}:scale"] = scale[:, 0]
            # A product of constants is computed once, on load, but only in float32.
            integer = node.input[0] in varying and not any(part in name for part in in_float)
            nodes += _product(node, name, integer)
        elif node.op_type == "Gather" and node.input[0] in large:
            # Only the rows that are looked up are ever expanded.
            name, out = node.input[0], node.output[0]
            stored[f"{name}:rows"], stored[f"{name}:scale"] = _rounded(large[name])
            for part in ("rows", "scale"):
                inputs = [f"{name}:{part}", node.input[1]]
                nodes.append(helper.make_node("Gather", inputs, [f"{out}:{part}"]))
            nodes += _expansion(out)
        else:
            nodes.append(node)
    used = {name for node in nodes for name in node.input}
    nodes = [node for node in nodes if node.output[0] in used or node.output[0] not in transposed]
    used = {name for node in nodes for name in node.input}
    for name in sorted(used.intersection(large)):  # constants, which the runtime expands on load
        if f"{name}:scale" not in stored:
            stored[f"{name}:rows"], stored[f"{name}:scale"] = _rounded(large[name])
            nodes = _expansion(name) + nodes
            used.remove(name)
    kept = [tensor for tensor in graph.initializer if tensor.name in used]
    kept += [numpy_helper.from_array(array, name) for name, array in stored.items()]
    rebuilt = helper.make_graph(nodes, graph.name, graph.input, graph.output, kept)
    graph.CopyFrom(rebuilt)


def _rounded(
    matrix: NDArray[Any], levels: int = 127
) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    scale = (np.abs(matrix).max(1, keepdims=True) / levels).clip(1e-12).astype(np.float32)
    return np.round(matrix / scale).astype(np.int8), scale


def _product(node: onnx.NodeProto, name: str, integer: bool) -> list[onnx.NodeProto]:
    make, out, scale = helper.make_node, node.output[0], f"{name}:scale"
    if integer:
        inputs = [node.input[0], f"{name}:columns", scale]
        return [make("DynamicQuantizeMatMul", inputs, [out], domain="com.microsoft")]
    return [
        make("Cast", [f"{name}:columns"], [f"{out}:cast"], to=onnx.TensorProto.FLOAT),
        make("Mul", [f"{out}:cast", scale], [f"{out}:weight"]),
        make("MatMul", [node.input[0], f"{out}:weight"], [out]),
    ]


def _expansion(name: str) -> list[onnx.NodeProto]:
    return [
        helper.make_node("Cast", [f"{name}:rows"], [f"{name}:float"], to=onnx.TensorProto.FLOAT),
        helper.make_node("Mul", [f"{name}:float", f"{name}:scale"], [name]),
    ]
