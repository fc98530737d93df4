"""Training the default ranker."""

import logging
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from framekit.coref.loop import Loop
from framekit.coref.ranking import BLOCK
from framekit.coref.simulation import Topic
from framekit.coref.topics import average_linkage, grouped
from framekit.coref.training import Labelled
from framekit.errors import BackendError
from framekit.files import atomic_folder
from framekit.metrics.coreference import score_clusters

from ..runtime.trees import Classifier, fit_linear, fit_trees
from .clashes import Known, fit_clashes
from .events import BUNDLED, EventManifest, Stages
from .features import STOPPING, Table, pair_table, stopping_rows, topic_table
from .profiles import Reader

_log = logging.getLogger(__name__)

_FOLDS = 3
_THRESHOLDS = (0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5)
_AS_GOOD = 0.003
_RISING = ("trigger.", "vector.", "words.", "story.", "role.", "first", "allies.average")


@dataclass(frozen=True)
class _Sample:
    """The pairs of some mentions that are drawn for training, with labels and weights."""

    fold: int
    table: Table
    labels: NDArray[np.bool_]
    weights: NDArray[np.float64]


def train(topics: Sequence[Labelled], folder: Path, seed: int = 0) -> None:
    """Fit on all topics. The threshold and the rule for stopping are fitted on held-out scores."""
    reader, random = Reader(), np.random.default_rng(seed)
    blocks = [
        list(zip(reader.read(mentions[at : at + BLOCK]), gold[at : at + BLOCK], strict=True))
        for mentions, gold in topics
        for at in range(0, len(mentions), BLOCK)
        if len(mentions) - at > 1
    ]
    if len(blocks) < 2 * _FOLDS:
        raise BackendError(f"training needs {2 * _FOLDS} topics or more, not {len(blocks)}")
    # Neighbouring topics share a fold, since corpora keep similar stories side by side.
    folds = [number // 2 % _FOLDS for number in range(len(blocks))]
    sets = [*zip(folds, blocks, strict=True), *_variations(blocks, folds, random)]
    firsts, drawn = [], []
    for fold, known in sets:
        table = pair_table([reading for reading, _ in known])
        kept, labels, weights = _draw(table, [truth for _, truth in known], random)
        firsts.append(_Sample(fold, table._replace(rows=table.rows[kept]), labels, weights))
        drawn.append(kept)
    # A linear model barely overfits, so the second stage can learn from its own scores.
    pairs = _linear(firsts, 0.01)
    seconds = []
    whole: list[NDArray[np.float32]] = []
    for (_, known), sample, kept in zip(sets, firsts, drawn, strict=True):
        readings = [reading for reading, _ in known]
        table = pair_table(readings)
        table = topic_table(readings, pairs.logits(table.rows), table)
        seconds.append(replace(sample, table=table._replace(rows=table.rows[kept])))
        whole += [table.rows][: len(blocks) - len(whole)]
    clashes = fit_clashes(blocks, random) or Classifier.load(BUNDLED / "clashes.npz")
    others = [
        Stages(pairs, _blend([s for s in seconds if s.fold != fold], seed), clashes)
        for fold in range(_FOLDS)
    ]
    held_out = [
        (others[fold].final_scores([r for r, _ in known], rows), [truth for _, truth in known])
        for fold, rows, known in zip(folds, whole, blocks, strict=True)
    ]
    f1 = {least: _conll_f1(held_out, least) for least in _THRESHOLDS}
    # Scores run lower on unfamiliar text, so the lowest of the good thresholds travels best.
    threshold = min(least for least in f1 if f1[least] >= max(f1.values()) - _AS_GOOD)
    _log.info("cross-validated CoNLL F1 %.3f, at a threshold of %s", f1[threshold], threshold)
    with atomic_folder(folder) as fresh:
        pairs.save(fresh / "pairs.npz")
        _blend(seconds, seed).save(fresh / "topics.npz")
        clashes.save(fresh / "clashes.npz")
        _stopping(held_out).save(fresh / "stopping.npz")
        EventManifest(threshold=threshold).save(fresh)


def _variations(
    blocks: Sequence[Known], folds: Sequence[int], random: np.random.Generator
) -> Iterator[tuple[int, Known]]:
    """Make the topics that other corpora have: small, of mixed stories, and of short texts."""

    def some(known: Known, count: int) -> Known:
        documents = grouped(known, [reading.document for reading, _ in known])
        return [one for n in random.permutation(len(documents))[:count] for one in documents[n]]

    for number, (fold, known) in enumerate(zip(folds, blocks, strict=True)):
        other = blocks[number ^ 1] if number ^ 1 < len(blocks) else []
        short = [(reading.alone(), truth) for reading, truth in some(known, 2) + some(other, 1)]
        for varied in (some(known, 2 + number % 2), some(known, 3) + some(other, 3), short):
            if len(varied) > 1:
                yield fold, varied[:BLOCK]


def _draw(
    table: Table, gold: Sequence[Hashable], random: np.random.Generator
) -> tuple[NDArray[np.bool_], NDArray[np.bool_], NDArray[np.float64]]:
    """Thin out easy negatives and the pairs of large clusters, which would drown the rest."""
    same = np.array([[first == second for second in gold] for first in gold])
    upper = np.triu_indices(len(gold), 1)
    labels, sizes = same[upper], same.sum(axis=1)[upper[0]]
    hard = table.rows[:, table.names.index("vector.trigger")] > 0.2
    chance = np.where(labels, np.minimum(1, 8 / sizes), np.where(hard, 0.5, 0.1))
    chance = np.maximum(chance, 100 / max(len(labels), 100))
    kept = random.random(len(labels)) < chance
    weights = np.where(labels, np.minimum(1, np.sqrt(4 / sizes)), 1) / chance
    return kept, labels[kept], weights[kept]


def _joined(samples: Sequence[_Sample]) -> _Sample:
    table = samples[0].table._replace(rows=np.vstack([sample.table.rows for sample in samples]))
    labels = np.concatenate([sample.labels for sample in samples])
    return _Sample(-1, table, labels, np.concatenate([sample.weights for sample in samples]))


def _linear(samples: Sequence[_Sample], c: float) -> Classifier:
    data = _joined(samples)
    return fit_linear(data.table.rows, data.labels, data.table.names, weights=data.weights, c=c)


def _blend(samples: Sequence[_Sample], seed: int) -> Classifier:
    """Average the logits of trees and of a regression, which err in different places."""
    data, linear = _joined(samples), _linear(samples, 0.003)
    trees = fit_trees(
        data.table.rows,
        data.labels,
        data.table.names,
        weights=data.weights,
        monotone={name: 1 for name in data.table.names if name.startswith(_RISING)},
        trees=150,
        learning_rate=0.1,
        min_leaf=60,
        l2=10,
        feature_share=0.2,
        seed=seed,
    )
    half = np.float32(0.5)
    bias = (trees.bias + linear.bias) * half
    return replace(trees, bias=bias, weights=linear.weights * half, values=trees.values * half)


def _conll_f1(topics: Sequence[Topic], least: float) -> float:
    gold = [(number, truth) for number, (_, truths) in enumerate(topics) for truth in truths]
    found = [(n, label) for n, (s, _) in enumerate(topics) for label in average_linkage(s, least)]
    mentions = range(len(gold))
    return score_clusters(grouped(mentions, gold), grouped(mentions, found)).rates["conll_f1"]


def _stopping(topics: Sequence[Topic]) -> Classifier:
    """Learn from every question of an annotation that shows candidates until one is right."""
    rows, labels = [], []
    for scores, gold in topics:
        loop = Loop(len(gold))
        loop.settle(None)
        for truth in gold[1:]:
            candidates = loop.candidates(scores)
            answers = [gold[member] == truth for member in candidates.members]
            hit = answers.index(True) if any(answers) else None
            asked = answers[: 30 if hit is None else hit + 1]
            rows += [
                *stopping_rows(candidates.best, candidates.mean, candidates.sizes)[: len(asked)]
            ]
            labels += asked
            loop.settle(None if hit is None else int(candidates.members[hit]))
    return fit_linear(rows, labels, STOPPING)
