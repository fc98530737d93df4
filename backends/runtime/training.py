"""The training loop: AdamW, warm-up and linear decay, progress, and resumable checkpoints."""

import logging
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from framekit.errors import FormatError, needs_extra
from framekit.files import atomic

with needs_extra("transformers"):
    import torch
    from safetensors import safe_open
    from safetensors.torch import save

_B = TypeVar("_B")
_log = logging.getLogger(__name__)

CHECKPOINT_SECONDS = 120
_WARM_UP = 0.04


@contextmanager
def _without_denormals() -> Iterator[None]:
    """Masked softmaxes make denormals, which are slow on a CPU."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


@_without_denormals()
def fit(
    model: torch.nn.Module,
    batches: Sequence[_B],
    loss: Callable[[_B], torch.Tensor],
    *,
    rates: Mapping[str, float],
    checkpoint: Path | None = None,
    job: str = "",
    seed: int = 0,
) -> None:
    """Take one step on each batch, and leave the model in evaluation mode.

    `batches` lists every epoch's batches in order. `rates` maps prefixes of parameter names to
    learning rates: the longest prefix wins, and "" matches all. A run resumes from `checkpoint`,
    to the same weights as an unbroken one, if `job` (its settings and data) is the same.
    """
    trained = {name: value for name, value in model.named_parameters() if value.requires_grad}
    peaks = [rates[max(filter(name.startswith, rates), key=len)] for name in trained]
    groups = [
        {"params": [value], "weight_decay": 0.01 if value.ndim > 1 else 0.0}
        for value in trained.values()
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), eps=1e-5, fused=True)
    job = f"{job} steps={len(batches)} seed={seed}"
    done = _restore(checkpoint, job, trained, optimiser) if checkpoint else 0
    device = next(model.parameters()).device.type
    saved, recent = time.monotonic(), []
    model.train()
    steps = range(done, len(batches))
    for step in tqdm(steps, initial=done, total=len(batches), unit=" steps", disable=None):
        torch.manual_seed(seed + step)
        share = min((step + 1) / (_WARM_UP * len(batches)), 1, 1.5 * (1 - step / len(batches)))
        for group, peak in zip(optimiser.param_groups, peaks, strict=True):
            group["lr"] = peak * share
        with torch.autocast(device, torch.bfloat16, enabled=_has_bfloat16(device)):
            value = loss(batches[step])
        value.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(trained.values(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        recent.append(value.item())
        if time.monotonic() - saved > CHECKPOINT_SECONDS or step == steps[-1]:
            _log.info("step %d of %d, loss %.3f", step + 1, len(batches), sum(recent) / len(recent))
            if checkpoint:
                _save(checkpoint, job, step + 1, trained, optimiser)
            saved, recent = time.monotonic(), []
    model.eval()


def _has_bfloat16(device: str) -> bool:
    """Where bfloat16 is only emulated, it is many times slower than float32."""
    if device == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device == "cpu" and bool(torch.cpu._is_avx512_bf16_supported())


def _save(
    path: Path,
    job: str,
    step: int,
    trained: Mapping[str, torch.nn.Parameter],
    optimiser: torch.optim.Optimizer,
) -> None:
    tensors = {name: value.detach() for name, value in trained.items()}
    for name, value in trained.items():
        tensors |= {f"{name}:{key}": state for key, state in optimiser.state[value].items()}
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic(path) as stream:
        stream.write(save(tensors, {"job": job, "step": str(step)}))


def _restore(
    path: Path,
    job: str,
    trained: Mapping[str, torch.nn.Parameter],
    optimiser: torch.optim.Optimizer,
) -> int:
    if not path.exists():
        return 0
    with safe_open(path, "pt") as stored, torch.no_grad():
        if stored.metadata()["job"] != job:
            cause = "this checkpoint is from other data or settings; delete it to start afresh"
            raise FormatError(cause, str(path))
        for entry in stored.keys():  # noqa: SIM118 - not a mapping
            name, _, key = entry.partition(":")
            tensor = stored.get_tensor(entry).to(trained[name].device, copy=True)
            if key:
                optimiser.state[trained[name]][key] = tensor
            else:
                trained[name].copy_(tensor)
        step = int(stored.metadata()["step"])
    _log.info("resuming at step %d", step)
    return step
