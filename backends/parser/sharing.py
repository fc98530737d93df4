"""Tables in which rare frames and roles borrow from related ones while training.

Afterwards each is baked into the plain layer that it stands for, so inference pays nothing.
"""

from collections import defaultdict
from collections.abc import Hashable

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from framekit.lexicon import Lexicon
from framekit.lexicon.matching import split_name

from ..runtime.batching import padded
from .network import ROLE_WIDTH, WIDTH

_SHARING_RELATIONS = ("Inheritance", "Using", "Perspective_on", "Causative_of", "Inchoative_of")
_ANCESTORS = 8


class SharedFrames(nn.Module):
    """Scores a frame by the pretrained embeddings of its words, plus a vector of its own."""

    words: Tensor

    def __init__(self, lexicon: Lexicon, tokenizer: Tokenizer, embeddings: Tensor) -> None:
        super().__init__()
        means = []
        for frame in lexicon.frames():
            lemmas = [split_name(unit.name)[0] for unit in frame.lexical_units]
            line = " ".join([frame.name.replace("_", " ").lower(), *lemmas])
            ids = tokenizer.encode(line, add_special_tokens=False).ids
            means.append(embeddings[ids or [0]].mean(0))
        centred = torch.stack(means) - torch.stack(means).mean(0)
        self.register_buffer("words", nn.functional.normalize(centred.detach(), dim=1))
        self.project = nn.Linear(embeddings.shape[1], WIDTH, bias=False)
        self.own = nn.Parameter(torch.zeros(len(means), WIDTH))

    def forward(self, target: Tensor) -> Tensor:
        return target @ self._vectors().T

    def baked(self) -> nn.Linear:
        """Return the equivalent plain layer."""
        layer = nn.Linear(WIDTH, len(self.own))
        layer.load_state_dict({"weight": self._vectors(), "bias": torch.zeros(len(self.own))})
        return layer

    def _vectors(self) -> Tensor:
        vectors: Tensor = self.project(self.words) + self.own / 2
        return vectors


class SharedRoles(nn.Module):
    """A role's vector sums those of itself, its name, its types and the roles that it maps to."""

    parts: Tensor
    weights: Tensor

    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__()
        parents = defaultdict(list)
        for relation in lexicon.relations:
            if relation.type in _SHARING_RELATIONS:
                for above, below in relation.roles:
                    parents[relation.child, below].append((relation.parent, above))
        numbers: dict[Hashable, int] = {}
        rows: list[dict[Hashable, float]] = [{}]
        for frame in lexicon.frames():
            for role in frame.elements:
                lineage = [(frame.name, role.name)]
                for known in lineage:
                    lineage += [other for other in parents[known] if other not in lineage]
                row: dict[Hashable, float] = {}
                for ancestor in lineage[1 : _ANCESTORS + 1]:
                    row[ancestor] = 0.7 / min(len(lineage) - 1, _ANCESTORS) ** 0.5
                row |= {("type", name, ""): 0.5 for name in role.semantic_types}
                row |= {lineage[0]: 0.7, role.name: 1.0, ("core", role.core_type, ""): 0.5}
                rows.append(row)
        parts = [[numbers.setdefault(key, len(numbers)) for key in row] for row in rows]
        weights = [list(row.values()) for row in rows]
        self.register_buffer("parts", torch.from_numpy(padded(parts, "int64")))
        self.register_buffer("weights", torch.from_numpy(padded(weights, "float32")))
        self.table = nn.EmbeddingBag(max(len(numbers), 1), ROLE_WIDTH, mode="sum")
        nn.init.normal_(self.table.weight, std=0.005)

    def forward(self, roles: Tensor) -> Tensor:
        flat = roles.flatten()
        vectors: Tensor = self.table(self.parts[flat], per_sample_weights=self.weights[flat])
        return vectors.view(*roles.shape, ROLE_WIDTH)

    def baked(self) -> nn.Embedding:
        """Return the equivalent plain layer."""
        vectors = self(torch.arange(len(self.parts), device=self.parts.device))
        return nn.Embedding(len(vectors), ROLE_WIDTH, _weight=vectors.detach())
