"""DeBERTa's attention for short inputs.

The stock module scores every token against all 512 relative positions, once for each sentence
of a batch, which on a 30-token sentence costs as much as the rest of the layer. This one gives
the same result from the positions that occur.
"""

from typing import Any

import torch
from torch import Tensor, nn


class ShortAttention(nn.Module):
    """Stands in for `DisentangledSelfAttention` with shared keys, on the same weights."""

    def __init__(self, stock: Any) -> None:
        super().__init__()
        self.query_proj: nn.Linear = stock.query_proj
        self.key_proj: nn.Linear = stock.key_proj
        self.value_proj: nn.Linear = stock.value_proj
        self.heads: int = stock.num_attention_heads
        self.size: int = stock.attention_head_size
        self.centre: int = stock.pos_ebd_size

    def forward(
        self,
        states: Tensor,
        mask: Tensor,
        *_: object,
        relative_pos: Tensor,
        rel_embeddings: Tensor,
        **__: object,
    ) -> tuple[Tensor, None]:
        batch, length = states.shape[:2]
        query, key, value = (
            project(states).view(batch, length, self.heads, self.size).transpose(1, 2)
            for project in (self.query_proj, self.key_proj, self.value_proj)
        )
        near = slice(self.centre - length, self.centre + length)
        index = (relative_pos + length).expand(batch, self.heads, -1, -1)
        to_position = query @ self._positions(self.key_proj, rel_embeddings, near)
        from_position = key @ self._positions(self.query_proj, rel_embeddings, near)
        scores = query @ key.transpose(2, 3) + to_position.gather(3, index)
        scores = scores + from_position.gather(3, 2 * length - index).transpose(2, 3)
        scores = (scores * (3 * self.size) ** -0.5).masked_fill(mask == 0, -1e4)
        return (scores.softmax(-1) @ value).transpose(1, 2).reshape(batch, length, -1), None

    def _positions(self, project: nn.Linear, table: Tensor, near: slice) -> Tensor:
        # In an exported graph the projection of the whole table is a constant, computed on load.
        exporting = torch.jit.is_tracing()  # type: ignore[attr-defined,no-untyped-call]
        projected: Tensor = project(table[None])[0, near] if exporting else project(table[near])
        return projected.view(-1, self.heads, self.size).permute(1, 2, 0)


def shorten_attention(encoder: Any) -> None:
    """Swap the attention of a DeBERTa-v3 encoder. Any other encoder is left as it is."""
    config = encoder.config
    if (
        config.model_type == "deberta-v2"
        and getattr(config, "share_att_key", False)
        and getattr(config, "position_buckets", 0) >= 256
        and sorted(config.pos_att_type) == ["c2p", "p2c"]
    ):
        for layer in encoder.encoder.layer:
            layer.attention.self = ShortAttention(layer.attention.self)
