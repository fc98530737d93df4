"""Rankers on a corpus: comparisons at 97% recall, CoNLL F1 and the time to score it.

python tests/benchmarks/coref_quality.py $DATA/ecbplus test events lemma bertscore random
"""

import argparse
import time

import framekit
from framekit import coref
from framekit.cli.common import print_table
from framekit.coref.ranking import ranker_of
from framekit.coref.simulation import KS, STOPS, curves
from framekit.metrics.coreference import evaluate_coreference

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("corpus")
parser.add_argument("split")
parser.add_argument("rankers", nargs="+")
parser.add_argument("--plot")
arguments = parser.parse_args()

gold = list(framekit.read(arguments.corpus, split=arguments.split))
rows, drawn = [], []
for name in arguments.rankers:
    wall, cpu = time.perf_counter(), time.process_time()
    found = coref.cluster(gold, name)
    row = {"ranker": name, "seconds": time.perf_counter() - wall, "CPU": time.process_time() - cpu}
    scores = evaluate_coreference(gold, found)
    row |= {measure: score.f1 for measure, score in scores.scores.items()} | scores.rates
    loose = coref.cluster([document.replace(topic=None) for document in gold], name)
    row["without topics"] = evaluate_coreference(gold, loose).rates["conll_f1"]
    stops = STOPS if isinstance(ranker_of(name), coref.Stopping) else None
    runs = coref.simulate(gold, name, ks=[*KS, 30, 40, 60, 80, 100], stops=stops)
    rows.append(row | {curve[0].protocol: coref.comparisons_at(curve) for curve in curves(runs)})
    drawn += runs
print_table(rows)
if arguments.plot:
    coref.plot(drawn, arguments.plot)
