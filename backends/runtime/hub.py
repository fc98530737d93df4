"""Pretrained models from the Hugging Face hub or a folder, and the device that they run on."""

from os import PathLike, fspath
from typing import Any

from framekit.errors import BackendError, needs_extra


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
