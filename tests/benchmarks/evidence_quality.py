"""Measure retrieval on WiCE and SciFact, and stance on SciFact.

    python tests/benchmarks/evidence_quality.py $DATA retrieval [--rerank]
    python tests/benchmarks/evidence_quality.py $DATA weights
    python tests/benchmarks/evidence_quality.py $DATA stance [--backend nli]
    python tests/benchmarks/evidence_quality.py $DATA verdicts

$DATA holds the folders `wice` and `scifact`. `weights` varies each context weight on WiCE dev.
"""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

from evidence_data import altered, lines, scifact, wice

from framekit.backends import as_scorer
from framekit.cli.common import print_table
from framekit.evidence import CONTEXT_WEIGHTS, Index, build_index, find_many, verify_many
from framekit.evidence.stance import label_of
from framekit.metrics.alignment import Score
from framekit.metrics.retrieval import evaluate_retrieval, run_of
from framekit_backends.stance import examples


def indexed(pages, folder):
    build_index(pages, folder)
    return Index(folder)


def measured(index, claims, qrels, **options):
    return evaluate_retrieval(qrels, run_of(find_many(index, claims, **options))).rates


def retrieval(data, work, rerank=False):
    pages, claims, qrels = wice(data / "wice")
    index = indexed(pages, work / "wice")
    for model in ("bow", "sdm", "context"):
        yield {"data": "WiCE dev", "model": model, **measured(index, claims, qrels, model=model)}
    if rerank:
        rates = measured(index, claims, qrels, rerank=rerank)
        yield {"data": "WiCE dev", "model": "context, reranked", **rates}
    pages, claims, qrels = scifact(data / "scifact", "test")
    index = indexed(pages, work / "scifact")
    for model in ("bow", "sdm"):
        rates = measured(index, claims, qrels, model=model)
        yield {"data": "SciFact test", "model": model, **rates}


def weights(data, work):
    pages, claims, qrels = wice(data / "wice")
    index = indexed(pages, work / "wice")
    for part in ("paragraph", "heading", "title"):
        for weight in (factor * CONTEXT_WEIGHTS[part] for factor in (0, 0.5, 1, 2)):
            rates = measured(index, claims, qrels, weights={part: weight})
            yield {"part": part, "weight": weight, **rates}


def stance(data, backend):
    found = list(examples.scifact(data / "scifact", "test"))
    readings = as_scorer("stance", backend).read([(one.claim, one.sentences) for one in found])
    f1 = {
        label: Score.of_labels(
            [label_of(reading) == label for reading in readings],
            [one.label == label for one in found],
        ).f1
        for label in ("supportive", "refutative", "related")
    }
    right = [
        reading.sentences[0] in one.deciding
        for one, reading in zip(found, readings, strict=True)
        if one.deciding
    ]
    yield {"macro F1": sum(f1.values()) / 3, **f1, "first sentence right": sum(right) / len(right)}


def verdicts(data, work):
    pages, claims, _ = wice(data / "wice", unsupported=True)
    labels = {one["meta"]["id"]: one["label"] for one in lines(data / "wice" / "claim_dev.jsonl")}
    for claim in altered(data / "wice", claims):
        claims.append(claim)
        labels[claim.id] = "a number altered"
    results = verify_many(indexed(pages, work / "wice"), claims)
    counts = Counter((labels[result.id], result.verdict) for result in results)
    for label in sorted(set(labels.values())):
        kinds = ("supported", "refuted", "not enough evidence")
        yield {"WiCE": label, **{verdict: counts[label, verdict] for verdict in kinds}}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("what", choices=["retrieval", "weights", "stance", "verdicts"])
    parser.add_argument("--rerank", action="store_true")
    parser.add_argument("--backend", default="features")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        rows = {
            "retrieval": retrieval(options.data, Path(work), options.rerank),
            "weights": weights(options.data, Path(work)),
            "verdicts": verdicts(options.data, Path(work)),
            "stance": stance(options.data, options.backend),
        }[options.what]
        print_table(list(rows))


if __name__ == "__main__":
    main()
