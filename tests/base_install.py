"""Run each main command in an install that has no extras: `python base_install.py DATA`."""

import importlib.util
import json
import subprocess
import sys
from pathlib import Path

DATA = Path(sys.argv[1])


def framekit(*arguments, status=0):
    result = subprocess.run(["framekit", *map(str, arguments)], capture_output=True, text=True)
    assert result.returncode == status, result.stderr
    assert "Traceback" not in result.stderr, result.stderr
    print("ok: framekit", arguments[0])
    return result.stderr if status else result.stdout


def first_line(text):
    return json.loads(text.splitlines()[0])


assert importlib.util.find_spec("torch") is None

assert "Commerce_buy" in framekit("parse", "--text", "BMW bought Rover.")
assert "Protagonist" in framekit("infer", "Killing", "Death")
fate, pairs = DATA / "fate" / "corpus.xml", DATA / "fate" / "pairs.xml"
record = first_line(framekit("convert", fate, "-", "--to", "famus", "--pairs", pairs))
assert record["frame"] == "Death"
assert "entailed" in first_line(framekit("entail", pairs, "-o", "-"))
assert "valid_source" in first_line(framekit("validate-source", DATA / "famus.jsonl", "-o", "-"))
assert "source_dict" in first_line(framekit("extract", DATA / "famus.jsonl", "-o", "-"))
clustered = first_line(framekit("coref", "cluster", DATA / "coref" / "news.jsonl", "-o", "-"))
assert clustered["frames"][0]["cluster"]
framekit("index", DATA / "evidence" / "library", "-o", "library")
claim = "A storm destroyed the old lighthouse in 1894."
assert "harbor.txt" in framekit("evidence", "library", claim)
assert "supported" in framekit("verify", "library", claim).lower()
assert not list(Path.home().glob(".cache/Microsoft")), "ONNX Runtime's telemetry is on"
missing = framekit("parse", "--text", "It rained.", "--backend", "transformers", status=1)
assert 'pip install ".[transformers]"' in missing
