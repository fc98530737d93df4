"""The default validator: two logistic regressions over what a report and a source share."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from shutil import copyfile
from typing import NamedTuple

from framekit.files import atomic_folder
from framekit.inputs import Corpus
from framekit.model import Document, Event
from framekit.sources import Judgement, SourceJudge

from ..runtime.folder import Manifest, load_manifest
from ..runtime.trees import Classifier, fit_linear
from .comparison import Comparison
from .examples import examples_of
from .query import Query, Survey
from .reading import passages_of
from .variants import Counterfeiter, shortened

BUNDLED = Path(__file__).parent / "data"

_log = logging.getLogger(__name__)

_SHORT_WEIGHT = 0.15
# Both are fitted on balanced classes. These shifts of their logits allow for a rival event being
# rarer than that, and for the product's being lower. Of those that do best in cross-validation on
# FAMuS dev, they are the strictest with rival events.
_SUPPORT_SHIFT = 0.8
_CONFLICT_SHIFT = 0.8


class _Manifest(Manifest):
    backend: str = "source.features"
    version: int = 1


class FeatureValidator(SourceJudge):
    """Multiplies the chance that a source has the event by the chance that no detail conflicts."""

    def __init__(self, model: str | PathLike[str] = BUNDLED) -> None:
        load_manifest(_Manifest, model)
        self._support = Classifier.load(Path(model, "support.npz"))
        self._conflict = Classifier.load(Path(model, "conflict.npz"))

    def judge(self, pairs: Sequence[tuple[Event, Document]], /) -> Sequence[Judgement]:
        """Score each pair, and name the passage that is most like the event."""
        return [self._judge(_compared(event, source)) for event, source in pairs]

    def _judge(self, comparison: Comparison | None) -> Judgement:
        if comparison is None:
            return Judgement(0.0)
        support = _chance(self._support, comparison.support())
        agreement = _chance(self._conflict, comparison.conflict())
        return Judgement(support * agreement, comparison.passage.span)

    @staticmethod
    def train(corpora: Iterable[Corpus], folder: str | PathLike[str], *, seed: int = 0) -> None:
        """Fit support on the given pairs, and conflict on valid pairs against altered ones."""
        examples = examples_of(corpora)
        counterfeit = Counterfeiter(examples, seed)
        support: list[_Row] = []
        conflict: list[_Row] = []
        for whole in examples:
            short = shortened(whole)
            for example, weight in ((whole, 1.0), (short, _SHORT_WEIGHT)):
                if comparison := _compared(example.event, example.source):
                    support.append(_Row(comparison.support(), example.valid, weight))
                    conflict += [_Row(comparison.conflict(), True)] if example.valid else []
            if whole.valid and (other := counterfeit(whole)):
                both = (other.event, other.source), (shortened(other).event, short.source)
                found = filter(None, (_compared(*pair) for pair in both))
                conflict += [_Row(comparison.conflict(), False) for comparison in found]
        with atomic_folder(folder) as fresh:
            _fitted(support, _SUPPORT_SHIFT).save(fresh / "support.npz")
            if all(row.valid for row in conflict):
                _log.warning("no pair has roles or years to alter; keeping the bundled conflicts")
                copyfile(BUNDLED / "conflict.npz", fresh / "conflict.npz")
            else:
                # A detail that differs must never make a source more credible.
                signs = {name: 1 if "agreed" in name else -1 for name in conflict[0].features}
                _fitted(conflict, _CONFLICT_SHIFT, signs).save(fresh / "conflict.npz")
            _Manifest().save(fresh)


class _Row(NamedTuple):
    features: dict[str, float]
    valid: bool
    weight: float = 1.0


def _compared(event: Event, source: Document) -> Comparison | None:
    if not (passages_of(event.document.text) and passages_of(source.text)):
        return None
    return Comparison(Survey(Query(event), source.text))


def _chance(classifier: Classifier, features: dict[str, float]) -> float:
    return float(classifier.probabilities([features[name] for name in classifier.names])[0])


def _fitted(
    rows: Sequence[_Row], shift: float, signs: Mapping[str, int] | None = None
) -> Classifier:
    """Fit on balanced classes, and leave out features until none has the wrong sign."""
    totals = [sum(row.weight for row in rows if row.valid == label) for label in (False, True)]
    names = list(rows[0].features)
    while True:
        found = fit_linear(
            [[row.features[name] for name in names] for row in rows],
            [row.valid for row in rows],
            names,
            weights=[500 * row.weight / totals[row.valid] for row in rows],
            c=0.05,
        )
        slopes = zip(names, found.weights[:, 0], strict=True)
        right = [name for name, slope in slopes if not signs or slope * signs[name] >= 0]
        if len(right) in (0, len(names)):
            return replace(found, bias=found.bias + shift)
        names = right
