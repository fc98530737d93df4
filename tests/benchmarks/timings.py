"""Time every feature, through the command (cold) and the library (warm), at three sizes.

    python tests/benchmarks/timings.py $DATA [FEATURE...]

The sizes are one item, a usual input and ten times that. Each size has items of its own, so that
no cache flatters the next, and nothing was tuned for speed on them.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections import deque
from functools import cache
from itertools import islice
from pathlib import Path

import framekit
from framekit import Document, coref, evidence
from framekit.jobs import parse_corpus
from framekit.segmentation import split_sentences
from framekit.sources import extract_many, validate_many
from framekit.stats import statistics
from framekit.view import write_page

NLTK = Path(os.environ.get("NLTK_DATA", Path.home() / "nltk_data")) / "corpora"
DATA = Path(sys.argv[1]).resolve()

# A child's peak memory starts at its parent's, so the command gets a small parent of its own.
LAUNCHER = """
import resource, subprocess, sys, time
started = time.perf_counter()
done = subprocess.run(sys.argv[1:], capture_output=True, text=True)
assert not done.returncode, done.stderr
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def news():
    for path in sorted((NLTK / "reuters").glob("t*/*")):
        yield Document(id=path.name, text=path.read_text(encoding="latin-1"))


def annotated():
    return framekit.parse_many(news(), "lexicon")


def frames_and_roles():
    return framekit.read(NLTK / "framenet_v17", split="exemplars")


def pairs():
    for name in ("rte1_test.xml", "rte3_test.xml"):
        yield from framekit.read(NLTK / "rte" / name)


def reports():
    return framekit.read(DATA / "famus" / "cdae" / "test.jsonl")


def mentions(split):
    return lambda: framekit.read(DATA / "ecbplus", split=split)


def claims():
    for story in news():
        for span in split_sentences(story.text)[1:2]:
            yield Document(id=story.id, text=" ".join(story.text_of([span]).split()))


@cache
def index():
    evidence.build_index(news(), "news")
    return "news"


def drained(results):
    deque(results, maxlen=0)


def converting(source, usual, form, ending):
    return (
        source,
        usual,
        f"convert IN out.{ending} --to {form}",
        lambda path: framekit.convert([path], f"out.{ending}", to=form),
    )


def reading(source, usual, form):
    return (*converting(source, usual, "jsonl", "jsonl"), form)


# Each has its items, their usual number, its command, its library call and the input's format.
FEATURES = {
    "parse, stories": (news, 20, "parse IN -o out.jsonl", lambda p: parse_corpus(p, "out.jsonl")),
    "entail, pairs": (
        pairs,
        100,
        "entail IN -o out.jsonl",
        lambda path: drained(framekit.entails_many(framekit.read(path))),
    ),
    "validate-source, pairs": (
        reports,
        20,
        "validate-source IN -o out.jsonl",
        lambda path: drained(validate_many(framekit.read(path))),
        "famus",
    ),
    "extract, pairs": (
        reports,
        20,
        "extract IN -o out.jsonl",
        lambda path: drained(extract_many(framekit.read(path))),
        "famus",
    ),
    "coref cluster, stories": (
        mentions("test"),
        18,
        "coref cluster IN -o out.jsonl",
        coref.cluster,
    ),
    "coref simulate, stories": (mentions("dev"), 18, "coref simulate IN", coref.simulate),
    "index, stories": (
        news,
        900,
        "index IN -o IN.cold",
        lambda path: evidence.build_index(path, f"{path}.warm"),
    ),
    "evidence, claims": (
        claims,
        50,
        "evidence news --claims IN -o out.jsonl",
        lambda path: drained(evidence.find_many(index(), evidence.read_claims(path))),
    ),
    "verify, claims": (
        claims,
        4,
        "verify news --claims IN -o out.jsonl",
        lambda path: drained(evidence.verify_many(index(), evidence.read_claims(path))),
    ),
    "read SALSA, sentences": reading(frames_and_roles, 1000, "salsa"),
    "read FAMuS, pairs": reading(reports, 20, "famus"),
    "read CoNLL-2009, sentences": reading(frames_and_roles, 1000, "conll09"),
    "write SALSA, sentences": converting(frames_and_roles, 1000, "salsa", "xml"),
    "write CSV, sentences": converting(frames_and_roles, 1000, "csv", "csv"),
    "write Parquet, sentences": converting(frames_and_roles, 1000, "parquet", "parquet"),
    "check, stories": (annotated, 200, "check IN", lambda path: drained(framekit.check(path))),
    "stats, sentences": (frames_and_roles, 1000, "stats IN", statistics),
    "evaluate, sentences": (
        frames_and_roles,
        1000,
        "evaluate IN IN",
        lambda path: framekit.evaluate(path, path),
    ),
    "view, sentences": (
        frames_and_roles,
        100,
        "view IN -o out.html",
        lambda path: write_page(path, "out.html"),
    ),
}
START_UPS = [
    "-c pass",
    "-c __import__('framekit')",
    "-m framekit --help",
    "-m framekit frame Killing",
    "-m framekit infer Killing Death",
]


def cold(*arguments):
    command = [sys.executable, "-c", LAUNCHER, sys.executable, *arguments]
    return [float(number) for number in subprocess.check_output(command).split()]


def warm(call, path):
    started = time.perf_counter()
    call(path)
    return time.perf_counter() - started


def measure(name, source, usual, command, call, form="jsonl"):
    items, paths = iter(source()), []
    for size in (1, 1, usual, 10 * usual):
        paths.append(f"{''.join(filter(str.isalpha, name))}-{len(paths)}")
        framekit.write(islice(items, size), paths[-1], form)
    call(paths.pop(0))  # loads the models
    library = [warm(call, path) for path in paths]
    runs = [cold("-m", "framekit", *command.replace("IN", path).split()) for path in paths]
    cells = [f"{seconds:.1f}" for seconds, _ in runs] + [f"{seconds:.3g}" for seconds in library]
    print(f"| {name} | {usual:,} | {' | '.join(cells)} | {runs[1][1]:.0f}, {runs[2][1]:.0f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as work:
        os.chdir(work)
        for arguments in START_UPS:
            print(f"python {arguments}: {min(cold(*arguments.split())[0] for _ in range(5)):.2f} s")
        print("| | Usual | Cold: 1 | usual | 10 times | Warm: 1 | usual | 10 times | Peak MB |")
        for name, feature in FEATURES.items():
            if name.startswith(tuple(sys.argv[2:] or [""])):
                measure(name, *feature)
