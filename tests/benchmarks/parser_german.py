"""Train a German parser on the STEPS 2016 file, and score it on every fifth document.

    python tests/benchmarks/parser_german.py steps2016_test_gold.xml

This shows that training carries over to another language. It is not the shared task's setting.
"""

import json
import logging
import sys
import tempfile

import framekit
from framekit.training import train_parser

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

if __name__ == "__main__":
    logging.getLogger("framekit_backends").setLevel(logging.INFO)
    logging.basicConfig()
    corpus = list(framekit.read(sys.argv[1]))
    held = corpus[::5]
    rest = [document for number, document in enumerate(corpus) if number % 5]
    with tempfile.TemporaryDirectory() as folder:
        train_parser(rest, folder, encoder=ENCODER, layers=8, frozen=5, epochs=4, batch_words=250)
        parser = framekit.backend(folder)
    found, filled = (
        framekit.evaluate(held, framekit.parse_many(held, parser, given))
        for given in (None, "frames")
    )
    figures = {
        "documents": len(held),
        "trigger F1": found["triggers"].f1,
        "role F1, gold frames": filled["roles"].f1,
        "end-to-end role F1": found["roles"].f1,
    }
    print(json.dumps(figures, indent=1))
