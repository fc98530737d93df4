"""Pretrained models from the Hugging Face hub or a folder, and the device that they run on."""

from collections.abc import Mapping, Sequence
from os import PathLike, fspath
from typing import Any

from framekit.errors import BackendError, needs_extra

from .batching import padded


def choose_device(name: str | None = None) -> str:
    """Return the named device, or else a GPU if there is one."""
    with needs_extra("transformers"):
        import torch
    accelerator = torch.accelerator.current_accelerator(check_available=True)
    return name or (accelerator.type if accelerator else "cpu")


def load_tokenizer(name: str | PathLike[str]) -> Any:
    """Load a model's tokenizer."""
    return _load("AutoTokenizer", name)


def load_model(
    name: str | PathLike[str], kind: str = "AutoModel", device: str | None = None, **options: object
) -> Any:
    """Load a model for inference. Only safetensors are read, and none of its code is run."""
    device = choose_device(device)
    return _load(kind, name, use_safetensors=True, dtype="float32", **options).to(device).eval()


def longest_input(model: Any, tokenizer: Any, wanted: int) -> int:
    """Return the most pieces that a model can read, up to `wanted`."""
    positions = getattr(model.config, "max_position_embeddings", None) or wanted + 2
    return int(min(wanted, positions - 2, tokenizer.model_max_length))  # RoBERTa skips two


def run(model: Any, tokenizer: Any, inputs: Sequence[Mapping[str, Sequence[int]]]) -> Any:
    """Pad some tokenised inputs, and run a model on them as one batch."""
    import torch

    fill = {"input_ids": tokenizer.pad_token_id or 0}
    arrays = {k: padded([one[k] for one in inputs], "int64", fill.get(k, 0)) for k in inputs[0]}
    return model(**{key: torch.from_numpy(rows).to(model.device) for key, rows in arrays.items()})


def _load(kind: str, name: str | PathLike[str], **options: object) -> Any:
    with needs_extra("transformers"):
        import transformers
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        loader = getattr(transformers, kind)
        return loader.from_pretrained(fspath(name), trust_remote_code=False, **options)
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise BackendError(f"cannot load the model {name}: {cause}") from error
