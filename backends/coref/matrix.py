"""What rankers that work on whole topics share."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array

from framekit.coref import Mention
from framekit.coref.loop import Scores


class MatrixRanker(ABC):
    """A pair scorer built on `score_all`."""

    @abstractmethod
    def score_all(self, mentions: Sequence[Mention], /) -> Scores:
        """Score every two mentions."""

    def score(self, pairs: Sequence[tuple[Mention, Mention]], /) -> list[float]:
        """Score each pair on its own."""
        return [float(self.score_all(pair)[0, 1]) for pair in pairs]


def products(
    rows: Sequence[Mapping[Hashable, float]],
    columns: Sequence[Mapping[Hashable, float]] | None = None,
) -> Scores:
    """Multiply sparse vectors: each row by each column, or by each row."""
    numbers: dict[Hashable, int] = {}
    parts = []
    for side in (rows,) if columns is None else (rows, columns):
        indices = [numbers.setdefault(key, len(numbers)) for vector in side for key in vector]
        values = np.array([value for vector in side for value in vector.values()], np.float32)
        parts.append((values, np.array(indices, np.intp), np.cumsum([0, *map(len, side)])))
    matrices = [csr_array(part, (len(part[2]) - 1, len(numbers) + 1)) for part in parts]
    return np.asarray((matrices[0] @ matrices[-1].T).toarray())


def shared(
    rows: Iterable[Iterable[Hashable]], columns: Iterable[Iterable[Hashable]] | None = None
) -> Scores:
    """Count the members that each two sets have in common."""
    others = None if columns is None else [dict.fromkeys(one, 1.0) for one in columns]
    return products([dict.fromkeys(one, 1.0) for one in rows], others)


def jaccard(sets: Iterable[Iterable[Hashable]]) -> Scores:
    """Divide each two sets' intersection by their union; 0 for empty ones."""
    common = shared(sets)
    sizes = common.diagonal()
    return np.asarray(common / np.maximum(np.add.outer(sizes, sizes) - common, 1), np.float32)
