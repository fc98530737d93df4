"""The one matching routine, and the one precision and recall type, under every metric."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import astuple, dataclass
from typing import Generic, NamedTuple, TypeVar

_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Score:
    """Precision, recall and F1, kept as their counts so that adding scores micro-averages them.

    `correct` is the credit that the predictions earn, and `found` the credit for the gold
    items. The two differ only in metrics such as B-cubed.

    >>> total = Score.of(correct=1, predicted=1, gold=2) + Score.of(correct=2, predicted=3, gold=2)
    >>> total.precision, total.recall, total.f1
    (0.75, 0.75, 0.75)
    """

    correct: float = 0
    predicted: float = 0
    found: float = 0
    gold: float = 0

    @classmethod
    def of(cls, correct: float, predicted: float, gold: float) -> "Score":
        """Build a score whose precision and recall share their numerator."""
        return cls(correct, predicted, correct, gold)

    @classmethod
    def of_labels(cls, predicted: Iterable[bool], gold: Iterable[bool]) -> "Score":
        """Score the positive class of some yes-or-no decisions."""
        both = list(zip(predicted, gold, strict=True))
        return cls.of(
            sum(p and g for p, g in both), sum(p for p, _ in both), sum(g for _, g in both)
        )

    @property
    def precision(self) -> float:
        """The share of the predictions that is right; 0 where there are none."""
        return self.correct / self.predicted if self.predicted else 0.0

    @property
    def recall(self) -> float:
        """The share of the gold items that was found; 0 where there are none."""
        return self.found / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        precision, recall = self.precision, self.recall
        return 2 * precision * recall / (precision + recall) if precision + recall else 0.0

    def as_json(self) -> dict[str, float]:
        """Return the three rates and the counts behind them."""
        return {
            "precision": self.precision,
            "recall": self.recall,
            "f1": self.f1,
            "correct": self.correct,
            "predicted": self.predicted,
            "gold": self.gold,
        }

    def __add__(self, other: "Score") -> "Score":
        return Score(
            self.correct + other.correct,
            self.predicted + other.predicted,
            self.found + other.found,
            self.gold + other.gold,
        )


class Match(NamedTuple):
    """A predicted and a gold item, by position, and how alike they are."""

    predicted: int
    gold: int
    similarity: float


@dataclass(frozen=True, slots=True)
class Alignment(Generic[_T]):
    """Which predicted item answers which gold one."""

    predicted: Sequence[_T]
    gold: Sequence[_T]
    matches: tuple[Match, ...]

    @property
    def total(self) -> float:
        """The sum of the matches' similarities."""
        return sum(match.similarity for match in self.matches)

    @property
    def score(self) -> Score:
        """The total over the number of items on each side."""
        return Score.of(self.total, len(self.predicted), len(self.gold))

    @property
    def pairs(self) -> list[tuple[_T, _T]]:
        """The matched items, as (predicted, gold)."""
        return [(self.predicted[match.predicted], self.gold[match.gold]) for match in self.matches]

    @property
    def spurious(self) -> list[_T]:
        """The predicted items that match nothing."""
        used = {match.predicted for match in self.matches}
        return [item for index, item in enumerate(self.predicted) if index not in used]

    @property
    def missed(self) -> list[_T]:
        """The gold items that nothing matches."""
        used = {match.gold for match in self.matches}
        return [item for index, item in enumerate(self.gold) if index not in used]


def align(
    predicted: Sequence[_T],
    gold: Sequence[_T],
    similarity: Callable[[_T, _T], float] | None = None,
    *,
    keys: Callable[[_T], Iterable[Hashable]] | None = None,
    one_to_one: bool = True,
) -> Alignment[_T]:
    """Match predicted to gold items so that the sum of their similarities is greatest.

    Without `similarity`, equal items match. With `keys`, only items that share a key are
    compared, which keeps large inputs linear. Without `one_to_one`, every pair whose similarity
    is above 0 is a match.

    >>> align(["a", "b", "b"], ["b", "c"]).missed
    ['c']
    """
    if similarity is None and one_to_one:
        return Alignment(predicted, gold, _equal_items(predicted, gold))
    compare = similarity or (lambda first, second: float(first == second))
    edges = [
        Match(row, column, value)
        for row, column in _candidates(predicted, gold, keys or (lambda item: (None,)))
        if (value := compare(predicted[row], gold[column])) > 0
    ]
    return Alignment(predicted, gold, tuple(_best_assignment(edges) if one_to_one else edges))


def _equal_items(predicted: Sequence[_T], gold: Sequence[_T]) -> tuple[Match, ...]:
    free: defaultdict[_T, deque[int]] = defaultdict(deque)
    for column, item in enumerate(gold):
        free[item].append(column)
    return tuple(
        Match(row, free[item].popleft(), 1) for row, item in enumerate(predicted) if free[item]
    )


def _candidates(
    predicted: Sequence[_T], gold: Sequence[_T], keys: Callable[[_T], Iterable[Hashable]]
) -> Iterable[tuple[int, int]]:
    columns = defaultdict(list)
    for column, item in enumerate(gold):
        for key in keys(item):
            columns[key].append(column)
    for row, item in enumerate(predicted):
        for column in sorted({column for key in keys(item) for column in columns.get(key, ())}):
            yield row, column


def _best_assignment(edges: list[Match]) -> list[Match]:
    rows = {row: at for at, row in enumerate(dict.fromkeys(edge.predicted for edge in edges))}
    columns = {column: at for at, column in enumerate(dict.fromkeys(edge.gold for edge in edges))}
    if len(rows) == len(columns) == len(edges):
        return edges
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    # The solver must place every row, so each also gets a column of its own that stands for
    # "unmatched". Adding 1 to all weights keeps those from being dropped as zeros.
    by_cell = {(rows[edge.predicted], columns[edge.gold]): edge for edge in edges}
    cells = [*by_cell, *((row, len(columns) + row) for row in range(len(rows)))]
    weights = [edge.similarity + 1.0 for edge in edges] + [1.0] * len(rows)
    graph = coo_array((weights, ([row for row, _ in cells], [column for _, column in cells])))
    placed, chosen = min_weight_full_bipartite_matching(graph.tocsr(), maximize=True)
    best = zip(placed.tolist(), chosen.tolist(), strict=True)
    return [by_cell[cell] for cell in best if cell in by_cell]


class Interval(NamedTuple):
    """A confidence interval."""

    low: float
    high: float


def bootstrap(
    units: Sequence[Score] | Sequence[float],
    baseline: Sequence[Score] | Sequence[float] | None = None,
    *,
    confidence: float = 0.95,
    resamples: int = 2000,
    seed: int = 0,
) -> Interval:
    """Give a percentile interval for the micro-averaged F1 of scores, or the mean of numbers.

    Each unit is one independent item, such as a document. With a `baseline` over the same
    units, the interval is that of the paired difference.
    """
    import numpy as np

    if not units or (baseline is not None and len(baseline) != len(units)):
        raise ValueError("a bootstrap needs some units, and as many for the baseline")
    # A number x is the score whose precision and recall are both x.
    first, second = (
        np.array([astuple(u) if isinstance(u, Score) else (u, 1, u, 1) for u in side], dtype=float)
        for side in (units, [0.0] * len(units) if baseline is None else baseline)
    )
    generator = np.random.default_rng(seed)
    values = []
    for _ in range(resamples):
        times = np.bincount(generator.integers(len(units), size=len(units)), minlength=len(units))
        values.append(Score(*(times @ first)).f1 - Score(*(times @ second)).f1)
    low, high = np.quantile(values, [(1 - confidence) / 2, (1 + confidence) / 2])
    return Interval(float(low), float(high))
