"""Pairs a second of the default validator and extractor, and how time grows with the source.

python tests/benchmarks/sources_speed.py $DATA/famus/cdae/dev.jsonl
"""

import sys
import time
from itertools import islice

from framekit import read
from framekit.sources import extract_many, validate_many

PAIRS = 40


def seconds(task, pairs):
    start = time.perf_counter()
    list(task(pairs))
    return (time.perf_counter() - start) / len(pairs)


def main(path):
    first, *pairs = islice(read(path), PAIRS + 1)
    words = " ".join(pair.source.text for pair in pairs).split() * 20
    for task in (validate_many, extract_many):
        seconds(task, [first])  # loads the models
        print(f"{task.__name__}: {1 / seconds(task, pairs):.1f} pairs a second")
        for size in (10_000, 100_000):
            took = seconds(task, [(first.report, " ".join(words[:size]))])
            print(f"  a source of {size:,} words: {took:.2f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
