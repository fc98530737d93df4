"""Rebuild the stance weights: `python -m framekit_backends.stance.build SCIFACT WICE`."""

import random
from collections import Counter
from pathlib import Path
from typing import get_args

import numpy as np
import typer

from framekit.evidence.stance import StanceLabel

from ..entail.inference import InferenceModel
from ..runtime.trees import fit_linear
from . import examples, nli
from .comparison import DATA, Comparison, compare
from .features import FeatureStance

Compared = list[tuple[examples.Example, Comparison]]

_LABELS = get_args(StanceLabel)


def _balanced(compared: Compared) -> list[float]:
    """Give each label the same weight in all, as macro F1 does."""
    counts = Counter(example.label for example, _ in compared)
    return [len(compared) / (3 * counts[example.label]) for example, _ in compared]


def fit_features(compared: Compared, folder: Path) -> None:
    """Fit and save the two classifiers of the `features` backend."""
    weights = np.array(_balanced(compared))
    labels = np.array([example.label for example, _ in compared])
    bears, first = labels != "related", compared[0][1]
    rows = np.array([[*one.bearing.values()] for _, one in compared])
    fit_linear(rows, bears, [*first.bearing], weights=weights, c=0.1).save(folder / "bearing.npz")
    rows = np.array([[*one.leaning.values()] for _, one in compared])[bears]
    against = labels[bears] == "refutative"
    leaning = fit_linear(rows, against, [*first.leaning], weights=weights[bears], c=0.1)
    leaning.save(folder / "leaning.npz")


def fit_inference(compared: Compared, model: InferenceModel, folder: Path) -> None:
    """Fit and save how the `nli` backend weighs the model against the features in a folder."""
    features = FeatureStance(folder)
    judged = model.judge([(nli.premise_of(x.sentences, one), x.claim) for x, one in compared])
    rows = [
        nli.inputs_of(features.judge(one), judgement)
        for (_, one), judgement in zip(compared, judged, strict=True)
    ]
    labels = [_LABELS.index(example.label) for example, _ in compared]
    fit_linear(rows, labels, nli.INPUTS, weights=_balanced(compared)).save(folder / "nli.npz")


def sample(compared: Compared, size: int) -> Compared:
    """Draw the examples for the slow model: a dozen weights need few."""
    return random.Random(0).sample(compared, min(size, len(compared)))


def main(scifact: Path, wice: Path, output: Path = DATA, inference_examples: int = 240) -> None:
    """Fit on SciFact's training claims and on WiCE dev."""
    found = [*examples.scifact(scifact, "train"), *examples.wice(wice)]
    compared = [(example, compare(example.claim, example.sentences)) for example in found]
    fit_features(compared, output)
    fit_inference(sample(compared, inference_examples), InferenceModel(), output)


if __name__ == "__main__":
    typer.run(main)
