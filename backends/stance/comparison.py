"""What a claim and a page have in common, and where they part."""

import math
import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from framekit import Document, Sentence, framenet
from framekit.stemming import STOP_WORDS, content_words, stem, stems
from framekit.wordnet import wordnet

from ..embedding import Encoded, Vectors, embedder, unit
from ..entail.english import OPERATORS
from ..entail.meanings import Meanings
from ..entail.reading import Reading
from ..entail.scope import NEGATION
from ..entail.words import Word

DATA = Path(__file__).parent / "data"
SHORTLIST = 3
"""How many sentences of a page are read closely."""

_CUES = {
    kind: frozenset(stems(listed))
    for kind, listed in tomllib.loads((DATA / "cues.toml").read_text("utf-8")).items()
}
_NEGATIONS = {word for word, kind in OPERATORS.items() if kind == NEGATION}
_NEGATIONS -= {"almost", "nearly", "few", "non"}
_SIGNS = {
    one: sign
    for cue, sign in {"up": 1, "better": 1, "down": -1, "worse": -1}.items()
    for one in _CUES[cue]
}
_STOP_STEMS = set(map(stem, STOP_WORDS))
_CLASHES = ("negation differs", "opposite", "other number", "other name")
_MONTHS = re.compile(r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec")
_SHARPNESS = 12  # how strongly the closest sentence outweighs the others


class Comparison(NamedTuple):
    """Features of whether a page bears on a claim and of which way, and its closest sentences."""

    bearing: dict[str, float]
    leaning: dict[str, float]
    closest: list[int]


class _Side(NamedTuple):
    reading: Reading
    encoded: Encoded
    stems: list[str]

    def count(self, cue: str) -> int:
        return sum(one in _CUES[cue] for one in self.stems)

    @property
    def denies(self) -> bool:
        return bool(self.count("denial")) or any(w.form in _NEGATIONS for w in self.reading.words)

    def direction(self, up: str, down: str) -> int:
        """Return 1 or -1 for the way that the words point, where two downs make an up."""
        return (-1) ** self.count(down) if self.count(up) or self.count(down) else 0


@cache
def _meanings() -> Meanings:
    return Meanings(framenet(), framenet().hierarchy)


@lru_cache(maxsize=256)
def _side(text: str) -> _Side:
    document = Document(text=text, sentences=(Sentence(start=0, end=len(text)),))
    return _Side(Reading(document, _meanings()), embedder().encode([text])[0], stems(text))


@lru_cache(maxsize=50_000)
def _rarity(word: str) -> float:
    """Weigh a word from near 0 for the commonest to 1 for one that WordNet lacks."""
    lexicon = wordnet()
    lemmas = [lemma for pos in "nvar" for lemma in lexicon.lemmas(word.lower(), pos)]
    return 1 / (1 + 0.3 * float(np.log1p(sum(lexicon.entry(one).count + 1 for one in lemmas))))


def compare(claim: str, sentences: Sequence[str]) -> Comparison:
    """Shortlist a page's sentences by the claim's words, and compare them with it closely."""
    weights = {stem(word): _rarity(word) for word in content_words(claim)}
    held = [stems(sentence) for sentence in sentences]
    everywhere = set().union(*held)

    def share(found: Iterable[str]) -> float:
        return sum(weights[one] for one in weights.keys() & found) / (sum(weights.values()) or 1)

    shares = [share(found) for found in held]
    promise = _promise(weights, held)
    shortlist = sorted(range(len(held)), key=lambda n: -promise[n])[:SHORTLIST]
    asked, sides = _side(claim), {n: _side(sentences[n]) for n in shortlist}
    cosines = {n: float(asked.encoded.pooled @ side.encoded.pooled) for n, side in sides.items()}
    closeness = {n: promise[n] + 0.6 * cosines[n] for n in shortlist}
    closest = sorted(shortlist, key=lambda n: -closeness[n])
    attention = np.exp(_SHARPNESS * np.array([closeness[n] for n in closest]))
    attention /= attention.sum()

    best, pairs = sides[closest[0]], set(pairwise(asked.stems))
    recalls = _recalls(asked.encoded, [sides[n].encoded for n in closest])
    rare = [one for one, weight in weights.items() if weight == 1]
    bearing = {
        "cosine": max(cosines.values()),
        "words on page": share(everywhere),
        "words in sentence": max(shares),
        "words in two sentences": share(one for n in closest[:2] for one in held[n]),
        "words missing": float(np.log1p(sum(w for s, w in weights.items() if s not in everywhere))),
        "rare words missing": sum(one not in everywhere for one in rare) / (len(rare) or 1),
        "pairs": len(pairs & {p for found in held for p in pairwise(found)}) / (len(pairs) or 1),
        "soft recall": float(recalls.mean()),
        "weakest recall": float(np.quantile(recalls, 0.15)),
        "finding": min(best.count("finding"), 2),
        "claim length": float(np.log1p(len(weights))),
        "page length": float(np.log1p(min(len(held), 12))),
    }
    rows = [_differences(asked, sides[n], everywhere) for n in closest]
    for row, n in zip(rows, closest, strict=True):
        # One difference says most where all else is the same.
        row |= {f"{name}, all else alike": row[name] * shares[n] ** 2 for name in _CLASHES}
    leaning = {name: float(attention @ [row[name] for row in rows]) for name in rows[0]}
    leaning |= {"alike": max(shares) ** 2, "nearby cues agree": _nearby(asked.stems, held, promise)}
    bearing |= {name: leaning[name] for name in _CLASHES}
    return Comparison(bearing, leaning, closest)


def _promise(weights: dict[str, float], held: list[list[str]]) -> list[float]:
    """Rate sentences by the claim's words that few others have, and by sounding like a result."""
    found = [set(one) for one in held]
    spread = Counter(one for sentence in found for one in weights.keys() & sentence)
    total = sum(weights.values()) or 1
    return [
        math.fsum(weights[one] / spread[one] ** 0.5 for one in weights.keys() & sentence) / total
        + 0.15 * number / len(found)
        - 0.15 * bool(sentence & _CUES["aim"])
        + 0.05 * bool(sentence & _CUES["finding"])
        + 0.05 * bool(sentence & _SIGNS.keys())
        for number, sentence in enumerate(found)
    ]


def _nearby(claim: list[str], held: list[list[str]], promise: list[float]) -> float:
    """Compare the claim's last cue with the page's cues that have the same words near them."""
    at = max((n for n, one in enumerate(claim) if one in _SIGNS), default=None)
    if at is None:
        return 0.0
    target = {one for one in claim[at + 1 : at + 7] or claim[-5:-1] if one not in _STOP_STEMS}
    vote = total = 0.0
    for sentence, rating in zip(held, promise, strict=True):
        for n, one in enumerate(sentence):
            if one in _SIGNS:
                near = len(target.intersection(sentence[max(n - 4, 0) : n + 8]))
                denied = not _NEGATIONS.isdisjoint(sentence[max(n - 4, 0) : n])
                weight = near * max(rating, 0)
                vote += weight * (-1 if denied else _SIGNS[one] * _SIGNS[claim[at]])
                total += weight
    return vote / (total + 0.3) * (1 if _NEGATIONS.isdisjoint(claim[:at]) else -1)


def _recalls(claim: Encoded, sentences: list[Encoded]) -> Vectors:
    """Return how well each word piece of the claim is matched."""
    given = unit(np.concatenate([sentence.vectors for sentence in sentences]))
    if not len(given) or not len(claim.vectors):
        return np.zeros(1, np.float32)
    found: Vectors = (unit(claim.vectors) @ given.T).max(axis=1)
    return found


def _differences(claim: _Side, sentence: _Side, everywhere: set[str]) -> dict[str, float]:
    asked, given = ([w for w in s.reading.words if w.content] for s in (claim, sentence))
    matches = [(a, g) for a in asked for g in given if _same(a, g)]
    unmatched = [a for a in asked if all(a is not one for one, _ in matches)]
    spare = [g for g in given if all(g is not one for _, one in matches)]
    rivals = [(a, g) for a in unmatched for g in spare]
    negated = [
        (claim.reading.scopes.is_negated(a), sentence.reading.scopes.is_negated(g))
        for a, g in matches
    ]
    flipped = any(a for a, _ in negated) != any(g for _, g in negated)
    opposite = any(_are_opposed(a, g) for a, g in rivals)
    direction, other = claim.direction("up", "down"), sentence.direction("up", "down")
    plain = not claim.denies and not sentence.denies
    own = {cue: (_CUES[cue] & set(claim.stems)) - everywhere for cue in ("up", "down", "worse")}
    return {
        "negation differs": flipped and not opposite,
        "claim alone denies": claim.denies and not sentence.denies,
        "sentence alone denies": sentence.denies and not claim.denies,
        "both deny": claim.denies and sentence.denies,
        "opposite": opposite and not flipped,
        "directions agree": plain * direction * other,
        "up for down": plain * bool(own["up"] and sentence.count("down")),
        "down unseen": bool(own["down"]),
        "worse unseen": bool(own["worse"]),
        "cue shared": any(_CUES[c] & {*claim.stems} & {*sentence.stems} for c in ("up", "down")),
        "values agree": claim.direction("better", "worse") * sentence.direction("better", "worse"),
        "no difference": bool(direction and plain and sentence.count("sameness")),
        "rarity unseen": bool(claim.count("rarity") and not sentence.count("rarity")),
        "same number": any(a.amount for a, _ in matches),
        "other number": any(_other_number(a, g, claim, sentence, everywhere) for a, g in rivals),
        "other name": any(
            a.name and g.name and stem(a.form) not in everywhere and _same_place(a, g)
            for a, g in rivals
        ),
    }


def _are_opposed(asked: Word, given: Word) -> bool:
    """Say whether two words are antonyms, other than two views of one event: "buy" and "sell"."""
    meanings = _meanings()
    if not (meanings.are_opposite(asked, given) or meanings.are_opposite(given, asked)):
        return False
    own, other = (set(meanings.frames_of(word)) for word in (asked, given))
    converse = (meanings.linked(frame, True) & meanings.linked(frame, False) for frame in own)
    return bool(own & other) or all(other.isdisjoint(frames) for frames in converse)


def _same(asked: Word, given: Word) -> bool:
    if asked.amount or given.amount:
        return _meanings().by_words(given, asked) is not None
    return asked.stem == given.stem or stem(asked.form) == stem(given.form)


def _same_place(asked: Word, given: Word) -> bool:
    """Say whether two words, or the phrases that they are in, hang from like words alike."""
    links = [[x for w in (word, *word.group[-1:]) for x in w.up] for word in (asked, given)]
    return any(
        a.label == g.label and not a.head.name and _same(a.head, g.head)
        for a in links[0]
        for g in links[1]
    )


def _other_number(
    asked: Word, given: Word, claim: _Side, sentence: _Side, everywhere: set[str]
) -> bool:
    if not (asked.amount and given.amount) or asked.amount.implies(given.amount):
        return False
    if everywhere.issuperset(stems(asked.text)):
        return False
    return bool(_measures(asked, claim) & _measures(given, sentence))


def _measures(number: Word, side: _Side) -> set[str]:
    """Name what a number may count: years, days of a month, or the words after it."""
    words = side.reading.words
    at = words.index(number)
    if re.fullmatch(r"1[0-9]{3}|20[0-9]{2}", number.text):
        return {"#year"}
    if any(w.name and _MONTHS.match(w.form) for w in words[max(at - 1, 0) : at + 2]):
        return {"#day"}
    counted = [*number.heads("modifier"), *words[at + 1 : at + 2]]
    return {stem(word.form) for word in counted if word.content}
