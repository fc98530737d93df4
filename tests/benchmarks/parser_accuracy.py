"""The parser's accuracy on a FrameNet split, through the public API.

    python tests/benchmarks/parser_accuracy.py FRAMENET [--split dev] [--text typed] [--backend B]

Each annotated sentence is given as a document of its own, with no sentence boundaries or tokens.
"""

import argparse
import json
import re

import numpy as np

import framekit
from framekit import Document, Span
from framekit.metrics.frames import evocations

LOOSE = re.compile(
    r" (?=[.,;:!?%)\]]|n't\b|'(?:s|re|ve|ll|d|m)\b|'')|(?<=[(\[$]) |(?<=``) | (?<=s )(?=' )"
)
QUOTES = re.compile(r"``|''")


def typed(text):
    """Return what each character becomes when treebank tokens are joined as people type them."""
    characters = list(text)
    for match in LOOSE.finditer(text):
        characters[match.start()] = ""
    for match in QUOTES.finditer(text):
        characters[match.start() : match.end()] = ["“" if match[0] == "``" else "”", ""]
    return characters


SPELLINGS = {
    "original": list,
    "typed": typed,
    "upper": lambda text: [character.upper() for character in typed(text)],
    "lower": lambda text: [character.lower() for character in typed(text)],
}


def sentence_documents(documents, spell=list):
    """Yield each annotated sentence as a document, respelled, with its offsets moved."""
    for document in documents:
        for sentence in document.sentences:
            inside = [
                one
                for one in document.frames
                if one.trigger.spans and sentence.contains(one.trigger.spans[0])
            ]
            if inside:
                yield moved(spell(document.text_of([sentence])), inside, sentence.start)


def moved(characters, instances, origin):
    at = np.cumsum([0, *map(len, characters)]).tolist()

    def move(part):
        spans = [Span(start=at[s.start - origin], end=at[s.end - origin]) for s in part.spans]
        return part.replace(spans=spans, text="")

    frames = [
        one.replace(trigger=move(one.trigger), arguments=list(map(move, one.arguments)))
        for one in instances
    ]
    return Document(text="".join(characters), frames=frames)


def calibration_error(judged):
    """The mean gap between score and accuracy, over ten bins of scores."""
    scores, right = np.array(judged).T
    bins = np.minimum(scores * 10, 9).astype(int)
    return float(np.abs(np.bincount(bins, scores - right)).sum() / len(scores))


def judged_frames(gold, predicted):
    for truth, guess in zip(gold, predicted, strict=True):
        wanted = {(one.trigger, one.frame) for one in evocations(truth)}
        yield from ((o.instance.score, (o.trigger, o.frame) in wanted) for o in evocations(guess))


def judged_roles(gold, predicted):
    for truth, guess in zip(gold, predicted, strict=True):
        for wanted, found in zip(evocations(truth), evocations(guess), strict=True):
            if not wanted.instance.unlabelled:
                for filler, argument in zip(found.fillers, found.instance.arguments, strict=True):
                    yield argument.score, filler in wanted.fillers


def measure(gold, backend):
    found, named, filled = (
        list(framekit.parse_many(gold, backend, given)) for given in (None, "triggers", "frames")
    )
    end_to_end, roles = framekit.evaluate(gold, found), framekit.evaluate(gold, filled)
    return {
        "sentences": len(gold),
        "trigger F1": end_to_end["triggers"].f1,
        "frame accuracy": framekit.evaluate(gold, named).rates["frame_accuracy"],
        "role F1, gold frames, non-core at 0.5": roles["roles_weighted"].f1,
        "role F1, gold frames": roles["roles"].f1,
        "end-to-end frame F1": end_to_end["frames"].f1,
        "end-to-end role F1": end_to_end["roles"].f1,
        "calibration error, frames": calibration_error(list(judged_frames(gold, found))),
        "calibration error, roles": calibration_error(list(judged_roles(gold, filled))),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("framenet")
    parser.add_argument("--split", default="test")
    parser.add_argument("--text", choices=SPELLINGS, default="original")
    parser.add_argument("--backend")
    options = parser.parse_args()
    corpus = framekit.read(options.framenet, split=options.split)
    sentences = list(sentence_documents(corpus, SPELLINGS[options.text]))
    print(json.dumps(measure(sentences, options.backend), indent=1))
