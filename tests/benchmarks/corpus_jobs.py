"""Speed and memory of `framekit parse` over a corpus: in one process, on all cores and on Ray.

python tests/benchmarks/corpus_jobs.py memory|cores|ray FRAMENET [--sentences N] [--backend NAME]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import framekit

sys.path.append(str(Path(__file__).parents[1]))
from local_cluster import local_cluster

# A child's peak memory starts at its parent's, so the command gets a small parent of its own.
LAUNCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
"""


def corpus(sentences, size, folder):
    path = folder / f"{size}.jsonl"
    texts = enumerate(islice(cycle(sentences), size))
    framekit.write((framekit.Document(id=str(n), text=text) for n, text in texts), path)
    return path


def measured(label, source, *options, environment=None):
    """Run the command, print what it took, and return its seconds and output."""
    output = source.with_name("out.jsonl")
    command = [sys.executable, "-m", "framekit", "parse", source, "-o", output, *options]
    started = time.perf_counter()
    usage = subprocess.check_output([sys.executable, "-c", LAUNCHER, *command], env=environment)
    seconds = time.perf_counter() - started
    cpu, peak = map(float, usage.split()[-2:])
    print(f"{label}: {source.stem} sentences, {seconds:.1f} s, {cpu:.1f} CPU s, {peak:.0f} MB")
    return seconds, output


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["memory", "cores", "ray"])
    parser.add_argument("framenet")
    parser.add_argument("--sentences", type=int, default=2000)
    parser.add_argument("--backend", default="parser")
    arguments = parser.parse_args()
    backend = "--backend", arguments.backend
    dev = framekit.read(arguments.framenet, split="dev")
    sentences = [document.text_of([one]) for document in dev for one in document.sentences]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        source = corpus(sentences, arguments.sentences, folder)
        if arguments.what == "memory":
            for path in (source, corpus(sentences, 10 * arguments.sentences, folder)):
                measured("one process", path, *backend, "--workers", "1")
            return
        if arguments.what == "cores":
            one_core = {**os.environ, "FRAMEKIT_THREADS": "1"}
            base, output = measured("one core", source, *backend, environment=one_core)
            expected = output.read_bytes()
            seconds, output = measured("all cores", source, *backend)
            print(f"{base / seconds:.2f} times as fast on {os.cpu_count()} cores")
        else:
            base, output = measured("2 workers", source, *backend, "--workers", "2")
            expected = output.read_bytes()
            with local_cluster() as cluster:
                options, shared = (*backend, "--ray", cluster.address), cluster.environment
                fixed, _ = measured(
                    "Ray", corpus(sentences, 1, folder), *options, environment=shared
                )
                seconds, output = measured("Ray", source, *options, environment=shared)
            print(f"Ray: {seconds / base:.2f} times as long, of which {fixed:.1f} s to start")
            extra = (seconds - fixed - base) / arguments.sentences
            print(f"beyond that, {extra * 1000:+.2f} ms a sentence")
        print("same output" if output.read_bytes() == expected else "THE OUTPUTS DIFFER")


if __name__ == "__main__":
    main()
