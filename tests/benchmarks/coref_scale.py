"""How clustering grows with the number of mentions, and how soon the next candidate is ready.

python tests/benchmarks/coref_scale.py 10000 100000 --backend lemma
"""

import argparse
import random
import resource
import tempfile
import time
from pathlib import Path

from framekit import Document, coref
from framekit.cli.common import print_table
from framekit.coref.annotation import Project
from framekit.coref.annotation.views import question_html
from framekit.coref.ranking import ranker_of

VERBS = ["sank", "bought", "burned", "won", "resigned", "opened", "sued", "built", "fled", "voted"]


def corpus(mentions, topic):
    """Stories of eight reports, which tell of five events each in words of the story's own."""
    draw = random.Random(0)
    for number in range(mentions // 5):
        text, frames = "", []
        for verb in draw.sample(VERBS, 5):
            first, *rest = (f"N{number // 8}x{word}" for word in draw.sample(range(20), 4))
            start = len(text) + len(first) + 1
            frames.append({"trigger": {"spans": [{"start": start, "end": start + len(verb)}]}})
            text += f"{first} {verb} {' and '.join(rest)}. "
        yield Document(text=text, frames=frames, topic=topic)


class Counting:
    def __init__(self, ranker):
        self.ranker, self.threshold, self.pairs = ranker, ranker.threshold, 0
        self.score = ranker.score

    def score_all(self, mentions):
        self.pairs += len(mentions) * (len(mentions) - 1) // 2
        return self.ranker.score_all(mentions)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("sizes", nargs="+", type=int)
parser.add_argument("--backend", default="lemma")
arguments = parser.parse_args()

rows = []
for size in arguments.sizes:
    for topic in (None, "all in one"):
        documents, ranker = list(corpus(size, topic)), Counting(ranker_of(arguments.backend))
        start = time.process_time()
        coref.cluster(documents, ranker)
        rows.append(
            {
                "mentions": size,
                "topic": topic or "none given",
                "pairs a mention": ranker.pairs / size,
                "CPU seconds": time.process_time() - start,
                "peak MB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024,
            }
        )
print_table(rows)

framed = [d.replace(frames=[i.replace(frame="Event") for i in d.frames]) for d in corpus(500, "t")]
with tempfile.TemporaryDirectory() as temp, Project(Path(temp, "db"), framed, "lemma") as project:
    question, times = project.question("a"), []
    while question.target:
        start = time.perf_counter()
        same = question.target.trigger == question.candidate[0].trigger
        question = project.decide("a", question.revision, "same" if same else "new")
        question_html(question)
        times.append(1000 * (time.perf_counter() - start))
times.sort()
print(f"next candidate: median {times[len(times) // 2]:.1f} ms, slowest {times[-1]:.1f} ms")
