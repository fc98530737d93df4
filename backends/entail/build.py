"""Train the tagger: `python -m framekit_backends.entail.build $NLTK_DATA/corpora/framenet_v17`."""

import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix

from framekit import Document, read
from framekit.errors import needs_extra

from .tagging import BUCKETS, BUNDLED, TAGS, Tag, features, tag

_SENTENCES = 45_000
_HELD_OUT = 1_000
_FROM_BNC = {
    code: name
    for name, codes in {
        Tag.NOUN: "NN0 NN1 NN2 UNC ZZ0 PNI",
        Tag.NAME: "NP0",
        Tag.ADJECTIVE: "AJ0 AJC AJS ORD",
        Tag.ADVERB: "AV0 XX0 ITJ",
        Tag.NUMBER: "CRD",
        Tag.FINITE: "VBB VBD VBZ VDB VDD VDZ VHB VHD VHZ VVB VVD VVZ",
        Tag.INFINITIVE: "VBI VDI VHI VVI",
        Tag.PARTICIPLE: "VBN VDN VHN VVN",
        Tag.GERUND: "VBG VDG VHG VVG",
        Tag.MODAL: "VM0",
        Tag.DETERMINER: "AT0 DT0 DPS",
        Tag.PRONOUN: "PNP PNX EX0",
        Tag.WH: "PNQ DTQ AVQ",
        Tag.POSSESSIVE: "POS",
        Tag.PREPOSITION: "PRP PRF",
        Tag.PARTICLE: "AVP",
        Tag.TO: "TO0",
        Tag.THAT: "CJT",
        Tag.SUBORDINATOR: "CJS",
        Tag.CONJUNCTION: "CJC",
        Tag.MARK: "PUN PUL PUR PUQ",
    }.items()
    for code in codes.split()
}


def build(framenet: Path, path: Path = BUNDLED) -> None:
    """Learn from the word classes that FrameNet's exemplars carry, and store int8 weights."""
    with needs_extra("transformers"):
        from sklearn.linear_model import SGDClassifier

    sentences = list(islice(_tagged(framenet), _SENTENCES))
    training, held_out = sentences[:-_HELD_OUT], sentences[-_HELD_OUT:]
    rows = np.array([features(w, t, at) for w, t in training for at in range(len(w))], np.int32)
    starts = np.arange(0, rows.size + 1, rows.shape[1], dtype=np.int32)
    matrix = csr_matrix((np.ones(rows.size), rows.ravel(), starts), (len(rows), BUCKETS))
    model = SGDClassifier(alpha=4e-6, max_iter=4, tol=None, random_state=0)
    model.fit(matrix, [TAGS.index(name) for _, tags in training for name in tags])
    weights = model.coef_.T.copy()
    weights[features([""], [], 0)[0]] += model.intercept_
    np.savez_compressed(path, weights=np.clip(np.round(weights * 10), -127, 127).astype(np.int8))
    right = [a == b for words, tags in held_out for a, b in zip(tag(words), tags, strict=True)]
    print(f"agreement with {len(right)} held-out tags: {np.mean(right):.3f}")


def _tagged(framenet: Path) -> Iterator[tuple[list[str], list[Tag]]]:
    for document in read(framenet, split="train-exemplars"):
        assert isinstance(document, Document)
        for sentence in document.sentences:
            # An ambiguous tag names the likelier class first.
            codes = [(token.pos or "")[:3] for token in sentence.tokens]
            if codes and all(code in _FROM_BNC for code in codes):
                words = [document.text_of([token]) for token in sentence.tokens]
                yield words, [_FROM_BNC[code] for code in codes]


if __name__ == "__main__":
    build(*map(Path, sys.argv[1:3]))
