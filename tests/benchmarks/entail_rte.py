"""Entailment on RTE: quality by task, what each relation type adds, speed, and `nli`'s weights.

    python tests/benchmarks/entail_rte.py frames $NLTK_DATA/corpora/rte/rte2_test.xml

`nli` and `fit` keep the model's probabilities in the file named by --cache.
"""

import argparse
import json
import time
from pathlib import Path

import framekit
from framekit.cli.common import print_table
from framekit.hierarchy import Hierarchy
from framekit.metrics.alignment import Score
from framekit_backends.entail import nli
from framekit_backends.entail.frames import FrameProver
from framekit_backends.entail.inference import InferenceModel, Judgement

TYPES = ["Inheritance", "Causative_of", "Inchoative_of", "Perspective_on"]


def row(name, pairs, results):
    said, truth = [bool(result) for result in results], [pair.label for pair in pairs]
    score = Score.of_labels(said, truth)
    right = sum(a == b for a, b in zip(said, truth, strict=True))
    return {
        "": name,
        "pairs": len(pairs),
        "said entailed": sum(said),
        "rightly": sum(a and b for a, b in zip(said, truth, strict=True)),
        "precision": score.precision,
        "recall": score.recall,
        "accuracy": right / len(pairs),
    }


def by_task(name, pairs, results):
    rows = [row(name, pairs, results)]
    for task in sorted({pair.task for pair in pairs}):
        chosen = [(p, r) for p, r in zip(pairs, results, strict=True) if p.task == task]
        rows.append(row(f"  {task}", *zip(*chosen, strict=True)))
    return rows


def frames(pairs, _):
    results = list(framekit.entails_many(pairs))
    rows = by_task("frames", pairs, results)
    strict = [result.proof and not result.proof.assumptions for result in results]
    rows.append(row("frames, assumptions=0", pairs, strict))
    lexicon = framekit.framenet()
    for dropped in [*([kind] for kind in [*TYPES, "Precedes", "Subframe", "Using"]), None]:
        kept = [x for x in lexicon.relations if dropped and x.type not in dropped]
        prover = FrameProver(hierarchy=Hierarchy(lexicon.replace(relations=kept)))
        # A proof that takes no step of this type stands as it is.
        again = [
            framekit.entails(pair, backend=prover)
            if result and any(not dropped or step.type in dropped for step in result.proof.steps)
            else result
            for pair, result in zip(pairs, results, strict=True)
        ]
        rows.append(row(f"without {dropped[0] if dropped else 'any relation'}", pairs, again))
    print_table(rows + by_task("overlap", pairs, list(framekit.entails_many(pairs, "overlap"))))


def speed(pairs, _):
    framekit.entails("Yahoo has acquired Overture.", "Yahoo owns Overture.")
    wall, cpu = time.perf_counter(), time.process_time()
    count = sum(1 for _ in framekit.entails_many(pairs))
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(f"{count / wall:.0f} pairs a second, {count / cpu:.0f} a CPU second")


def judgements(pairs, cache):
    known = json.loads(cache.read_text()) if cache and cache.exists() else {}
    keys = [(pair.text.text.strip(), pair.hypothesis.text.strip()) for pair in pairs]
    if new := [key for key in keys if "\n".join(key) not in known]:
        found = InferenceModel().judge_windows(new)
        known |= {"\n".join(key): max(windows) for key, windows in zip(new, found, strict=True)}
        if cache:
            cache.write_text(json.dumps(known))
    return [Judgement(*known["\n".join(key)]) for key in keys]


def combined(pairs, cache):
    judged = judgements(pairs, cache)
    results = list(map(nli.combined, judged, framekit.entails_many(pairs)))
    alone = row("the model alone", pairs, [found.entailment >= 0.5 for found in judged])
    print_table([*by_task("nli", pairs, results), alone])


def fit(pairs, cache):
    from sklearn.linear_model import LogisticRegression

    rows = list(map(nli.evidence, judgements(pairs, cache), framekit.entails_many(pairs)))
    model = LogisticRegression(C=3, fit_intercept=False, max_iter=1000)
    print(tuple(model.fit(rows, [pair.label for pair in pairs]).coef_[0].round(2).tolist()))


if __name__ == "__main__":
    jobs = {"frames": frames, "nli": combined, "speed": speed, "fit": fit}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--cache", type=Path)
    arguments = parser.parse_args()
    pairs = [pair for file in arguments.files for pair in framekit.read(file)]
    jobs[arguments.job](pairs, arguments.cache)
