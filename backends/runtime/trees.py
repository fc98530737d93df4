"""Small classifiers over named features: fitted with scikit-learn, run and stored as arrays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from os import PathLike, fspath
from typing import Any, Self
from zipfile import BadZipFile

import numpy as np
from numpy.typing import ArrayLike, NDArray

from framekit.errors import BackendError, FormatError, needs_extra
from framekit.files import atomic

VERSION = 1
_MOST_LEAVES = 32
_LEVELS = 128
_CELLS = 1 << 16  # rows times trees in one step, so that the work stays in the processor's cache


@dataclass(frozen=True)
class Classifier:
    """A linear model plus a sum of trees, either of which may be empty.

    Trees are held as in QuickScorer (Lucchese et al. 2015). Each leaf is a bit, a test that sends
    a row to the right rules out the leaves on its left, and the first leaf that remains is the
    row's. So one test of every tree runs on many rows at once, with no branch.
    """

    names: tuple[str, ...]
    bias: NDArray[np.float32]  # output
    weights: NDArray[np.float32]  # feature, output
    columns: NDArray[np.int32]  # test, tree; past the last feature where NaN goes right
    thresholds: NDArray[np.float32]  # test, tree
    left_leaves: NDArray[np.uint32]  # test, tree
    values: NDArray[np.float32]  # tree, leaf; tree t adds to output t modulo their number

    def probabilities(self, rows: ArrayLike) -> NDArray[np.float64]:
        """Return the chance of label 1 for each row or, with more labels, a column for each."""
        logits = self.logits(rows).astype(np.float64)
        total = np.logaddexp(0, logits) if logits.ndim == 1 else np.logaddexp.reduce(logits, 1)
        chances: NDArray[np.float64] = np.exp(logits.T - total).T
        return chances

    def logits(self, rows: ArrayLike) -> NDArray[np.float32]:
        """Return the scores before the logistic or softmax function."""
        table = np.asarray(rows, np.float32).reshape(-1, len(self.names))
        logits = np.tile(self.bias, (len(table), 1))
        if self.weights.any():
            logits += np.einsum("rf,fo->ro", np.nan_to_num(table), self.weights)
        if len(self.values):
            step = max(_CELLS // len(self.values), 1)
            for start in range(0, len(table), step):
                logits[start : start + step] += self._sum_of_trees(table[start : start + step])
        return logits[:, 0] if len(self.bias) == 1 else logits

    def _sum_of_trees(self, table: NDArray[np.float32]) -> NDArray[np.float64]:
        missing = np.isnan(table.T)
        features = np.concatenate([np.where(missing, end, table.T) for end in (-np.inf, np.inf)])
        features = np.ascontiguousarray(features, np.float32)
        trees, leaves = self.values.shape
        bits = np.min_scalar_type(1 << leaves - 1)
        ruled_out = np.zeros((trees, len(table)), bits)
        tests = zip(self.columns, self.thresholds, self.left_leaves.astype(bits), strict=True)
        for column, threshold, left in tests:
            ruled_out |= (features[column] > threshold[:, None]) * left[:, None]
        leaf = np.bitwise_count(ruled_out & ~(ruled_out + 1))
        reached = self.values.take(leaf + np.arange(0, trees * leaves, leaves)[:, None])
        by_output = reached.reshape(-1, len(self.bias), len(table))
        total: NDArray[np.float64] = by_output.sum(axis=0, dtype=np.float64).T
        return total

    def save(self, path: str | PathLike[str]) -> None:
        """Write an `.npz` file."""
        arrays = {field.name: np.asarray(getattr(self, field.name)) for field in fields(self)}
        with atomic(path) as stream:
            np.savez_compressed(stream, allow_pickle=False, version=VERSION, **arrays)

    @classmethod
    def load(cls, path: str | PathLike[str], names: Sequence[str] | None = None) -> Self:
        """Read an `.npz` file, and check that it was fitted on the features `names`."""
        try:
            with np.load(path, allow_pickle=False) as stored:
                if stored["version"] > VERSION:
                    raise FormatError("written by a newer framekit; upgrade it", fspath(path))
                arrays = {field.name: stored[field.name] for field in fields(cls)}
        except (BadZipFile, EOFError, KeyError, ValueError) as error:
            raise FormatError(f"not a classifier: {error}", fspath(path)) from error
        found = tuple(arrays.pop("names").tolist())
        if names is not None and found != tuple(names):
            raise FormatError("fitted on other features; train it again", fspath(path))
        return cls(found, **arrays)


def fit_linear(
    rows: ArrayLike,
    labels: ArrayLike,
    names: Sequence[str],
    *,
    weights: ArrayLike | None = None,
    c: float = 1.0,
) -> Classifier:
    """Fit a logistic regression on standardised features. Labels count from 0, and NaN is 0."""
    with needs_extra("transformers"):
        from sklearn.linear_model import LogisticRegression

    table = np.nan_to_num(np.asarray(rows, np.float64))
    mean, spread = table.mean(axis=0), table.std(axis=0)
    spread[spread < 1e-9] = 1
    model = LogisticRegression(C=c, max_iter=1000)
    model.fit((table - mean) / spread, _checked(labels), sample_weight=weights)
    slopes = (model.coef_ / spread).T
    return _classifier(names, model.intercept_ - mean @ slopes, slopes, [])


def fit_trees(
    rows: ArrayLike,
    labels: ArrayLike,
    names: Sequence[str],
    *,
    weights: ArrayLike | None = None,
    monotone: Mapping[str, int] | None = None,
    trees: int = 200,
    leaves: int = 16,
    learning_rate: float = 0.05,
    min_leaf: int = 20,
    l2: float = 1.0,
    feature_share: float = 1.0,
    seed: int = 0,
) -> Classifier:
    """Fit gradient-boosted trees. Labels count from 0, and NaN is a missing value.

    `monotone` holds 1 for a feature that may only raise the score, and -1 for the reverse.
    """
    with needs_extra("transformers"):
        from sklearn.ensemble import HistGradientBoostingClassifier

    if leaves > _MOST_LEAVES:
        raise BackendError(f"a tree can have {_MOST_LEAVES} leaves at most, not {leaves}")
    table = np.array(rows, np.float32)
    table[:, np.isnan(table).all(axis=0)] = 0  # scikit-learn fails on a column with no value
    if weights is not None:
        _coarsen(table)
    model = HistGradientBoostingClassifier(
        max_iter=trees,
        max_leaf_nodes=leaves,
        learning_rate=learning_rate,
        min_samples_leaf=min_leaf,
        l2_regularization=l2,
        max_features=feature_share,
        monotonic_cst=[monotone.get(name, 0) for name in names] if monotone else None,
        early_stopping=False,
        random_state=seed,
    ).fit(table, _checked(labels), sample_weight=weights)
    bias = model._baseline_prediction.ravel()
    forest = [tree.nodes for step in model._predictors for tree in step]
    return _classifier(names, bias, np.zeros((len(names), len(bias))), forest)


def _coarsen(table: NDArray[np.float32]) -> None:
    """Round each column to its quantiles. scikit-learn's weighted ones take longer than the fit."""
    for column in table.T:
        known = np.isfinite(column)
        values = column[known]
        if len(np.unique(values)) > _LEVELS:
            levels = np.unique(np.quantile(values, np.linspace(0, 1, _LEVELS), method="nearest"))
            column[known] = levels[np.searchsorted((levels[:-1] + levels[1:]) / 2, values)]


def _checked(labels: ArrayLike) -> NDArray[np.int64]:
    numbers = np.asarray(labels, np.int64)
    if not len(numbers) or not numbers.any() or not np.bincount(numbers).all():
        raise BackendError("training needs examples of every label")
    return numbers


def _classifier(
    names: Sequence[str], bias: ArrayLike, weights: ArrayLike, forest: Sequence[NDArray[Any]]
) -> Classifier:
    leaves = max((int(nodes["is_leaf"].sum()) for nodes in forest), default=1)
    columns = np.zeros((leaves - 1, len(forest)), np.int32)
    thresholds = np.zeros(columns.shape)
    left_leaves = np.zeros(columns.shape, np.uint32)
    values = np.zeros((len(forest), leaves), np.float32)

    def lay_out(tree: int, index: int, first: int) -> int:
        """Number a subtree's leaves from `first`, and return the next free number."""
        node = forest[tree][index]
        if node["is_leaf"]:
            values[tree, first] = node["value"]
            return first + 1
        middle = lay_out(tree, node["left"], first)
        test = middle - 1, tree
        columns[test] = node["feature_idx"] + (0 if node["missing_go_to_left"] else len(names))
        thresholds[test] = min(node["num_threshold"], np.finfo(np.float32).max)
        left_leaves[test] = (1 << middle) - (1 << first)
        return lay_out(tree, node["right"], middle)

    for tree in range(len(forest)):
        lay_out(tree, 0, 0)
    # A threshold that rounded up would send the value just above it the wrong way.
    rounded = thresholds.astype(np.float32)
    rounded = np.where(rounded > thresholds, np.nextafter(rounded, -np.inf), rounded)
    linear = np.asarray(bias, np.float32), np.asarray(weights, np.float32)
    return Classifier(tuple(names), *linear, columns, rounded, left_leaves, values)
