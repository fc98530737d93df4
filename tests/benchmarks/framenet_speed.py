"""Time framekit beside NLTK's FrameNet reader, and watch memory while exemplars stream.

    python tests/benchmarks/framenet_speed.py RELEASE [query] [fulltext] [exemplars]

Every measurement is a fresh process, and includes its imports.
"""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median

NLTK = """
import sys, nltk
from nltk.corpus.reader import FramenetCorpusReader
nltk.data.path.append(sys.argv[1])
reader = FramenetCorpusReader(sys.argv[1], [])
"""
JOBS = {
    "query": (
        5,
        """
import framekit
print(sorted(framekit.framenet().hierarchy.ancestors("Killing")))
""",
        NLTK
        + """
found, waiting = set(), ["Killing"]
while waiting:
    name = waiting.pop()
    for relation in reader.frame_relations(name, type="Inheritance"):
        if relation.subFrameName == name and relation.superFrameName not in found:
            found.add(relation.superFrameName)
            waiting.append(relation.superFrameName)
print(sorted(found))
""",
    ),
    "fulltext": (
        3,
        """
import sys, framekit
print(sum(len(document.frames) for document in framekit.read(sys.argv[1])))
""",
        NLTK
        + """
print(sum(len(one.annotationSet) - 1 for doc in reader.docs() for one in doc.sentence))
""",
    ),
}
EXEMPLARS = """
import resource, sys, framekit
def report(count):
    print(f"  {count} sentences: peak {resource.getrusage(0).ru_maxrss / 1024:.0f} MiB")
for count, _ in enumerate(framekit.read(sys.argv[1], split="exemplars"), 1):
    if count in (2_000, 20_000, 100_000):
        report(count)
report(count)
"""


def run(code, release):
    """Return a program's CPU seconds, peak MiB and output."""
    command = [sys.executable, "-c", code, release]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        output = process.stdout.read().decode().rstrip()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"failed:\n{code}"
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output


def main(release, *chosen):
    release = str(Path(release).resolve())
    for name in chosen or [*JOBS, "exemplars"]:
        if name == "exemplars":
            seconds, _, output = run(EXEMPLARS, release)
            print(f"exemplars: {seconds:.0f} s\n{output}")
            continue
        repeats, *programs = JOBS[name]
        rounds = [[run(code, release) for code in programs] for _ in range(repeats)]
        ours, theirs = zip(*rounds, strict=True)
        assert ours[0][2] == theirs[0][2], "the two disagree"
        mine, other = (median(seconds for seconds, _, _ in runs) for runs in (ours, theirs))
        print(
            f"{name}: framekit {mine:.2f} s, {ours[0][1]:.0f} MiB; "
            f"NLTK {other:.2f} s, {theirs[0][1]:.0f} MiB; {other / mine:.1f} times as fast"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
