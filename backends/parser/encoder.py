"""Preparing a pretrained encoder: fewer layers, fewer word pieces, and a frozen lower part."""

import json
from collections.abc import Iterable
from typing import Any

from tokenizers import Tokenizer
from torch import nn

from framekit.errors import BackendError

from ..runtime import hub


def load_encoder(name: str, layers: int | None) -> tuple[Any, Tokenizer]:
    """Load an encoder's lowest `layers`, or all of them, and its tokenizer."""
    tokenizer = Tokenizer.from_str(hub.load_tokenizer(name).backend_tokenizer.to_str())
    tokenizer.no_padding()
    tokenizer.no_truncation()
    depth: dict[str, Any] = {"num_hidden_layers": layers} if layers else {}
    return hub.load_model(name, device="cpu", **depth), tokenizer


def prune_vocabulary(
    encoder: Any, tokenizer: Tokenizer, size: int, words: Iterable[str]
) -> Tokenizer:
    """Keep the `size` likeliest pieces and those of `words`. Rarer words split into several."""
    layout = json.loads(tokenizer.to_str())
    if layout["model"]["type"] != "Unigram":
        raise BackendError("only a SentencePiece (Unigram) vocabulary can be pruned")
    pieces = layout["model"]["vocab"]
    added = [token for token in layout["added_tokens"] if token["id"] < size]
    if not set(tokenizer.encode("").ids) <= {token["id"] for token in added}:
        raise BackendError(f"a vocabulary of {size} would lose the encoder's special tokens")
    # Special tokens come first and keep their numbers.
    kept = set(range(max(token["id"] for token in added) + 1))
    kept.update(sorted(range(len(pieces)), key=lambda index: -pieces[index][1])[:size])
    kept.update(tokenizer.encode(" ".join(words), add_special_tokens=False).ids)
    order = sorted(kept)
    layout["model"]["vocab"] = [pieces[index] for index in order]
    layout["added_tokens"] = added
    rows = encoder.get_input_embeddings().weight.detach()[order]
    encoder.set_input_embeddings(nn.Embedding(len(rows), rows.shape[1], _weight=rows))
    encoder.config.vocab_size = len(order)
    return Tokenizer.from_str(json.dumps(layout))


def freeze(encoder: Any, layers: int) -> None:
    """Fix the embeddings and the lowest layers, which then need no backward pass or dropout."""
    depth = encoder.config.num_hidden_layers
    stacks = [
        module
        for module in encoder.modules()
        if isinstance(module, nn.ModuleList) and len(module) == depth
    ]
    if not stacks:  # layers that share their weights
        return
    encoder.requires_grad_(False)
    stacks[0][layers:].requires_grad_(True)
    trained = set(stacks[0][layers:].modules())
    for module in encoder.modules():
        if isinstance(module, nn.Dropout) and module not in trained:
            module.p = 0.0
