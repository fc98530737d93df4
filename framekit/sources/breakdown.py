"""Scores by source length, with bootstrap intervals and a plot."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from os import PathLike

from ..errors import FramekitError
from ..inputs import Corpus, items_of
from ..metrics.alignment import Score, bootstrap
from ..metrics.ceaf_rme import Clusters, ClustersLike, clusters_of, extraction_scores
from ..metrics.lining_up import line_up
from ..metrics.validation import evaluate_validation
from ..model import Model, SourcePair
from ..plotting import chart
from .events import source_pairs


class Band(Model):
    """One measure over the pairs whose sources have `shortest` to `longest` words.

    `value` is F1 or accuracy, and `low` to `high` its 95% interval. `band` counts from 1, and
    is `None` for all pairs together.
    """

    measure: str
    band: int | None
    shortest: int
    longest: int
    pairs: int
    precision: float | None
    recall: float | None
    value: float
    low: float
    high: float


def by_length(
    gold: Corpus, predicted: Corpus, *, bands: int = 4, clusters: ClustersLike | None = None
) -> list[Band]:
    """Score all pairs, and then bands of equally many pairs from the shortest sources up."""
    known = None if clusters is None else clusters_of(clusters)
    units = []
    for both in line_up(items_of(gold), items_of(predicted)):
        truth, guess = source_pairs(both)
        units.append((len(truth.source.text.split()), _measures(truth, guess, known)))
    if not units or bands < 1:
        raise FramekitError("a breakdown needs at least one pair and one band")
    units.sort(key=lambda unit: unit[0])
    bands = min(bands, len(units))
    cuts = pairwise(len(units) * band // bands for band in range(bands + 1))
    groups = [(None, units), *enumerate((units[start:end] for start, end in cuts), 1)]
    names = dict.fromkeys(name for _, measures in units for name in measures)
    if not any(score.gold for _, measures in units for score in measures.values()):
        raise FramekitError("the gold pairs have neither valid_source nor roles")
    return [
        _band(name, band, rows)
        for name in names
        for band, group in groups
        if (rows := [(length, measures[name]) for length, measures in group if name in measures])
    ]


def plot_by_length(bands: Sequence[Band], path: str | PathLike[str]) -> None:
    """Draw each measure against source length, as PNG, SVG or PDF by the file's ending."""
    measures = list(dict.fromkeys(band.measure for band in bands))
    labels = {band.band: f"{band.shortest}–{band.longest}" for band in bands if band.band}
    with chart(path) as axes:
        for index, measure in enumerate(measures):
            own = [band for band in bands if band.measure == measure and band.band]
            shift = 0.04 * (index - (len(measures) - 1) / 2)  # keeps the intervals apart
            axes.errorbar(
                [(band.band or 0) + shift for band in own],
                [band.value for band in own],
                [[max(0, b.value - b.low) for b in own], [max(0, b.high - b.value) for b in own]],
                label=measure.replace("_", " "),
                marker="o",
                capsize=3,
            )
        axes.set_xticks(list(labels), list(labels.values()))
        axes.set(xlabel="words in the source", ylabel="F1 or accuracy, 95% interval", ylim=(0, 1))
        axes.grid(axis="y", alpha=0.3)
        axes.legend(ncols=2)


def _measures(
    gold: SourcePair, predicted: SourcePair, clusters: Mapping[str, Clusters] | None
) -> dict[str, Score]:
    has_roles = any(event.arguments for event in (*gold.report.frames, *gold.source.frames))
    measures = {}
    if has_roles or gold.valid_source is None:
        measures = extraction_scores(gold, predicted, clusters)
    if gold.valid_source is not None:
        result = evaluate_validation([gold], [predicted])
        measures |= {"accuracy": Score.of(result.rates["accuracy"], 1, 1), **result.scores}
    return measures


def _band(measure: str, band: int | None, rows: Sequence[tuple[int, Score]]) -> Band:
    scores = [score for _, score in rows]
    total, interval = sum(scores, Score()), bootstrap(scores, resamples=1000)
    is_rate = measure == "accuracy"
    return Band(
        measure=measure,
        band=band,
        shortest=rows[0][0],
        longest=rows[-1][0],
        pairs=len(rows),
        precision=None if is_rate else total.precision,
        recall=None if is_rate else total.recall,
        value=total.f1,
        low=interval.low,
        high=interval.high,
    )
