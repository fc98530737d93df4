"""The parser's speed beside a stand-in for frame-semantic-transformer, and its cold start.

    python tests/benchmarks/parser_speed.py FRAMENET [--sample 8]

The stand-in has the peer's shape but not its weights: google/flan-t5-base with 5 beams and batches
of 8, one trigger prompt a sentence and two prompts a trigger, each batch forced to the length of
its longest gold answer. Both are timed on the same random sample of dev sentences.
"""

import argparse
import random
import resource
import subprocess
import sys
import time

from parser_accuracy import sentence_documents

import framekit

BATCH = 8


def prompts(documents):
    """Return the peer's three kinds of (prompt, answer)."""
    lexicon = framekit.framenet()
    triggers, frames, roles = [], [], []
    for document in documents:
        text = starred = document.text
        for start in sorted({one.trigger.spans[0].start for one in document.frames}, reverse=True):
            starred = f"{starred[:start]}* {starred[start:]}"
        triggers.append((f"TRIGGER: {text}", starred))
        for one in document.frames:
            start = one.trigger.spans[0].start
            marked = f"{text[:start]}* {text[start:]}"
            senses = " ".join(f.name for f in lexicon.frames(one.lexical_unit.rpartition(".")[0]))
            frames.append((f"FRAME {senses} : {marked}", one.frame))
            names = " ".join(element.name for element in lexicon.frame(one.frame).elements)
            answer = " | ".join(f"{a.role} = {a.text}" for a in one.arguments if a.spans)
            roles.append((f"ARGS {one.frame} | {names} : {marked}", answer))
    return triggers, frames, roles


def stand_in_seconds(documents):
    from framekit_backends.runtime import hub

    name = "google/flan-t5-base"
    tokenizer, model = (
        hub.load_tokenizer(name),
        hub.load_model(name, "AutoModelForSeq2SeqLM", "cpu"),
    )
    stages = prompts(documents)
    started = time.perf_counter()
    for stage in stages:
        for first in range(0, len(stage), BATCH):
            asked, answers = map(list, zip(*stage[first : first + BATCH], strict=True))
            length = max(map(len, tokenizer(answers).input_ids))
            inputs = tokenizer(asked, padding=True, return_tensors="pt")
            model.generate(**inputs, num_beams=5, min_new_tokens=length, max_new_tokens=length)
    return time.perf_counter() - started


def parser_seconds(documents):
    started = time.perf_counter()
    list(framekit.parse_many(document.text for document in documents))
    return time.perf_counter() - started


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("framenet")
    parser.add_argument("--sample", type=int, default=8, help="0 leaves the stand-in out")
    options = parser.parse_args()

    started = time.perf_counter()
    command = ["-m", "framekit", "parse", "--text", "BMW bought Rover. The workers stayed."]
    subprocess.run([sys.executable, *command], check=True, capture_output=True)
    megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    print(f"cold command: {time.perf_counter() - started:.2f} s, {megabytes:.0f} MB")

    dev = list(sentence_documents(framekit.read(options.framenet, split="dev")))
    framekit.parse("Load the model.")
    print(f"parser, all of dev: {len(dev) / parser_seconds(dev):.1f} sentences a second")
    if sample := random.Random(0).sample(dev, options.sample):
        ours = 20 * len(sample) / parser_seconds(20 * sample)
        theirs = len(sample) / stand_in_seconds(sample)
        print(f"sample: parser {ours:.1f}, stand-in {theirs:.3f} sentences a second")
        print(f"ratio: {ours / theirs:.0f}")
