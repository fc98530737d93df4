"""Word classes, from a small linear model over spellings and what WordNet says of them."""

from collections.abc import Sequence
from enum import StrEnum, auto
from functools import cache, lru_cache
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from framekit.wordnet import wordnet

BUNDLED = Path(__file__).parent / "data" / "tagger.npz"
BUCKETS = 1 << 16


class Tag(StrEnum):
    """The classes that the grammar tells apart."""

    NOUN = auto()
    NAME = auto()
    ADJECTIVE = auto()
    ADVERB = auto()
    NUMBER = auto()
    FINITE = auto()
    INFINITIVE = auto()
    PARTICIPLE = auto()
    GERUND = auto()
    MODAL = auto()
    DETERMINER = auto()
    PRONOUN = auto()
    WH = auto()
    POSSESSIVE = auto()
    PREPOSITION = auto()
    PARTICLE = auto()
    TO = auto()
    THAT = auto()
    SUBORDINATOR = auto()
    CONJUNCTION = auto()
    MARK = auto()


TAGS = tuple(Tag)
VERBS = frozenset({Tag.FINITE, Tag.INFINITIVE, Tag.PARTICIPLE, Tag.GERUND})
NOUNS = frozenset({Tag.NOUN, Tag.NAME})


def tag(words: Sequence[str]) -> list[Tag]:
    """Tag one sentence, from left to right."""
    weights = _weights()
    tags: list[Tag] = []
    for at, word in enumerate(words):
        scores = weights[features(words, tags, at)].sum(axis=0) + _penalties(word, at == 0)
        tags.append(TAGS[scores.argmax()])
    return tags


@lru_cache(50_000)
def _penalties(word: str, first: bool) -> NDArray[np.int64]:
    """Hold back the open classes that a word's spelling and WordNet rule out."""
    form = word.lower()
    classes = {pos: wordnet().lemmas(form, pos) for pos in "nvar"}
    inflected = any(lemma[:-2] != form for lemma in classes["v"])
    third = inflected and form.endswith("s")
    possible = {
        Tag.NOUN: classes["n"] or form.endswith("ing"),
        Tag.NAME: not word.islower(),
        Tag.ADJECTIVE: classes["a"] or (inflected and not third),
        Tag.ADVERB: classes["r"],
        Tag.FINITE: classes["v"] and not (inflected and form.endswith("ing")),
        Tag.INFINITIVE: f"{form}.v" in classes["v"],
        Tag.PARTICIPLE: classes["v"] and not third and not form.endswith("ing"),
        Tag.GERUND: inflected and form.endswith("ing"),
    }
    known = any(classes.values())
    barred = {name for name, allowed in possible.items() if not allowed and known}
    if len(word) > 10 and form not in ("notwithstanding", "nevertheless"):
        barred |= set(TAGS) - possible.keys()
    if word[0].isupper() and not first and len(word) > 1 and word not in ("The", "An"):
        barred |= set(TAGS) - NOUNS - {Tag.ADJECTIVE}
        barred |= set() if classes["a"] else {Tag.ADJECTIVE}
    return np.array([-25 * (name in barred) for name in TAGS])


def features(words: Sequence[str], tags: Sequence[Tag], at: int) -> list[int]:
    """Hash what is known of a word and its neighbours, given the tags before it."""
    near = [words[i] if 0 <= i < len(words) else "" for i in range(at - 2, at + 3)]
    word = near[2].lower()
    _, left, own, right, far = map(_signature, near)
    last, before = (tags[i].value if i >= 0 else "" for i in (at - 1, at - 2))
    verb = next((x.value for x in reversed(tags[max(0, at - 12) : at]) if x in _CLAUSAL), "")
    named = (
        "",
        word,
        word[-3:],
        own,
        f"{own} {last}",
        f"{own} {last} {before}",
        f"{own} {verb} {last}",
        f"{own} {right}",
        f"{own} {left}",
        f"{word} {last}",
        f"{word} {right}",
        f"{word[-2:]} {near[1].lower()}",
        f"{word[-2:]} {near[3].lower()}",
        f"{word[-2:]} {near[0].lower()}",
        f"{last} {right}",
        f"{right} {far}",
    )
    return [crc32(x.encode("utf-8", "replace"), n) % BUCKETS for n, x in enumerate(named)]


_CLAUSAL = VERBS | {Tag.MODAL, Tag.WH, Tag.THAT, Tag.SUBORDINATOR}


@lru_cache(50_000)
def _signature(word: str) -> str:
    """Describe a word by its shape and the classes that it can have, the likeliest first."""
    form = word.lower().rpartition("-")[2]
    if not form.isalpha():
        return "0" if any(map(str.isdigit, word)) else form[:3]
    counts = {
        pos + ("" if lemma[:-2] == form else _inflection(form)): wordnet().entry(lemma).count + 1
        for pos in "nvar"
        for lemma in wordnet().lemmas(form, pos)[:1]
    }
    if len(form) < 3 or (len(form) < 6 and not counts and word.islower()):
        return form + "^" * word.isupper()
    likely = [x for x in counts if counts[x] * 12 >= max(counts.values())]
    classes = " ".join(sorted(likely, key=lambda x: -counts[x])) or _inflection(form)
    return classes + "^" * word[0].isupper() + "-" * ("-" in word)


def _inflection(form: str) -> str:
    return next((ending for ending in ("ing", "ed", "s") if form.endswith(ending)), "*")


@cache
def _weights() -> NDArray[np.int8]:
    with np.load(BUNDLED) as stored:
        weights: NDArray[np.int8] = stored["weights"]
    return weights
