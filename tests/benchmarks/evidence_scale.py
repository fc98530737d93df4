"""Time indexing and context queries on a large collection made from Gutenberg and Reuters texts.

    python tests/benchmarks/evidence_scale.py WORK --pages 100000 1000000

WORK keeps each collection and its index, and a later run uses them again unless given --rebuild.
A page is about 300 words of sentences drawn from one book or from the news. Each word that the
sources use three times or fewer is replaced, half of the time, by a made-up word from a Zipf
distribution, so that the vocabulary goes on growing with the collection as a real one does.
"""

import argparse
import json
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections import Counter
from functools import cache
from itertools import islice
from pathlib import Path

from framekit.evidence import Claim, Index, find, parse_query
from framekit.segmentation import split_sentences

PAGE_CHARACTERS = 1650
SYLLABLES = [first + second for first in "bcdfghklmnprstvz" for second in "aeiou"]
WORD = re.compile(r"[A-Za-z]+")


@cache
def sources():
    """Return the sentences of each book, and of the news, by title."""
    root = Path(os.environ.get("NLTK_DATA", Path.home() / "nltk_data")) / "corpora"
    texts = {path.stem: [path] for path in sorted((root / "gutenberg").glob("*.txt"))}
    texts["news"] = sorted((root / "reuters").glob("t*/*"))
    found = {}
    for title, paths in texts.items():
        text = "\n\n".join(path.read_text(encoding="latin-1") for path in paths)
        sentences = (" ".join(text[s.start : s.end].split()) for s in split_sentences(text))
        found[title] = [sentence for sentence in sentences if 20 < len(sentence) < 500]
    return found


def made_up_word(chance):
    rank, word = int(1e9 ** chance.random()) + len(SYLLABLES) ** 2, ""
    while rank:
        rank, syllable = divmod(rank, len(SYLLABLES))
        word += SYLLABLES[syllable]
    return word


def write_collection(path, size):
    chance = random.Random(1)
    groups = list(sources().values())
    counts = Counter(word for group in groups for word in WORD.findall(" ".join(group).lower()))

    def slot(match):
        return f"\0{match[0]}\0" if counts[match[0].lower()] <= 3 else match[0]

    templates = [[WORD.sub(slot, sentence) for sentence in group] for group in groups]
    chosen = chance.choices(templates, [sum(map(len, group)) for group in groups], k=size)
    with path.with_suffix(".part").open("w", encoding="utf-8") as file:
        for number, group in enumerate(chosen):
            text = chance.choice(group)
            while len(text) < PAGE_CHARACTERS:
                text += " " + chance.choice(group)
            parts = text.split("\0")
            parts[1::2] = [
                w if chance.random() < 0.5 else made_up_word(chance) for w in parts[1::2]
            ]
            file.write(json.dumps({"id": f"p{number}", "text": "".join(parts)}) + "\n")
    path.with_suffix(".part").rename(path)


def claims(count):
    """Take sentences of the sources, each with a paragraph of 5 and a section of 25."""
    chance = random.Random(2)
    titles = list(sources())
    while count:
        title = chance.choices(titles, [len(sources()[title]) for title in titles])[0]
        sentences = sources()[title]
        at = chance.randrange(20, len(sentences) - 5)
        if len(sentences[at].split()) >= 12:
            count -= 1
            yield Claim(
                text=sentences[at],
                paragraph=" ".join(sentences[at - 4 : at + 1]),
                section=" ".join(sentences[at - 20 : at + 5]),
                heading=" ".join(sentences[at - 20].split()[:3]),
                title=title,
            )


def time_indexing(collection, folder, size):
    shutil.rmtree(folder, ignore_errors=True)
    started = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "framekit", "index", collection, "-o", folder]
    )
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    assert status == 0
    return {
        "pages a second": round(size / seconds),
        "pages a CPU second": round(size / (usage.ru_utime + usage.ru_stime)),
        "peak memory, MB": usage.ru_maxrss // 1024,
    }


def time_calls(name, function, items):
    wall, cpu = [], []
    for item in items:
        started = time.perf_counter(), time.process_time()
        function(item)
        wall.append(1000 * (time.perf_counter() - started[0]))
        cpu.append(1000 * (time.process_time() - started[1]))
    return {
        f"{name}, ms": {
            "median": round(statistics.median(wall), 1),
            "95%": round(statistics.quantiles(wall, n=20)[-1], 1),
            "median CPU": round(statistics.median(cpu), 1),
        }
    }


def time_queries(folder, count):
    index, asked = Index(folder), list(claims(count))
    pairs = (islice((w for w in WORD.findall(claim.text) if len(w) > 3), 2) for claim in asked)
    windows = [parse_query(f"#uw:10({' '.join(pair) or 'the'})") for pair in pairs]
    return (
        time_calls("context", lambda claim: find(index, claim), asked)
        | time_calls("sdm", lambda claim: find(index, claim, model="sdm"), asked)
        | time_calls("#uw:10", lambda query: find(index, query=query), windows)
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--pages", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--queries", type=int, default=100)
    parser.add_argument("--rebuild", action="store_true", help="time the indexing again")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    for size in options.pages:
        collection, folder = options.work / f"{size}.jsonl", options.work / f"{size}.index"
        result = {"pages": size}
        if not collection.exists():
            write_collection(collection, size)
        if options.rebuild or not folder.exists():
            result |= time_indexing(collection, folder, size)
        result["text, MB"] = collection.stat().st_size >> 20
        result["index, MB"] = sum(path.stat().st_size for path in folder.iterdir()) >> 20
        if options.queries:
            result |= time_queries(folder, options.queries)
        print(json.dumps(result, indent=1), flush=True)


if __name__ == "__main__":
    main()
