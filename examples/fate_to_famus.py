"""Pair up a FATE-style corpus by its words, and print it as FAMuS records."""

from pathlib import Path

from framekit.converting import convert

sample = Path(__file__).parent.parent / "tests" / "data" / "fate"
left_out = convert(sample / "corpus.xml", "-", "famus", pairs=sample / "pairs.xml")
for what, count in left_out.items():
    print(f"left out: {count} {what}")
