"""Running ONNX models on all cores."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from framekit.errors import FormatError

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

_T = TypeVar("_T")
_R = TypeVar("_R")


def thread_count() -> int:
    """Return `FRAMEKIT_THREADS`, or else the number of cores that this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return int(os.environ.get("FRAMEKIT_THREADS") or cores or 1)


def session(path: Path) -> "InferenceSession":
    """Load a model that runs on the calling thread. Use `in_parallel` to fill the cores."""
    # Its official builds would store a device id and report usage.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    options.enable_mem_pattern = False  # it would keep one plan for every input length
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # the runtime's errors share no other base
        raise FormatError(f"cannot load the model: {error}", str(path)) from error


def in_parallel(function: Callable[[_T], _R], items: Sequence[_T]) -> list[_R]:
    """Map over items on threads.

    One text a call needs no padding, and makes a result independent of its neighbours to the bit.
    """
    threads = min(thread_count(), len(items))
    if threads <= 1:
        return [function(item) for item in items]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(function, items))
